package stress

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
	"github.com/pillion-browser/pillion/protocol"
	"github.com/pillion-browser/pillion/protocol/client"
)

const tabsPerAgent = 2

// An agent has a token and a site of its own, and makes one call at a time.
type agent struct {
	line
	name, browser string
	ledger        *ledger
	random        *rand.Rand
	serial        int
	tabs          []*tab
	// strays are tabs whose opening or navigation was never confirmed.
	strays []int
	// closed are the tabs that Pillion has said are closed.
	closed map[int]bool
	tables []table
	// failed is set until the agent has taken stock after an error.
	failed bool
}

type tab struct {
	number  int
	mark    string
	clicks  int
	crashed bool
}

type table struct{ id, rows string }

func newAgent(t *testing.T, w *world, name, token, browser string, random *rand.Rand) *agent {
	a := &agent{name: name, browser: browser, ledger: w.ledger, random: random, closed: map[int]bool{}}
	a.dial = func() (*client.Client, error) {
		return client.Dial(context.Background(), client.Options{Home: w.Home, Token: token})
	}
	t.Cleanup(a.close)
	return a
}

// work makes one call for each turn.
func (a *agent) work(ctx context.Context, turns <-chan struct{}) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-turns:
			a.step()
		}
		if a.failed {
			a.takeStock()
		}
	}
}

func (a *agent) step() {
	if len(a.strays) > 0 {
		a.closeTab(&tab{number: a.strays[0]})
		a.strays = a.strays[1:]
		return
	}
	if len(a.tabs) == 0 {
		a.open(nil)
		return
	}
	chosen := a.tabs[a.random.IntN(len(a.tabs))]
	if chosen.crashed || chosen.clicks == buttonsPerPage {
		a.goTo(chosen)
		return
	}
	pick := a.random.IntN(1000)
	for _, move := range moves {
		if pick -= move.share; pick < 0 {
			move.make(a, chosen)
			return
		}
	}
}

func (a *agent) tryEverything() {
	for _, move := range moves {
		if len(a.tabs) == 0 {
			a.open(nil)
		}
		if len(a.tabs) > 0 {
			move.make(a, a.tabs[0])
		}
	}
}

// send makes a call that counts, in a tab unless that is nil.
func (a *agent) send(method string, in *tab, params P) (result rig.Result, ok bool) {
	if in != nil {
		params["tab"] = in.number
	}
	result, took := a.call(method, params)
	a.ledger.answered(a.name, method, result, took)
	if in != nil && result.Code() == protocol.TabClosed {
		a.closed[in.number] = true
	}
	if in != nil && result.Code() == protocol.TabCrashed {
		in.crashed = true
	}
	a.failed = a.failed || !result.OK
	return result, result.OK
}

// takeStock waits for the agent's browser, and finds out which of its tabs are left.
func (a *agent) takeStock() {
	var listed rig.Result
	reachable := await(func() bool {
		if !a.ask("hello", P{}).Get(fmt.Sprintf("browsers.#(name==%q)", a.browser)).Exists() {
			return false
		}
		listed = a.ask("tabs.list", P{})
		// The browser may have gone again between the two calls. The user's own tab shows that it has not.
		return slices.ContainsFunc(listed.Pages, func(page protocol.Page) bool { return page.Browser == a.browser })
	})
	if !reachable {
		a.ledger.fault(backSoon, "%s never found its browser again", a.name)
		return
	}
	a.ledger.checkTabs(a.name, a.tabs, a.closed, listed.Pages)
	a.failed, a.strays = false, nil
	var kept []*tab
	for _, page := range listed.Pages {
		if i := slices.IndexFunc(a.tabs, func(own *tab) bool { return own.number == page.Tab }); i >= 0 {
			kept = append(kept, a.tabs[i])
		} else if page.Workspace == a.name {
			a.strays = append(a.strays, page.Tab)
		}
	}
	a.tabs = kept
}

func (a *agent) checkArtifacts() {
	for _, stored := range a.tables {
		a.ledger.readBack("artifact", a.ask("artifacts.get", P{"id": stored.id}).Get("artifact.rows").Raw, stored.rows)
	}
	listed := a.ask("artifacts.list", P{})
	a.ledger.checkPrivate(a.name, "artifacts.list", listed)
	if damaged := listed.Get("unreadable"); damaged.Exists() {
		a.ledger.fault(storesWhole, "artifacts are unreadable: %s", damaged)
	}
}
