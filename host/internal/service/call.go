package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/protocol"
)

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

// guarded keeps one call's bug from ending every other agent's work.
func (c *call) guarded(run func(*call) (any, error)) (fields any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("call panicked", "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("%v", cause)
		}
	}()
	if c.method.bulky && c.bulkyTurn != nil {
		select {
		case c.bulkyTurn <- struct{}{}:
			defer func() { <-c.bulkyTurn }()
		case <-c.ctx.Done():
			return nil, context.Cause(c.ctx)
		}
	}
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
