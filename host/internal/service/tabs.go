package service

import (
	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/protocol"
)

func tabMethods() []*method {
	return []*method{
		declare("tabs.list", "Lists every open tab in pages.", listTabs),
		declare("tabs.open", "Opens an address in a new background tab and says whether it is blocked.", openTab).needs(access.Read),
		declare("tabs.close", "Closes a tab.", closeTab).moving(),
		declare("tabs.show", "Brings a tab to the front of its window, for the user to see.", showTab).moving(),
		declare("tabs.watch", "Lists every open tab, then sends a tabs.changed notification at each change.", watchTabs),
	}
}

func listTabs(c *call, _ common) (nothing, error) {
	c.listsAllPages = true
	return nothing{}, c.hub.RequireBrowser()
}

type openTabParams struct {
	common
	URL     string `json:"url" jsonschema:"An http or https address, or about:blank."`
	Browser string `json:"browser,omitempty" jsonschema:"Which browser, when several are connected."`
}

type arrival struct {
	Tab int `json:"tab"`
	browser.State
}

func openTab(c *call, p openTabParams) (arrival, error) {
	if err := checkAddress(p.URL); err != nil {
		return arrival{}, err
	}
	tab, err := c.open(p.URL, p.Browser)
	if err != nil {
		return arrival{}, err
	}
	result := arrival{Tab: tab.Number}
	err = tab.Call(c.ctx, "page.arrive", browser.Guard{}, nil, &result.State)
	if err != nil && explain(err).Code == protocol.TabClosed {
		return arrival{}, explain(err).WithHint("If the address is a file, the browser has downloaded it; page.download stores one as an artifact.")
	}
	return result, err
}

func closeTab(c *call, p leaveParams) (nothing, error) {
	if err := p.check(); err != nil {
		return nothing{}, err
	}
	return nothing{}, c.onPage(p.onTab, "tabs.close", p.onDialog, nil)
}

func showTab(c *call, p onTab) (nothing, error) {
	return nothing{}, c.onPage(p, "tabs.show", nil, nil)
}
