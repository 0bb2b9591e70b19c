package service

func pageMethods() []*method {
	return []*method{
		declare("page.state", "Says whether the page is ok, or a login, captcha or denied page stands in its place.", pageState),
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

func pageState(c *call, p onTab) (result arrival, err error) {
	if err = c.onPage(p, "page.state", nil, &result.State); err == nil {
		result.Tab = c.addressed.Number
	}
	return result, err
}
