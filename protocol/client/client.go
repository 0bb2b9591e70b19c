// Package client connects an agent written in Go to the Pillion service.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"sync"

	"github.com/pillion-browser/pillion/protocol"
)

// ErrClosed is returned by calls on a connection that has ended. Dial again
// to go on; a call that was in flight may or may not have taken effect.
var ErrClosed = errors.New("the connection to the Pillion service has closed")

// A Conn carries whole JSON-RPC messages. Write must be safe for concurrent use.
type Conn interface {
	Read() ([]byte, error)
	Write(message []byte) error
	Close() error
}

// A Client makes calls on one connection. It is safe for concurrent use.
type Client struct {
	conn   Conn
	closed chan struct{}

	mu       sync.Mutex
	lastID   int
	pending  map[string]chan protocol.Message
	onNotify func(method string, params json.RawMessage)
}

// New returns a client on an open connection. Most programs use [Dial].
func New(conn Conn) *Client {
	c := &Client{conn: conn, closed: make(chan struct{}), pending: map[string]chan protocol.Message{}}
	go c.read()
	return c
}

// A Result is the answer to a call.
type Result struct {
	protocol.Envelope
	// Raw is the whole result object.
	Raw json.RawMessage `json:"-"`
}

// Decode fills value from the result's fields. Untyped numbers become json.Number.
func (r *Result) Decode(value any) error { return protocol.Unmarshal(r.Raw, value) }

// Call runs a method and waits for its result.
//
// When the result's ok is false, Call returns the result, for its pages and
// skills, together with its [*protocol.Error]. A malformed call gives a
// [*protocol.RPCError]. If ctx ends first, the service is asked to cancel.
func (c *Client) Call(ctx context.Context, method string, params any) (*Result, error) {
	answer := make(chan protocol.Message, 1)
	c.mu.Lock()
	c.lastID++
	id := json.RawMessage(strconv.Itoa(c.lastID))
	c.pending[string(id)] = answer
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		delete(c.pending, string(id))
		c.mu.Unlock()
	}()

	if err := c.send(id, method, params); err != nil {
		return nil, err
	}
	select {
	case response := <-answer:
		return resultOf(response)
	case <-c.closed:
		if len(answer) > 0 {
			return resultOf(<-answer)
		}
		return nil, ErrClosed
	case <-ctx.Done():
		_ = c.send(nil, "cancel", map[string]any{"id": id}) // A closed connection cancels it too.
		return nil, ctx.Err()
	}
}

func resultOf(response protocol.Message) (*Result, error) {
	if response.Error != nil {
		return nil, response.Error
	}
	result := &Result{Raw: response.Result}
	if err := json.Unmarshal(response.Result, &result.Envelope); err != nil {
		return nil, fmt.Errorf("reading a result: %w", err)
	}
	if result.Error != nil {
		return result, result.Error
	}
	return result, nil
}

func (c *Client) send(id json.RawMessage, method string, params any) error {
	message, err := protocol.Marshal(struct {
		JSONRPC string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id,omitempty"`
		Method  string          `json:"method"`
		Params  any             `json:"params,omitempty"`
	}{"2.0", id, method, params})
	if err != nil {
		return fmt.Errorf("encoding the parameters of %s: %w", method, err)
	}
	if len(message) > protocol.MaxMessageBytes {
		return protocol.Errorf(protocol.LimitExceeded, "The call is longer than %d MiB.", protocol.MaxMessageBytes>>20).
			WithHint("Send it in smaller pieces.")
	}
	if err := c.conn.Write(message); err != nil {
		return fmt.Errorf("%w: %w", ErrClosed, err)
	}
	return nil
}

// OnNotification sets the function that receives notifications, such as
// tabs.changed. It runs on the goroutine that reads results, so it must not
// wait for a call.
func (c *Client) OnNotification(handle func(method string, params json.RawMessage)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.onNotify = handle
}

func (c *Client) read() {
	defer close(c.closed)
	defer c.conn.Close()
	for {
		data, err := c.conn.Read()
		var message protocol.Message
		if err != nil || json.Unmarshal(data, &message) != nil {
			return
		}
		c.mu.Lock()
		answer, onNotify := c.pending[string(message.ID)], c.onNotify
		delete(c.pending, string(message.ID))
		c.mu.Unlock()
		switch {
		case answer != nil:
			answer <- message
		case message.Method != "" && onNotify != nil:
			onNotify(message.Method, message.Params)
		}
	}
}

// Done is closed when the connection has ended.
func (c *Client) Done() <-chan struct{} { return c.closed }

// Close ends the connection and cancels its calls.
func (c *Client) Close() error { return c.conn.Close() }
