package service

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/schedule"
	"github.com/pillion-browser/pillion/protocol"
)

// choreTimeout bounds the small things that a schedule asks of its browser.
const choreTimeout = 5 * time.Second

// A scheduleHost implements [schedule.Host].
type scheduleHost struct{ *Service }

func errandOf(s schedule.Schedule, level access.Level) *access.Errand {
	return access.NewErrand(parsePage(s.URL), s.BrowserID, level)
}

func (h scheduleHost) Changed() <-chan struct{} { return h.hub.Changed() }

func (h scheduleHost) Announce() { h.controlChanged() }

func (h scheduleHost) Ready(s schedule.Schedule) *protocol.Error {
	if h.stop.Pressed() {
		return protocol.Errorf(protocol.Stopped, "Stop is pressed, and holds schedules back too.").WithHint("`pillion resume` releases it.")
	}
	if _, err := h.hub.Choose(s.BrowserID, browser.Owner{}); err != nil {
		return protocol.Errorf(protocol.NoBrowser, "The schedule's browser, %q, is not connected.", h.hub.Names.Of(s.BrowserID)).
			WithHint("Open it. A run that is due then starts by itself.")
	}
	return nil
}

func (h scheduleHost) Notify(s schedule.Schedule, notice schedule.Notice) {
	ctx, cancel := context.WithTimeout(context.Background(), choreTimeout)
	defer cancel()
	b, err := h.hub.Choose(s.BrowserID, browser.Owner{})
	if err == nil {
		err = b.Call(ctx, "notices.show", notice, nil)
	}
	if err != nil {
		h.log.Warn("notice not shown", "schedule", s.ID, "kind", notice.Kind, "error", explain(err).Code)
	}
}

// visits returns the tabs on a schedule's site that no schedule has opened.
func (h scheduleHost) visits(s schedule.Schedule) []browser.Tab {
	who := access.Subject{Agent: s.Agent(), Errand: errandOf(s, access.Read)}
	return slices.DeleteFunc(slices.Clone(h.hub.Tabs()), func(tab browser.Tab) bool {
		who.Browser = tab.Browser.ID
		return strings.HasPrefix(tab.Owner.Agent, schedule.AgentPrefix) || h.grants.Check(who, parsePage(tab.URL), access.Read) != access.Allowed
	})
}

func (h scheduleHost) Visit(s schedule.Schedule) string {
	var visit strings.Builder
	for _, tab := range h.visits(s) {
		fmt.Fprintln(&visit, tab.Number, tab.Active, tab.URL, tab.Title)
	}
	return visit.String()
}

// SigningIn looks only at the tab in front: a sign-in page that was left behind holds nothing up.
func (h scheduleHost) SigningIn(ctx context.Context, s schedule.Schedule) bool {
	return slices.ContainsFunc(h.visits(s), func(tab browser.Tab) bool {
		if !tab.Active {
			return false
		}
		var state arrival
		failure := h.errand(ctx, s, access.Read, "page.state", choreTimeout, func(c *call) (err error) {
			state, err = pageState(c, onTab{Tab: tab.Number})
			return err
		})
		return failure == nil && (state.State.State == "login" || state.State.State == "captcha")
	})
}

// closeTabs closes a schedule's tabs whatever they show, so it runs outside the schedule's grant and Stop.
func (h scheduleHost) closeTabs(s schedule.Schedule, wanted func(browser.Tab) bool) {
	ctx, cancel := context.WithTimeout(context.Background(), choreTimeout)
	defer cancel()
	for _, tab := range h.hub.Tabs() {
		if tab.Owner.Agent != s.Agent() || !wanted(tab) {
			continue
		}
		if err := tab.Call(ctx, "tabs.close", browser.Guard{}, onDialog{Dialog: "accept"}, nil); err != nil {
			h.log.Warn("tab left open", "tab", tab.Number, "error", explain(err).Code)
		}
	}
}
