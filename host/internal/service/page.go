package service

import "github.com/pillion-browser/pillion/host/internal/access"

func pageMethods() []*method {
	return []*method{
		declare("page.state", "Says whether the page is ok, or a login, captcha or denied page stands in its place.", pageState).needs(access.Read),
		declare("page.goto", "Loads an address in a tab and says whether it is blocked.", goTo).moving(),
		declare("page.back", "Goes back one page.", goBack).moving(),
		declare("page.reload", "Loads the page again.", reloadPage).moving(),
		declare("page.wait", "Waits for an element, text or address, or with none of them for the page to load.", waitFor).needs(access.Read),
	}
}

// onPage runs one of the extension's methods on the tab that the call addresses.
func (c *call) onPage(p onTab, method string, params, result any) error {
	tab, guard, err := c.target(p)
	if err != nil {
		return err
	}
	return tab.Call(c.ctx, method, guard, params, result)
}

// arrive runs one of the extension's methods that answer with a page's state.
func (c *call) arrive(p onTab, method string, params any) (result arrival, err error) {
	if err = c.onPage(p, method, params, &result.State); err == nil {
		result.Tab = c.addressed.Number
	}
	return result, err
}

func pageState(c *call, p onTab) (arrival, error) {
	return c.arrive(p, "page.state", nil)
}

type leaveParams struct {
	onTab
	onDialog
}

func (c *call) leave(p leaveParams, method string, params any) (arrival, error) {
	if err := p.check(); err != nil {
		return arrival{}, err
	}
	return c.arrive(p.onTab, method, params)
}

type goToParams struct {
	leaveParams
	URL string `json:"url" jsonschema:"An http or https address, or about:blank."`
}

func goTo(c *call, p goToParams) (arrival, error) {
	if err := checkAddress(p.URL); err != nil {
		return arrival{}, err
	}
	if err := c.mayLeave(p.onTab, p.URL); err != nil {
		return arrival{}, err
	}
	return c.leave(p.leaveParams, "page.goto", struct {
		goToParams
		Draw bool `json:"draw"`
	}{p, true})
}

func goBack(c *call, p leaveParams) (arrival, error) {
	return c.leave(p, "page.back", p.onDialog)
}

func reloadPage(c *call, p leaveParams) (arrival, error) {
	// An agent may leave a page that it has no grant for, but not load it.
	tab, _, err := c.target(p.onTab)
	if err == nil {
		err = c.authorize(tab.Browser, tab.URL, access.Read)
	}
	if err != nil {
		return arrival{}, err
	}
	return c.leave(p, "page.reload", p.onDialog)
}

type waitParams struct {
	onTab
	onElement
	State string `json:"state,omitempty" jsonschema:"visible (the default), hidden, attached or detached."`
	Text  string `json:"text,omitempty" jsonschema:"Words that the page shows."`
	URL   string `json:"url,omitempty" jsonschema:"Part of the address; * is anything."`
}

func waitFor(c *call, p waitParams) (arrival, error) {
	if err := oneOf("state", p.State, "visible", "hidden", "attached", "detached"); err != nil {
		return arrival{}, err
	}
	return c.arrive(p.onTab, "page.wait", p)
}
