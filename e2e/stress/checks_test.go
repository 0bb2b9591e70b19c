package stress

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
	"github.com/pillion-browser/pillion/protocol"
)

const (
	deadlineSlack = time.Second
	recoveryLimit = 5 * time.Second
)

// These are all that a kill can explain.
var expectedOutcomes = []protocol.Code{
	"ok", connectionClosed, protocol.NoBrowser, protocol.TabClosed, protocol.TabCrashed, protocol.OutcomeUnknown,
}

// answered judges any call. The owner's have no agent.
func (l *ledger) answered(agent, method string, result rig.Result, took time.Duration) {
	code := result.Code()
	l.locked(func() {
		l.outcomes[code]++
		l.times[method] = append(l.times[method], took)
	})
	switch {
	case code == protocol.Internal || code == noAnswer || code == "":
		l.fault(namedEnd, "%s %s: %s: %v", agent, method, code, result.Error)
	case code == protocol.NavigationFailed && strings.Contains(result.Error.Message, "broke it off"):
		// So it does when the renderer for the coming page is killed.
	case !slices.Contains(expectedOutcomes, code):
		l.fault(trueCause, "%s %s: %s: %v", agent, method, code, result.Error)
	}
	if took > deadline+deadlineSlack {
		l.fault(inTime, "%s %s took %v", agent, method, took)
	}
	if agent != "" {
		l.checkPrivate(agent, method, result)
	}
}

func (l *ledger) checkPrivate(agent, method string, result rig.Result) {
	for _, mark := range marks.FindAllString(string(result.Raw), -1) {
		if !strings.HasPrefix(mark, agent) {
			l.fault(rightPlace, "%s saw %s in the result of %s", agent, mark, method)
		}
	}
}

// checkMark wants an answer to hold its page's mark, and no other.
func (l *ledger) checkMark(method, answer, mark string) {
	if found := slices.Compact(marks.FindAllString(answer, -1)); !slices.Equal(found, []string{mark}) {
		l.fault(rightPlace, "%s on %s answered %.200q", method, mark, answer)
	}
}

func (l *ledger) checkTabs(agent string, known []*tab, closed map[int]bool, listed []protocol.Page) {
	for _, page := range listed {
		if closed[page.Tab] {
			l.fault(trueCause, "%s was told that tab %d is closed, and it is open", agent, page.Tab)
		}
		for _, own := range known {
			if page.URL == addressOf(own.mark) && (page.Tab != own.number || page.Workspace != agent) {
				l.fault(tabsKept, "%s was in tab %d of %s, and is in tab %d of %q", own.mark, own.number, agent, page.Tab, page.Workspace)
			}
		}
	}
}

// judgeActions holds what the sites counted against what the agents were told.
func (l *ledger) judgeActions() {
	var ran map[string][]string
	l.locked(func() {
		ran = map[string][]string{}
		for action, events := range l.events {
			ran[action] = slices.Collect(maps.Values(events))
		}
	})
	for action, pages := range ran {
		if len(pages) > 1 {
			l.fault(onceOnly, "%s ran %d times", action, len(pages))
		}
		if meant := l.orders[action].mark; pages[0] != meant {
			l.fault(rightPlace, "%s ran in %s, and was meant for %q", action, pages[0], meant)
		}
	}
	for action, o := range l.orders {
		// A script that fails may have got anywhere. Input that fails must say so if it may have been given.
		open := o.outcome == protocol.OutcomeUnknown || o.outcome == connectionClosed || o.method == "page.eval" && o.outcome != "ok"
		if !open && (o.outcome == "ok") != (len(ran[action]) > 0) {
			l.fault(trueOutcome, "%s %s ended with %s, and ran %d times", o.method, action, o.outcome, len(ran[action]))
		}
	}
}

func (l *ledger) checkWhole(kind, got, acknowledged string) {
	if got != acknowledged || got == "" {
		l.fault(storesWhole, "the %s %s came back as %q", kind, acknowledged, got)
	}
}

func (l *ledger) readBack(kind, got, acknowledged string) {
	l.locked(func() { l.whole[kind]++ })
	l.checkWhole(kind, got, acknowledged)
}

func (l *ledger) recovered(kill string, took time.Duration) {
	l.locked(func() { l.recoveries[kill] = append(l.recoveries[kill], took) })
	if took > recoveryLimit {
		l.fault(backSoon, "%s: %v", kill, took)
	}
}

func (l *ledger) compareLevels(before, after levels) {
	if !after.within(before) {
		l.fault(noLeak, "before: %v; after: %v", before, after)
	}
}
