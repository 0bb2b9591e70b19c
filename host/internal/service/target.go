package service

import (
	"net/url"
	"strings"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/urlpattern"
	"github.com/pillion-browser/pillion/protocol"
)

// onTab holds the parameters of every method that works on a page.
type onTab struct {
	common
	Tab            int    `json:"tab,omitempty" jsonschema:"Tab number; by default the workspace's latest."`
	ExpectedDomain string `json:"expected_domain,omitempty" jsonschema:"Bare host name that the page must be on."`
}

// onElement holds the parameters of every method that works on one element.
type onElement struct {
	Ref      string `json:"ref,omitempty" jsonschema:"An element's ref from a snapshot, such as e12."`
	Selector string `json:"selector,omitempty" jsonschema:"A CSS selector, instead of ref."`
}

// target finds the tab that a call addresses, and the checks to make inside it.
func (c *call) target(p onTab) (browser.Tab, browser.Guard, error) {
	guard, err := guardFor(p.ExpectedDomain)
	if err != nil {
		return browser.Tab{}, guard, err
	}
	tab, err := c.hub.Tab(p.Tab, c.owner)
	if err != nil {
		return tab, guard, err
	}
	c.address(tab)
	go c.packs.Matcher() // The result's hints then need not wait for a look at the packs.
	if err := c.admit(tab); err != nil {
		return tab, guard, err
	}
	return tab, guard, c.holdBack(tab.URL)
}

func (c *call) address(tab browser.Tab) {
	c.addressed = tab
	c.note(&c.site, parsePage(tab.URL).Hostname())
}

// admit checks the grant on a tab's page. The extension checks each frame again at the moment of running.
func (c *call) admit(tab browser.Tab) error {
	switch {
	case !c.method.movesTab:
		return c.authorize(tab.Browser, tab.URL, c.level)
	case c.owns(tab):
		return nil
	}
	return c.authorize(tab.Browser, tab.URL, access.Act)
}

// owns reports whether a tab is the caller's. A report's tab is in no workspace, and is the user's once it shows another page.
func (c *call) owns(tab browser.Tab) bool {
	return tab.Owner.Agent == c.caller.agent && (tab.Owner.Workspace != "" || isReport(tab))
}

func isReport(tab browser.Tab) bool { return strings.HasPrefix(tab.URL, reportURL("")) }

// mayLeave checks that the caller may send a tab to an address.
func (c *call) mayLeave(p onTab, address string) error {
	tab, _, err := c.target(p)
	if err == nil && !c.owns(tab) {
		err = c.authorize(tab.Browser, tab.URL, access.Act)
	}
	if err != nil {
		return err
	}
	c.note(&c.site, parsePage(address).Hostname())
	return c.authorize(tab.Browser, address, c.level)
}

func guardFor(expectedDomain string) (guard browser.Guard, err error) {
	if expectedDomain != "" {
		guard.ExpectedDomain, err = urlpattern.BareHost(expectedDomain)
	}
	return guard, err
}

// open starts loading an address in a new tab of the caller's workspace.
func (c *call) open(address, browserName string) (browser.Tab, error) {
	b, err := c.hub.Choose(browserName, c.owner)
	c.address(browser.Tab{URL: address, Browser: b})
	if err == nil {
		err = c.authorize(b, address, c.level)
	}
	if err != nil {
		return browser.Tab{}, err
	}
	tab, err := c.hub.Open(c.ctx, b, address, c.owner)
	c.addressed.Number = tab.Number
	return tab, err
}

func checkAddress(address string) error {
	parsed, err := url.Parse(address)
	if address == "about:blank" || err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != "" {
		return nil
	}
	return protocol.Errorf(protocol.InvalidArgument, "Pillion does not open %q.", address).
		WithHint("Give a whole address that starts with https:// or http://, or about:blank.")
}
