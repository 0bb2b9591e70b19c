package service

import (
	"slices"

	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/skill"
	"github.com/pillion-browser/pillion/protocol"
)

// hintedTabs spares the many calls between which nothing changes from looking at every tab.
type hintedTabs struct {
	basis hintBasis
	hints []protocol.SkillHint
}

// A hintBasis is all that the hints for the open tabs depend on.
type hintBasis struct {
	firstTab *browser.Tab
	matcher  *skill.Matcher
	grants   int
	caller   Caller
	task     string
}

// hints names the packs for the open tabs, and for the page that the call addressed.
func (c *call) hints(tabs []browser.Tab) []protocol.SkillHint {
	basis := hintBasis{matcher: c.packs.Matcher(), grants: c.grants.Revision(), caller: c.caller, task: c.task.key}
	if len(tabs) > 0 {
		basis.firstTab = &tabs[0]
	}
	hintsFor := func(tabs ...browser.Tab) []protocol.SkillHint {
		var urls []string
		for _, tab := range tabs {
			if c.mayKnowOf(tab) {
				urls = append(urls, tab.URL)
			}
		}
		return basis.matcher.Hints(urls)
	}
	known := c.hinted.Load()
	if known == nil || known.basis != basis {
		known = &hintedTabs{basis, hintsFor(tabs...)}
		c.hinted.Store(known)
	}
	hints := slices.Clip(known.hints)
	if slices.ContainsFunc(hintsFor(c.addressed), func(hint protocol.SkillHint) bool { return !slices.Contains(hints, hint) }) {
		hints = hintsFor(append(slices.Clip(tabs), c.addressed)...)
	}
	return c.withFormHint(hints, tabs)
}
