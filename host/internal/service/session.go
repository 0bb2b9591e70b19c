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
	"sync/atomic"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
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
	// window is the browser whose own windows speak for the user here, if that is who calls.
	window *browser.Browser
}

// NewSession starts a session that lasts as long as ctx. The service calls hangUp when the agent's token ends.
func (s *Service) NewSession(ctx context.Context, caller Caller, notify func(method string, params json.RawMessage), hangUp func()) *Session {
	session := &Session{Service: s, caller: caller, lifetime: ctx, notify: s.redacting(notify)}
	s.activity.mu.Lock()
	defer s.activity.mu.Unlock()
	s.activity.sessions[session] = hangUp
	context.AfterFunc(ctx, func() {
		s.activity.mu.Lock()
		defer s.activity.mu.Unlock()
		delete(s.activity.sessions, session)
	})
	return session
}

// A call is one running method.
type call struct {
	*Session
	ctx     context.Context
	cancel  context.CancelCauseFunc
	started time.Time
	// ownDeadline says that the caller set timeout_ms.
	ownDeadline bool
	method      *method
	level       access.Level
	owner       browser.Owner
	task        task
	// addressed is the page that the call was about, as last seen.
	addressed browser.Tab
	// hint is advice that goes out beside a successful result.
	hint string
	// listsAllPages widens the result's pages to every tab.
	listsAllPages bool
	rows          atomic.Int64

	// mu guards what the user's view and a revocation read while the call runs.
	mu                 sync.Mutex
	site, tool, reason string
	granted            []permission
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
		// A method that does not exist is the agent's own text, and stays out of the log.
		if s.find(name) == nil {
			name = "unknown"
		}
		s.record(access.Entry{Time: time.Now(), Agent: s.caller.name(), Method: name, Outcome: "malformed"})
		malformed.Message = s.redactor.Text(malformed.Message)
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
	ctx, expire := context.WithTimeout(ctx, cmp.Or(time.Duration(r.TimeoutMS)*time.Millisecond, r.method.timeout, defaultTimeout))
	defer expire()
	c = &call{
		Session: s, started: time.Now(), ownDeadline: r.TimeoutMS > 0, method: r.method,
		// A method that forgot to declare its level gets the strictest.
		level: cmp.Or(r.method.level, access.Script), owner: s.ownerOf(r.Workspace), reason: strings.TrimSpace(r.Reason),
	}
	if s.caller != Owner {
		ctx = browser.WithGate(ctx, c)
	}
	c.ctx, c.cancel = context.WithCancelCause(ctx)
	defer c.cancel(nil)
	c.task = s.tasks.current(c.owner)

	// Registered before Stop is read, so that a press cannot fall between the two.
	c.begin()
	err := errStopped()
	if !s.stop.Pressed() || !c.haltedByStop() {
		fields, err = c.guarded(r.run)
	}
	if revealing, ok := fields.(concealer); ok {
		fields = revealing.conceal(c)
	}
	failure = explain(err)
	if ended, byUser := errors.AsType[*protocol.Error](context.Cause(c.ctx)); failure != nil && byUser {
		failure = ended.WithHint("What the call had already sent may have happened. %s", ended.Hint)
	}
	c.finish(failure)
	return c, fields, failure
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
