package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/protocol"
)

const (
	defaultTimeout = 30 * time.Second
	maxTimeout     = time.Hour
)

// A Session is one connection's view of the service.
type Session struct {
	*Service
	caller Caller
	// lifetime ends when the connection closes.
	lifetime context.Context
	notify   func(method string, params json.RawMessage)
	watching sync.Once
}

// NewSession starts a session that lasts as long as ctx.
func (s *Service) NewSession(ctx context.Context, caller Caller, notify func(method string, params json.RawMessage)) *Session {
	return &Session{Service: s, caller: caller, lifetime: ctx, notify: notify}
}

// A call is one running method.
type call struct {
	*Session
	ctx    context.Context
	method *method
	owner  browser.Owner
	task   task
	reason string
	// addressed is the page that the call was about, as last seen.
	addressed browser.Tab
	// hint is advice that goes out beside a successful result.
	hint string
	// listsAllPages widens the result's pages to every tab.
	listsAllPages bool
}

// A request is a well-formed call that has not started.
type request struct {
	method *method
	common
	run func(*call) (any, error)
}

// Call runs a method and returns its result object, or why the call is malformed.
func (s *Session) Call(ctx context.Context, name string, params json.RawMessage) (json.RawMessage, *protocol.RPCError) {
	r, malformed := s.prepare(name, params)
	if malformed != nil {
		return nil, malformed
	}
	c, fields, failure := s.execute(ctx, r)
	return c.result(fields, failure), nil
}

// Refuse returns the result of a call that was not started.
func (s *Session) Refuse(reason *protocol.Error) json.RawMessage {
	c := &call{Session: s, owner: s.ownerOf("")}
	return c.result(nil, reason)
}

func (s *Session) prepare(name string, params json.RawMessage) (request, *protocol.RPCError) {
	m := s.find(name)
	if m == nil {
		return request{}, &protocol.RPCError{
			Code: protocol.MethodNotFound, Message: fmt.Sprintf("There is no method %q. methods.list names them all.", name),
		}
	}
	shared, run, err := m.bind(params)
	if err == nil && (shared.TimeoutMS < 0 || int64(shared.TimeoutMS) > maxTimeout.Milliseconds()) {
		err = fmt.Errorf("timeout_ms must be between 1 and %d", maxTimeout.Milliseconds())
	}
	if err != nil {
		return request{}, &protocol.RPCError{Code: protocol.InvalidParams, Message: fmt.Sprintf("%s: %v.", name, err)}
	}
	return request{m, shared, run}, nil
}

func (s *Session) execute(ctx context.Context, r request) (c *call, fields any, failure *protocol.Error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(time.Duration(r.TimeoutMS)*time.Millisecond, defaultTimeout))
	defer cancel()
	c = &call{Session: s, ctx: ctx, method: r.method, owner: s.ownerOf(r.Workspace), reason: strings.TrimSpace(r.Reason)}
	c.task = s.tasks.current(c.owner)
	fields, err := c.guarded(r.run)
	return c, fields, explain(err)
}

func (s *Session) ownerOf(workspace string) browser.Owner {
	return browser.Owner{Agent: s.caller.agent, Workspace: cmp.Or(workspace, s.caller.agent, "pillion")}
}

func (s *Session) find(name string) *method {
	i := slices.IndexFunc(s.methods, func(m *method) bool { return m.name == name })
	if i < 0 || s.methods[i].ownerOnly && s.caller != Owner {
		return nil
	}
	return s.methods[i]
}

// guarded keeps one call's bug from ending every other agent's work.
func (c *call) guarded(run func(*call) (any, error)) (fields any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("call panicked", "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("%v", cause)
		}
	}()
	return run(c)
}

// explain gives any error a code.
func explain(err error) *protocol.Error {
	if err == nil {
		return nil
	}
	if explained, ok := errors.AsType[*protocol.Error](err); ok {
		return explained
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return protocol.Errorf(protocol.Timeout, "The call did not finish by its deadline.").
			WithHint("Raise timeout_ms if the work is just slow.")
	case errors.Is(err, context.Canceled):
		return protocol.Errorf(protocol.Cancelled, "The call was cancelled.")
	}
	return protocol.Errorf(protocol.Internal, "Pillion failed: %v.", err).WithHint("See logs/service.log in the home folder.")
}
