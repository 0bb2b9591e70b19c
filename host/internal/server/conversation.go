package server

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/pillion-browser/pillion/host/internal/service"
	"github.com/pillion-browser/pillion/protocol"
	"github.com/pillion-browser/pillion/protocol/client"
)

// A conversation is the JSON-RPC exchange on one connection.
type conversation struct {
	conn    client.Conn
	session *service.Session
	calls   sync.WaitGroup

	mu       sync.Mutex
	inFlight []*runningCall
}

type runningCall struct {
	id     string
	cancel context.CancelFunc
}

// converse answers calls, many at once, until the connection closes.
func converse(ctx context.Context, conn client.Conn, svc *service.Service, caller service.Caller) {
	ctx, cancel := context.WithCancel(ctx)
	c := &conversation{conn: conn}
	c.session = svc.NewSession(ctx, caller, c.notify, func() { _ = conn.Close() })
	defer c.calls.Wait()
	defer cancel()
	for {
		data, err := conn.Read()
		if err != nil {
			return
		}
		c.receive(ctx, data)
	}
}

func (c *conversation) receive(ctx context.Context, data []byte) {
	request, malformed := parseRequest(data)
	switch {
	case malformed != nil:
		c.reply(request.ID, nil, malformed)
	case request.Method == "cancel":
		c.cancel(request)
	case request.ID == nil:
		// A call that nobody hears the result of could fail unseen, so it is not run.
	default:
		c.start(ctx, request)
	}
}

func parseRequest(data []byte) (request protocol.Message, malformed *protocol.RPCError) {
	err := json.Unmarshal(data, &request)
	if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
		return protocol.Message{}, &protocol.RPCError{Code: protocol.ParseError, Message: "The message is not JSON: " + err.Error() + "."}
	}
	if err != nil || request.JSONRPC != "2.0" || request.Method == "" {
		return request, &protocol.RPCError{
			Code:    protocol.InvalidRequest,
			Message: `Send one object a message, such as {"jsonrpc":"2.0","id":1,"method":"hello"}.`,
		}
	}
	return request, nil
}

func (c *conversation) start(ctx context.Context, request protocol.Message) {
	ctx, cancel := context.WithCancel(ctx)
	call := &runningCall{id: string(request.ID), cancel: cancel}
	c.mu.Lock()
	full := len(c.inFlight) >= protocol.MaxCallsInFlight
	if !full {
		c.inFlight = append(c.inFlight, call)
	}
	c.mu.Unlock()
	if full {
		cancel()
		tooMany := protocol.Errorf(protocol.LimitExceeded, "This connection has %d calls in flight.", protocol.MaxCallsInFlight).
			WithHint("Wait for some of their results.")
		c.reply(request.ID, c.session.Refuse(tooMany), nil)
		return
	}
	c.calls.Go(func() {
		defer cancel()
		result, malformed := c.session.Call(ctx, request.Method, request.Params)
		c.reply(request.ID, result, malformed)
		c.mu.Lock()
		defer c.mu.Unlock()
		c.inFlight = slices.DeleteFunc(c.inFlight, func(other *runningCall) bool { return other == call })
	})
}

func (c *conversation) cancel(request protocol.Message) {
	var target struct{ ID json.RawMessage }
	if request.ID != nil || json.Unmarshal(request.Params, &target) != nil {
		c.reply(request.ID, nil, &protocol.RPCError{
			Code:    protocol.InvalidRequest,
			Message: `Send cancel as a notification, with no id of its own and the params {"id": CALL}.`,
		})
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, call := range c.inFlight {
		if call.id == string(target.ID) {
			call.cancel()
		}
	}
}

func (c *conversation) reply(id, result json.RawMessage, malformed *protocol.RPCError) {
	if id == nil {
		id = json.RawMessage("null")
	}
	c.send(protocol.Message{ID: id, Result: result, Error: malformed})
}

func (c *conversation) notify(method string, params json.RawMessage) {
	c.send(protocol.Message{Method: method, Params: params})
}

func (c *conversation) send(message protocol.Message) {
	message.JSONRPC = "2.0"
	data, err := protocol.Marshal(message)
	if err != nil || c.conn.Write(data) != nil {
		_ = c.conn.Close() // The reader sees it and cancels the other calls.
	}
}
