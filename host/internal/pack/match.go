package pack

import (
	"slices"
	"strings"

	"github.com/pillion-browser/pillion/host/skill"
)

// Match returns the packs that match the address or the text, each once. It is never nil.
func (c *Catalog) Match(url, text string) []skill.Skill {
	if url != "" && !strings.Contains(url, "://") {
		url = "https://" + url // As people type it.
	}
	matched := append([]skill.Skill{}, c.MatchURL(url)...)
	for _, byText := range c.MatchText(text) {
		if !slices.ContainsFunc(matched, func(s skill.Skill) bool { return s.Name == byText.Name }) {
			matched = append(matched, byText)
		}
	}
	return matched
}
