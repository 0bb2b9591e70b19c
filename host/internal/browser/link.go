package browser

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/pillion-browser/pillion/protocol"
)

// linkVersion changes when the service and the extension would misread each other.
const linkVersion = 1

// The extension gives up a moment before the call's deadline, so that its
// more precise error arrives first.
const replyMargin = 100 * time.Millisecond

// A linkMessage is a request (ID and Method), an event (Method alone) or a
// reply (ID alone). Both ends send all three.
type linkMessage struct {
	ID     int64           `json:"id,omitempty"`
	Method string          `json:"method,omitempty"`
	Params json.RawMessage `json:"params,omitempty"`
	// Deadline is in milliseconds since the Unix epoch.
	Deadline int64           `json:"deadline,omitempty"`
	Result   json.RawMessage `json:"result,omitempty"`
	Error    *protocol.Error `json:"error,omitempty"`
}

// A Browser is the connection to the extension in one browser profile.
type Browser struct {
	// ID is the profile's own, and never changes.
	ID     string
	info   Info
	names  *Names
	launch string
	run    string
	conn   *protocol.NativeConn
	// outbox keeps a browser that has stopped reading from holding calls past their deadlines.
	outbox chan []byte
	gone   chan struct{}

	mu      sync.Mutex
	lastID  int64
	pending map[int64]pendingCall
}

type pendingCall struct {
	reply chan linkMessage
	gate  Gate
}

// Info describes a connected browser.
type Info struct {
	ID               string `json:"id"`
	Name             string `json:"name"`
	Product          string `json:"product"`
	ExtensionVersion string `json:"extension_version"`
}

// Name is what the user calls the profile.
func (b *Browser) Name() string { return b.names.Of(b.ID) }

// Info describes the browser.
func (b *Browser) Info() Info {
	info := b.info
	info.Name = b.Name()
	return info
}

func newBrowser(conn *protocol.NativeConn, launch string, names *Names) *Browser {
	b := &Browser{
		names: names, launch: launch, conn: conn,
		outbox: make(chan []byte, 1024), gone: make(chan struct{}), pending: map[int64]pendingCall{},
	}
	go b.write()
	return b
}

// Call runs one of the extension's methods and decodes its reply into result.
func (b *Browser) Call(ctx context.Context, method string, params, result any) error {
	reply := make(chan linkMessage, 1)
	b.mu.Lock()
	b.lastID++
	request := linkMessage{ID: b.lastID, Method: method}
	b.pending[request.ID] = pendingCall{reply, gateOf(ctx)}
	b.mu.Unlock()
	defer b.takePending(request.ID)

	if deadline, ok := ctx.Deadline(); ok {
		request.Deadline = deadline.Add(-min(replyMargin, time.Until(deadline)/4)).UnixMilli()
	}
	if err := b.send(ctx, request, params); err != nil {
		return err
	}
	select {
	case message := <-reply:
		if message.Error != nil {
			return message.Error
		}
		if result == nil {
			return nil
		}
		return protocol.Unmarshal(message.Result, result)
	case <-b.gone:
		return b.disconnected()
	case <-ctx.Done():
		b.Notify("cancel", map[string]int64{"id": request.ID})
		return context.Cause(ctx)
	}
}

// Notify sends the extension an event, unless it has stopped reading.
func (b *Browser) Notify(method string, params any) {
	ctx, cancel := context.WithTimeout(context.Background(), replyMargin)
	defer cancel()
	_ = b.send(ctx, linkMessage{Method: method}, params)
}

func (b *Browser) send(ctx context.Context, message linkMessage, params any) error {
	data, err := protocol.Marshal(struct {
		linkMessage
		Params any `json:"params,omitempty"`
	}{message, params})
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	select {
	case b.outbox <- data:
		return nil
	case <-b.gone:
		return b.disconnected()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (b *Browser) write() {
	for {
		select {
		case message := <-b.outbox:
			if b.conn.Write(message) != nil {
				_ = b.conn.Close() // The reader sees it and detaches the browser.
			}
		case <-b.gone:
			return
		}
	}
}

func (b *Browser) read() (message linkMessage, err error) {
	data, err := b.conn.Read()
	if err == nil {
		err = json.Unmarshal(data, &message)
	}
	return message, err
}

func (b *Browser) takePending(id int64) chan linkMessage {
	b.mu.Lock()
	defer b.mu.Unlock()
	reply := b.pending[id].reply
	delete(b.pending, id)
	return reply
}

// answer replies to a request that the extension made.
func (b *Browser) answer(ctx context.Context, request linkMessage, handle Handler) {
	reply := linkMessage{ID: request.ID}
	if request.Method == "access.check" {
		handle = permit
	}
	result, err := handle(ctx, b, request.Method, request.Params)
	if err == nil {
		reply.Result, err = protocol.Marshal(result)
	}
	if err != nil && !errors.As(err, &reply.Error) {
		reply.Error = protocol.Errorf(protocol.Internal, "%v", err)
	}
	_ = b.send(ctx, reply, nil) // It fails only when nobody is left to tell.
}

func (b *Browser) disconnected() error {
	return protocol.Errorf(protocol.NoBrowser, "The browser %q disconnected during the call.", b.Name()).
		WithHint("It reconnects by itself while it is open; check with hello, then call again.")
}
