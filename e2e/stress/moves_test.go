package stress

import (
	"fmt"
	"slices"
)

// moves are the calls that agents make, and how many of a thousand each is. Those that draw a page are the dearest.
var moves = []struct {
	share int
	make  func(*agent, *tab)
}{
	{6, (*agent).open},
	{6, (*agent).goTo},
	{100, (*agent).evaluate},
	{300, (*agent).readTitle},
	{100, (*agent).snapshot},
	{40, (*agent).fill},
	{25, func(a *agent, in *tab) { a.click(in, false) }},
	{20, func(a *agent, in *tab) { a.click(in, true) }},
	{10, func(a *agent, in *tab) { a.collect("page.extract", in, P{}) }},
	{10, func(a *agent, in *tab) { a.collect("skills.run", in, P{"tool": "stress.rows"}) }},
	{200, (*agent).readArtifact},
	{180, (*agent).listTabs},
	{3, (*agent).closeTab},
}

// fresh returns a name that is used once in the whole run.
func (a *agent) fresh(kind string) string {
	a.serial++
	return fmt.Sprintf("%s-%s%d", a.name, kind, a.serial)
}

func (a *agent) drop(gone *tab) {
	a.tabs = slices.DeleteFunc(a.tabs, func(own *tab) bool { return own == gone })
}

func (a *agent) open(instead *tab) {
	if len(a.tabs) == tabsPerAgent {
		a.closeTab(instead)
		return
	}
	mark := a.fresh("p")
	if result, ok := a.send("tabs.open", nil, P{"url": addressOf(mark), "browser": a.browser}); ok {
		a.ledger.checkMark("tabs.open", result.Get("url").Str, mark)
		a.tabs = append(a.tabs, &tab{number: result.Tab(), mark: mark})
	}
}

func (a *agent) closeTab(in *tab) {
	if _, ok := a.send("tabs.close", in, P{}); ok {
		a.closed[in.number] = true
	}
	a.drop(in)
}

func (a *agent) goTo(in *tab) {
	*in = tab{number: in.number, mark: a.fresh("p")}
	if result, ok := a.send("page.goto", in, P{"url": addressOf(in.mark)}); ok {
		a.ledger.checkMark("page.goto", result.Get("url").Str, in.mark)
	} else {
		a.drop(in)
	}
}

func (a *agent) evaluate(in *tab) {
	id := a.fresh("e")
	result, ok := a.send("page.eval", in, P{"script": fmt.Sprintf("did(%q)", id)})
	a.ledger.ordered(id, order{"page.eval", in.mark, result.Code()})
	if ok {
		a.ledger.checkMark("page.eval", result.Get("value").Str, in.mark)
	}
}

func (a *agent) readTitle(in *tab) {
	if result, ok := a.send("page.eval", in, P{"script": "document.title"}); ok {
		a.ledger.checkMark("page.eval", result.Get("value").Str, in.mark)
	}
}

func (a *agent) listTabs(*tab) {
	if result, ok := a.send("tabs.list", nil, P{}); ok {
		a.ledger.checkTabs(a.name, a.tabs, a.closed, result.Pages)
	}
}

func (a *agent) snapshot(in *tab) {
	if result, ok := a.send("page.snapshot", in, P{}); ok {
		a.ledger.checkMark("page.snapshot", result.Get("snapshot").Str, in.mark)
	}
}

func (a *agent) fill(in *tab) {
	id := a.fresh("f")
	result, _ := a.send("page.fill", in, P{"selector": "input", "text": id})
	a.ledger.ordered(id, order{"page.fill", in.mark, result.Code()})
}

// click presses each button of a page once, so the button names the click.
func (a *agent) click(in *tab, trusted bool) {
	button := fmt.Sprint("b", in.clicks)
	in.clicks++
	result, _ := a.send("page.click", in, P{"selector": "#" + button, "trusted": trusted})
	a.ledger.ordered(in.mark+"-"+button, order{"page.click", in.mark, result.Code()})
}

func (a *agent) collect(method string, in *tab, params P) {
	if result, ok := a.send(method, in, params); ok {
		stored := table{result.Get("artifact.id").Str, result.Get("artifact.rows").Raw}
		a.ledger.checkMark(method, stored.rows, in.mark)
		a.tables = append(a.tables, stored)
	}
}

func (a *agent) readArtifact(instead *tab) {
	if len(a.tables) == 0 {
		a.readTitle(instead)
		return
	}
	stored := a.tables[a.random.IntN(len(a.tables))]
	if result, ok := a.send("artifacts.get", nil, P{"id": stored.id}); ok {
		a.ledger.checkWhole("artifact", result.Get("artifact.rows").Raw, stored.rows)
	}
}
