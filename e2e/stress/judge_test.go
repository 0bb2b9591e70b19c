package stress

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
	"github.com/pillion-browser/pillion/protocol"
	"github.com/pillion-browser/pillion/protocol/client"
)

func TestEachCheckCanFail(t *testing.T) {
	const page, other = "a01-p1", "a01-p2"
	answer := func(raw string) rig.Result { return rig.Result{Result: &client.Result{Raw: []byte(raw)}} }
	ended := func(code protocol.Code) func(*ledger) {
		return func(l *ledger) { l.answered("a01", "page.eval", failure(code, errors.New("why")), 0) }
	}
	clicked := func(outcome protocol.Code, pages ...string) func(*ledger) {
		return func(l *ledger) {
			l.ordered("click", order{"page.click", page, outcome})
			for i, mark := range pages {
				l.happened("click", mark, string(rune('a'+i)))
			}
		}
	}
	listed := func(closed bool, shown protocol.Page) func(*ledger) {
		shown.URL = addressOf(page)
		return func(l *ledger) {
			l.checkTabs("a01", []*tab{{number: 7, mark: page}}, map[int]bool{7: closed}, []protocol.Page{shown})
		}
	}
	grown := func(by levels) func(*ledger) { return func(l *ledger) { l.compareLevels(levels{}, by) } }

	for name, c := range map[string]struct {
		broken rule
		story  func(*ledger)
	}{
		"an internal error":         {namedEnd, ended(protocol.Internal)},
		"silence":                   {namedEnd, ended(noAnswer)},
		"a misleading error":        {trueCause, ended(protocol.PageNavigated)},
		"a late answer":             {inTime, func(l *ledger) { l.answered("a01", "page.eval", answer("{}"), deadline+2*time.Second) }},
		"another agent's page":      {rightPlace, func(l *ledger) { l.answered("a02", "page.eval", answer(`{"value":"a01-p1"}`), 0) }},
		"another tab's answer":      {rightPlace, func(l *ledger) { l.checkMark("page.eval", other, page) }},
		"an empty answer":           {rightPlace, func(l *ledger) { l.checkMark("page.eval", "", page) }},
		"a click in another tab":    {rightPlace, clicked("ok", other)},
		"a double click":            {onceOnly, clicked(protocol.OutcomeUnknown, page, page)},
		"a confirmed click is lost": {trueOutcome, clicked("ok")},
		"a refused click lands":     {trueOutcome, clicked(protocol.NoBrowser, page)},
		"a renumbered tab":          {tabsKept, listed(false, protocol.Page{Tab: 8, Workspace: "a01"})},
		"a disowned tab":            {tabsKept, listed(false, protocol.Page{Tab: 7})},
		"an open tab called closed": {trueCause, listed(true, protocol.Page{Tab: 7, Workspace: "a01"})},
		"a lost entry":              {storesWhole, func(l *ledger) { l.readBack("grant", "", "") }},
		"a changed entry":           {storesWhole, func(l *ledger) { l.readBack("artifact", "[[1]]", "[[1],[2]]") }},
		"a slow recovery":           {backSoon, func(l *ledger) { l.recovered("relay", 6*time.Second) }},
		"a goroutine":               {noLeak, grown(levels{goroutines: 1})},
		"a file handle":             {noLeak, grown(levels{handles: 1})},
		"memory":                    {noLeak, grown(levels{heapBytes: heapAllowance + 1})},
		"an entry in a map":         {noLeak, grown(levels{entries: 1})},
	} {
		l := newLedger()
		c.story(l)
		l.judgeActions()
		rig.Equal(t, name, slices.Collect(maps.Keys(l.broken)), []rule{c.broken})
		rig.Equal(t, name+" fails the full form", len(l.faults(true)), 1)
	}
}
