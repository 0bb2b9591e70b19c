package stress

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
	"github.com/pillion-browser/pillion/protocol"
	"github.com/pillion-browser/pillion/protocol/client"
)

const (
	// patience only ends a run that would otherwise hang.
	patience = time.Minute
	deadline = 20 * time.Second

	// What the client reports when the service dies, and what no call may end in.
	connectionClosed protocol.Code = "connection closed"
	noAnswer         protocol.Code = "no answer"
)

// A line is a connection that is dialled again once it has ended. No call is ever sent twice.
type line struct {
	dial func() (*client.Client, error)
	conn *client.Client
}

func (l *line) connect() (err error) {
	if l.conn != nil {
		select {
		case <-l.conn.Done():
		default:
			return nil
		}
	}
	await(func() bool {
		l.conn, err = l.dial()
		return err == nil
	})
	return err
}

func (l *line) close() {
	if l.conn != nil {
		_ = l.conn.Close()
	}
}

// call also returns how long the answer took.
func (l *line) call(method string, params P) (rig.Result, time.Duration) {
	if err := l.connect(); err != nil {
		return failure(noAnswer, err), 0
	}
	ctx, cancel := context.WithTimeout(context.Background(), deadline+patience)
	defer cancel()
	params["timeout_ms"] = deadline.Milliseconds()
	started := time.Now()
	result, err := l.conn.Call(ctx, method, params)
	switch {
	case result != nil:
		return rig.Result{Result: result}, time.Since(started)
	case errors.Is(err, client.ErrClosed):
		return failure(connectionClosed, err), time.Since(started)
	}
	return failure(noAnswer, err), time.Since(started)
}

// ask is for calls that only look, and are not part of the count.
func (l *line) ask(method string, params P) rig.Result {
	result, _ := l.call(method, params)
	return result
}

func failure(code protocol.Code, cause error) rig.Result {
	return rig.Result{Result: &client.Result{Envelope: protocol.Envelope{Error: &protocol.Error{Code: code, Message: fmt.Sprint(cause)}}}}
}

// await is rig.Eventually for goroutines that must not end the test.
func await(holds func() bool) bool {
	for giveUp := time.Now().Add(patience); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(giveUp) {
			return false
		}
	}
	return true
}
