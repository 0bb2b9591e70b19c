package service

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/protocol"
)

// A result names only this many of the agent's own tabs, the newest.
const maxOwnPages = 20

// skillLister is a result whose own skills field stands in for the hints.
type skillLister interface{ listsSkills() }

// result joins a method's fields and the envelope into one JSON object.
func (c *call) result(fields any, failure *protocol.Error) json.RawMessage {
	tabs := c.hub.Tabs()
	parts := append(c.ownParts(fields, failure), map[string]any{"pages": c.pages(tabs)})
	if _, listed := fields.(skillLister); !listed || failure != nil {
		parts = append(parts, map[string]any{"skills": c.hints(tabs)})
	}
	if _, confirmed := fields.(revealed); confirmed && failure == nil {
		return joinObjects(parts)
	}
	return c.redactor.Result(joinObjects(parts), c.sites()...)
}

type outcome struct {
	OK    bool            `json:"ok"`
	Error *protocol.Error `json:"error,omitempty"`
}

// ownParts returns the parts of a result that are about this call alone.
func (c *call) ownParts(fields any, failure *protocol.Error) []any {
	parts := []any{outcome{failure == nil, failure}}
	// A failure keeps whatever fields the method did fill in.
	if fields != nil && (failure == nil || !reflect.ValueOf(fields).IsZero()) {
		parts = append(parts, fields)
	}
	if c.hint != "" && failure == nil {
		parts = append(parts, map[string]string{"hint": c.hint})
	}
	return parts
}

func joinObjects(parts []any) json.RawMessage {
	var members [][]byte
	for _, part := range parts {
		object, err := protocol.Marshal(part)
		if err != nil {
			return joinObjects([]any{outcome{Error: explain(err)}})
		}
		if inner := object[1 : len(object)-1]; len(inner) > 0 {
			members = append(members, inner)
		}
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
}

// mayKnowOf reports whether the caller may learn that a tab exists.
func (c *call) mayKnowOf(tab browser.Tab) bool {
	return tab.Browser == nil || isReport(tab) && c.owns(tab) || c.verdict(tab.Browser, tab.URL, access.Read) != access.Refused
}

func (c *call) pages(tabs []browser.Tab) []protocol.Page {
	pages := []protocol.Page{}
	own := 0
	for _, tab := range slices.Backward(tabs) {
		if tab.Owner == c.owner {
			own++
		}
		wanted := c.listsAllPages || tab.Active || tab.Number == c.addressed.Number || tab.Owner == c.owner && own <= maxOwnPages
		if !wanted || !c.mayKnowOf(tab) {
			continue
		}
		page := tab.Page()
		if c.verdict(tab.Browser, tab.URL, access.Read) == access.Undecided {
			page.URL, page.Title = c.visibleURL(tab.Browser, tab.URL), ""
		}
		// Whichever site opened a blank tab can give it a title.
		if isBlank(tab.URL) && !c.owns(tab) && c.caller != Owner {
			page.Title = ""
		}
		pages = append(pages, page)
	}
	slices.Reverse(pages)
	return pages
}
