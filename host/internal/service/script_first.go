package service

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pillion-browser/pillion/host/internal/pack"
	"github.com/pillion-browser/pillion/host/internal/urlpattern"
	"github.com/pillion-browser/pillion/protocol"
)

var genericReads = []string{"page.text", "page.snapshot", "page.eval", "page.extract"}

// holdBack enforces "script first, then stop": a generic read waits for the
// tool that was written for the page, and is needless once that has served.
func (c *call) holdBack(address string) error {
	if c.reason != "" || c.caller == Owner || !slices.Contains(genericReads, c.method.name) {
		return nil
	}
	tools, binding := c.coveringTools(address)
	var untried []string
	for _, tool := range tools {
		id, ran := c.task.runs[tool]
		switch {
		case id != "" && binding:
			return protocol.Errorf(protocol.ArtifactReady, "%s has already collected this page, as the artifact %s.", tool, id).
				WithHint("Use it with artifacts.get or artifacts.export. To read the page anyway, give a reason.")
		case id != "":
			c.hint = fmt.Sprintf("%s has already collected this page, as the artifact %s.", tool, id)
			return nil
		case !ran:
			untried = append(untried, tool)
		}
	}
	if len(untried) == 0 || len(untried) < len(tools) {
		return nil
	}
	names := strings.Join(untried, " or ")
	if !binding {
		c.hint = fmt.Sprintf("skills.run with the tool %s collects this page as a table.", names)
		return nil
	}
	return protocol.Errorf(protocol.ScriptFirst, "%s collects this page.", names).
		WithHint("Run it with skills.run first. To read the page for something else, give a reason.")
}

// coveringTools names the collection tools for a page, and says whether they
// hold this call back or only earn it a hint.
func (c *call) coveringTools(address string) (names []string, binding bool) {
	page, err := url.Parse(address)
	if err != nil {
		return nil, false
	}
	var hinted []string
	for _, hint := range c.packs.Matcher().Hints([]string{address}) {
		hinted = append(hinted, hint.Name)
	}
	among := func(packs []string, routeOnly bool) (names []string) {
		for _, name := range packs {
			for _, tool := range c.packs.Tools(name) {
				wholeSite := !routeOnly && tool.URL == "" &&
					(slices.Contains(hinted, name) || matches(tool.ExpectedDomain, page))
				if tool.Role == pack.RoleCollection && (wholeSite || onRoute(tool, address)) {
					names = append(names, tool.FullName())
				}
			}
		}
		return names
	}
	if names = among(c.task.packs, false); len(names) > 0 {
		return names, true
	}
	return among(hinted, true), c.task.id == "" && c.method.name == "page.text"
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^}]*\}`) })

func onRoute(tool pack.Tool, address string) bool {
	page, err := url.Parse(address)
	if err != nil {
		return false
	}
	route, err := url.Parse(placeholder().ReplaceAllString(tool.URL, "*"))
	if err != nil || route.Host == "" {
		return false
	}
	if strings.Trim(route.Path, "/") == "" {
		return strings.Trim(page.Path, "/") == "" && matches(route.Host, page)
	}
	return matches(route.Host+route.Path, page)
}

func matches(pattern string, page *url.URL) bool {
	parsed, err := urlpattern.Parse(pattern)
	return err == nil && parsed.Match(page)
}
