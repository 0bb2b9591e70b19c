package service

import (
	"strings"

	"github.com/pillion-browser/pillion/host/internal/author"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/collect"
	"github.com/pillion-browser/pillion/host/internal/pack"
)

// warningFor joins what a run's caller should know about rows that did arrive.
func warningFor(tool pack.Tool, outcome collect.Outcome) string {
	var warnings []string
	if outcome.Extent != nil {
		warnings = append(warnings, outcome.Extent.Warning)
	}
	if outcome.Table != nil {
		warnings = append(warnings, author.Drift(tool, outcome.Table.Rung))
	}
	return strings.TrimSpace(strings.Join(warnings, " "))
}

// withReport saves a report of a failure that the pack may be to blame for, and names it in the error.
func (c *call) withReport(tool pack.Tool, tab browser.Tab, err error) error {
	failure := explain(err)
	if failure == nil || !author.Mendable(failure.Code) {
		return err
	}
	var page author.Structure
	// If the page has gone, the rungs' findings are still worth keeping.
	_ = tab.Call(c.ctx, "authoring.structure", browser.Guard{}, nil, &page)
	path, saveErr := author.SaveReport(c.home, tool, failure, page, func(text string) string { return c.redactor.Text(text, c.sites()...) })
	if saveErr != nil {
		c.log.Warn("failure report not saved", "tool", tool.FullName(), "error", saveErr)
		return err
	}
	reported := failure.WithHint("%s The pack skill-author says how to mend it from the report %s", failure.Hint, path)
	reported.Report = path
	return reported
}
