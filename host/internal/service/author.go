package service

import (
	"path/filepath"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/author"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/collect"
	"github.com/pillion-browser/pillion/host/skill"
	"github.com/pillion-browser/pillion/protocol"
)

func authorMethods() []*method {
	return []*method{
		declare("skills.learn", "Turns a page's table or list into one of the user's packs, with a test on the saved page.", learnPack).
			forOwner().audited().needs(access.Read).lasting(time.Minute),
	}
}

type learnParams struct {
	onTab
	Name    string `json:"name" jsonschema:"The new pack's name."`
	URL     string `json:"url,omitempty" jsonschema:"The page to open, instead of tab."`
	Browser string `json:"browser,omitempty" jsonschema:"Which browser, when several are connected."`
	Index   int    `json:"index,omitempty" jsonschema:"Which of page.extract's candidates, from 0."`
	Force   bool   `json:"force,omitempty" jsonschema:"Replace the user's pack of this name."`
}

type learnResult struct {
	Name string `json:"name"`
	// Path is the pack's SKILL.md.
	Path       string              `json:"path"`
	Tool       string              `json:"tool"`
	Rung       string              `json:"rung"`
	Columns    []string            `json:"columns"`
	RowCount   int                 `json:"row_count"`
	Candidates []collect.Candidate `json:"candidates"`
}

func learnPack(c *call, p learnParams) (learnResult, error) {
	if err := author.CheckFree(c.home, c.packs, p.Name, p.Force); err != nil {
		return learnResult{}, err
	}
	if p.Index < 0 {
		return learnResult{}, protocol.Errorf(protocol.InvalidArgument, "index counts from 0, so it cannot be %d.", p.Index).
			WithHint("Leave it out to take the page's main list.")
	}
	tab, guard, err := c.pageToLearn(p)
	if err != nil {
		return learnResult{}, err
	}
	found, err := collect.Extraction{Tab: tab, Guard: guard, Index: p.Index, Recipe: true}.Run(c.ctx)
	var page author.SavedPage
	if err == nil {
		err = tab.Call(c.ctx, "authoring.save", guard, map[string]any{"rows": found.Table.Rows}, &page)
	}
	if p.Tab == 0 && !userCanClear(err) {
		c.closeQuietly(tab)
	}
	if err != nil {
		return learnResult{}, err
	}
	found.Table.Rows = page.Rows
	c.redactor.Artifact(&found.Table, c.sites()...)
	page.URL, page.HTML = c.redactor.Text(page.URL, c.sites()...), c.redactor.Text(page.HTML, c.sites()...)
	files, err := author.Learn(p.Name, found, page)
	if err != nil {
		return learnResult{}, err
	}
	folder, err := files.Install(c.home, p.Name, p.Force)
	if err != nil {
		return learnResult{}, err
	}
	return learnResult{
		Name: p.Name, Path: filepath.Join(folder.Dir, skill.FileName), Tool: p.Name + "." + author.LearnedTool,
		Rung: found.Table.Rung, Columns: found.Table.Columns, RowCount: len(page.Rows), Candidates: found.Candidates,
	}, nil
}

func (c *call) pageToLearn(p learnParams) (browser.Tab, browser.Guard, error) {
	if (p.URL == "") == (p.Tab == 0) {
		return browser.Tab{}, browser.Guard{}, protocol.Errorf(protocol.InvalidArgument, "A pack is learned from one page.").
			WithHint("Give either its url or its tab.")
	}
	if p.Tab != 0 {
		return c.target(p.onTab)
	}
	guard, err := guardFor(p.ExpectedDomain)
	if err == nil {
		err = checkAddress(p.URL)
	}
	if err != nil {
		return browser.Tab{}, guard, err
	}
	tab, err := c.open(p.URL, p.Browser)
	return tab, guard, err
}
