package service

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/protocol"
)

// A permission is one that a running call relies on.
type permission struct {
	who   access.Subject
	page  *url.URL
	level access.Level
}

func originOf(page *url.URL) string { return page.Scheme + "://" + page.Host }

// parsePage reads as much of an address as access depends on. Browsers allow paths that Go does not.
func parsePage(address string) *url.URL {
	scheme, rest, _ := strings.Cut(strings.TrimPrefix(address, "blob:"), "://")
	if end := strings.IndexAny(rest, `/\?#`); end >= 0 {
		rest = rest[:end]
	}
	page, err := url.Parse(scheme + "://" + rest)
	if err != nil {
		return &url.URL{}
	}
	return &url.URL{Scheme: page.Scheme, Host: strings.ToLower(page.Host)}
}

func isBlank(address string) bool { return address == "" || address == "about:blank" }

func (c *call) subject(b *browser.Browser) access.Subject {
	return access.Subject{Agent: c.caller.agent, Browser: b.ID, Task: c.task.key, Errand: c.caller.errand}
}

// verdict says what the grants allow the caller at an address, and asks nobody.
func (c *call) verdict(b *browser.Browser, address string, level access.Level) access.Verdict {
	if c.caller == Owner || isBlank(address) {
		return access.Allowed
	}
	return c.grants.Check(c.subject(b), parsePage(address), level)
}

// authorize returns nil once the caller may work at an address. With no grant it asks the user, and waits.
func (c *call) authorize(b *browser.Browser, address string, level access.Level) error {
	if c.caller == Owner || isBlank(address) {
		return nil
	}
	wanted := permission{c.subject(b), parsePage(address), level}
	if c.caller.errand == nil && c.verdict(b, address, level) == access.Undecided {
		if err := c.askApproval(wanted); err != nil {
			return err
		}
	}
	// Under the lock, so that a revocation cannot fall between the check and the note.
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.refusal(wanted); err != nil {
		return err
	}
	c.granted = append(c.granted, wanted)
	return nil
}

// refusal returns why a permission is not held, or nil.
func (s *Service) refusal(p permission) error {
	site, pattern := access.SiteOf(p.page)
	switch verdict := s.grants.Check(p.who, p.page, p.level); {
	case verdict == access.Allowed:
		return nil
	case verdict == access.Undecided && p.who.Errand != nil:
		return protocol.Errorf(protocol.AccessDenied, "The schedule was made for %s, and was not granted %s access to %s.", p.who.Errand.Site, p.level, site).
			WithHint("If the site or the pack has changed as you meant it to, make the schedule again.")
	case p.who.Errand != nil && s.grants.Damage() == nil:
		return protocol.Errorf(protocol.AccessDenied, "%s is denied, also to schedules.", p.page.Host).
			WithHint("`pillion grants` shows the rule. Revoke it, or run `pillion allow '%s' --agent '*'`.", pattern)
	case verdict == access.Undecided:
		return protocol.Errorf(protocol.ApprovalRequired, "The user has not allowed %s access to %s.", p.level, site).
			WithHint("Tell the user: they can answer in the browser, or run `pillion allow '%s' --level %s --agent %s`. Then make the same call again.",
				pattern, p.level, p.who.Agent)
	case s.grants.Damage() != nil:
		return protocol.Errorf(protocol.AccessDenied, "%v", s.grants.Damage())
	case p.page.Scheme != "http" && p.page.Scheme != "https":
		return protocol.Errorf(protocol.AccessDenied, "Agents cannot reach files or the browser's own pages.").
			WithHint("Open a web page with tabs.open.")
	}
	return protocol.Errorf(protocol.AccessDenied, "The user does not allow %s access to that site.", p.level).
		WithHint("Do not look for another way in; tell the user.")
}

func (c *call) askApproval(wanted permission) error {
	site, _ := access.SiteOf(wanted.page)
	key := strings.Join([]string{"approval", wanted.who.Agent, wanted.who.Browser, wanted.who.Task, site, string(wanted.level)}, "|")
	service := c.Service
	pending, err := c.questions.Put(key, access.Question{
		Kind: "approval", Agent: wanted.who.Agent, Browser: wanted.who.Browser, Site: site, Level: wanted.level,
		Options: []string{access.ForThisTask, access.Always, access.Never},
		Moot:    func() bool { return service.grants.Check(wanted.who, wanted.page, wanted.level) != access.Undecided },
		OnAnswer: func(answer string) error {
			defer service.enforce()
			return service.grants.Record(wanted.who, wanted.page, wanted.level, answer)
		},
	})
	if err != nil {
		return err
	}
	// Stop or a grant may have come just before the question did.
	if c.stop.Pressed() || pending.Moot() {
		pending.Withdraw()
	}
	waiting, cancel := c.waitForUser()
	defer cancel()
	_, _ = pending.Wait(waiting) // The grants have the answer, if there is one.
	return context.Cause(c.ctx)
}

// The wait for a person ends by this time unless the caller set a deadline, because clients give up after a minute.
const defaultUserWait = 40 * time.Second

// waitForUser returns a context that ends early enough for the call to do its work, or to say who it waits for.
func (c *call) waitForUser() (context.Context, context.CancelFunc) {
	deadline, _ := c.ctx.Deadline()
	patience := time.Until(deadline) - min(time.Until(deadline)/4, 10*time.Second)
	if !c.ownDeadline {
		patience = min(patience, defaultUserWait)
	}
	return context.WithTimeout(c.ctx, patience)
}

// Approved implements [browser.Gate].
func (c *call) Approved() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	origins := []string{}
	for _, held := range c.granted {
		if held.level == c.level {
			origins = append(origins, originOf(held.page))
		}
	}
	return slices.Compact(origins)
}

// Permit implements [browser.Gate].
func (c *call) Permit(b *browser.Browser, frame browser.FrameRequest) error {
	level := access.Read
	switch frame.Purpose {
	case "work":
		level = c.level
	case "confirm":
		level = access.Act
	}
	undecided := c.verdict(b, frame.Origin, level) == access.Undecided
	switch {
	case undecided && frame.Purpose == "classify" && c.method.name != "page.state":
		return nil // Where a navigation led is told in fixed phrases and by host name only.
	case undecided && !frame.Top && frame.Purpose != "work":
		// Every advertisement would otherwise ask the user.
		return protocol.Errorf(protocol.ApprovalRequired, "The user has not allowed access to the frame from %s.", parsePage(frame.Origin).Host).
			WithHint("Open that site with tabs.open to have them asked.")
	}
	return c.authorize(b, frame.Origin, level)
}
