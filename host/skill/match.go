package skill

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/pillion-browser/pillion/host/internal/urlpattern"
	"github.com/pillion-browser/pillion/protocol"
)

// A Matcher picks packs by their [AutoInject] rules. Results are never nil and
// keep the order of the packs. It is safe for concurrent use, and the cost of a
// match does not grow with the number of packs for other sites and words.
type Matcher struct {
	skills   []Skill
	urls     urlpattern.Index[int]
	keywords keywordIndex
}

// picks is a set of positions in Matcher.skills.
type picks map[int]struct{}

// NewMatcher indexes the packs that are not broken.
func NewMatcher(skills []Skill) *Matcher {
	m := &Matcher{skills: slices.Clone(skills)}
	for i, s := range skills {
		if s.Error != nil {
			continue
		}
		for _, text := range s.AutoInject.URL {
			if pattern, err := urlpattern.Parse(text); err == nil {
				m.urls.Add(pattern, i)
			}
		}
		for _, keyword := range s.AutoInject.Keywords {
			m.keywords.add(keyword, i)
		}
	}
	return m
}

// MatchURL returns the packs with a pattern that matches the page at address.
func (m *Matcher) MatchURL(address string) []Skill {
	return m.collect(m.pickPages([]string{address}))
}

// MatchText returns the packs with a keyword that occurs in text.
func (m *Matcher) MatchText(text string) []Skill {
	return m.collect(m.keywords.pick(text))
}

// Hints names, once each, the packs that match any of the pages.
func (m *Matcher) Hints(addresses []string) []protocol.SkillHint {
	skills := m.collect(m.pickPages(addresses))
	hints := make([]protocol.SkillHint, len(skills))
	for i, s := range skills {
		hints[i] = protocol.SkillHint{Name: s.Name, Description: s.Description, Path: s.Path}
	}
	return hints
}

func (m *Matcher) pickPages(addresses []string) picks {
	picked := picks{}
	for _, address := range addresses {
		for i := range m.urls.Match(parsePage(address)) {
			picked[i] = struct{}{}
		}
	}
	return picked
}

func (m *Matcher) collect(picked picks) []Skill {
	skills := make([]Skill, 0, len(picked))
	for _, i := range slices.Sorted(maps.Keys(picked)) {
		skills = append(skills, m.skills[i])
	}
	return skills
}

// parsePage returns nil for what is not an address. Browsers keep a stray "%"
// in a path or fragment, where url.Parse refuses it.
func parsePage(address string) *url.URL {
	address, _, _ = strings.Cut(strings.TrimSpace(address), "#")
	address, _, _ = strings.Cut(address, "?")
	page, err := url.Parse(address)
	if err != nil {
		page, _ = url.Parse(strings.ReplaceAll(address, "%", "%25"))
	}
	return page
}
