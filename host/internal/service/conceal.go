package service

import (
	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
)

// visibleURL returns as much of an address as the caller may know.
func (c *call) visibleURL(b *browser.Browser, address string) string {
	switch c.verdict(b, address, access.Read) {
	case access.Allowed:
		return address
	case access.Undecided:
		return originOf(parsePage(address)) + "/"
	default:
		return ""
	}
}

// A concealer is a result that may name a page which the caller has no grant for.
type concealer interface{ conceal(c *call) any }

func (a arrival) conceal(c *call) any {
	if a.URL != "" {
		a.URL = c.visibleURL(c.addressed.Browser, a.URL)
	}
	return a
}

func (a acted) conceal(c *call) any {
	var addresses []*string
	if a.State != nil {
		addresses = append(addresses, &a.URL)
	}
	if a.Effects.Navigation != nil {
		addresses = append(addresses, &a.Effects.Navigation.URL)
	}
	if a.Effects.NewTab != nil {
		addresses = append(addresses, &a.Effects.NewTab.URL)
	}
	if a.Effects.Download != nil {
		addresses = append(addresses, &a.Effects.Download.URL)
	}
	for _, address := range addresses {
		*address = c.visibleURL(c.addressed.Browser, *address)
	}
	return a
}
