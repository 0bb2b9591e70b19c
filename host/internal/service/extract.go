package service

import (
	"cmp"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/collect"
	"github.com/pillion-browser/pillion/protocol"
)

// pagingTimeout is the default deadline of a call that follows a list from page to page.
const pagingTimeout = 10 * time.Minute

func extractMethods() []*method {
	return []*method{
		declare("page.extract", "Stores the page's main table or repeated list as an artifact, with no pack.", extractPage).
			needs(access.Read),
	}
}

type extractParams struct {
	onTab
	Selector string `json:"selector,omitempty" jsonschema:"CSS: where to look."`
	Index    int    `json:"index,omitempty" jsonschema:"Which of the candidates, from 0."`
	MaxRows  int    `json:"max_rows,omitempty" jsonschema:"Follow next pages and scrolling up to this many rows."`
	Recipe   bool   `json:"recipe,omitempty" jsonschema:"Also describe the list for a pack."`
}

func (p extractParams) shared() common { return p.allowingPaging(p.MaxRows > 0) }

func (p runParams) shared() common { return p.allowingPaging(p.Args["max_rows"] != nil) }

func (c common) allowingPaging(pages bool) common {
	if pages {
		c.TimeoutMS = cmp.Or(c.TimeoutMS, int(pagingTimeout.Milliseconds()))
	}
	return c
}

type extractResult struct {
	Artifact   *protocol.Artifact  `json:"artifact,omitempty"`
	Candidates []collect.Candidate `json:"candidates,omitempty"`
	Units      map[string]string   `json:"units,omitempty"`
	Recipe     *collect.Recipe     `json:"recipe,omitempty"`
	*collect.Extent
}

func extractPage(c *call, p extractParams) (extractResult, error) {
	if p.Index < 0 {
		return extractResult{}, protocol.Errorf(protocol.InvalidArgument, "index counts from 0, so it cannot be %d.", p.Index).
			WithHint("Leave it out to see the candidates.")
	}
	if p.MaxRows < 0 || p.MaxRows > protocol.MaxRows {
		return extractResult{}, protocol.Errorf(protocol.InvalidArgument, "max_rows must be between 1 and %d.", protocol.MaxRows).
			WithHint("Leave it out to read only the page as it is.")
	}
	tab, guard, err := c.target(p.onTab)
	if err != nil {
		return extractResult{}, err
	}
	found, err := collect.Extraction{
		Tab: tab, Guard: guard, Selector: p.Selector, Index: p.Index, MaxRows: p.MaxRows, Recipe: p.Recipe, Progress: c.progress,
	}.Run(c.ctx)
	if err != nil {
		return extractResult{}, err
	}
	stored, err := c.saveTable(found.Table)
	if err != nil {
		return extractResult{}, err
	}
	return extractResult{firstRows(stored), found.Candidates, found.Units, found.Recipe, &found.Extent}, nil
}
