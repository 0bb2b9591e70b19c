package service

import (
	"net/url"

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
	c.addressed = tab
	return tab, guard, c.holdBack(tab.URL)
}

func guardFor(expectedDomain string) (guard browser.Guard, err error) {
	if expectedDomain != "" {
		guard.ExpectedDomain, err = urlpattern.BareHost(expectedDomain)
	}
	return guard, err
}

// open starts loading an address in a new tab of the caller's workspace.
func (c *call) open(address, browserName string) (browser.Tab, error) {
	c.addressed.URL = address
	b, err := c.hub.Choose(browserName, c.owner)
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
