package collect

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"

	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/protocol"
)

// An Extraction finds a page's main data with no pack.
type Extraction struct {
	Tab      browser.Tab   `json:"-"`
	Guard    browser.Guard `json:"-"`
	Selector string        `json:"selector,omitempty"`
	Index    int           `json:"index"`
	// MaxRows, unless zero, lets it follow the list beyond what the page shows now.
	MaxRows int  `json:"max_rows"`
	Recipe  bool `json:"recipe"`
	// Progress is told the count of rows as it grows.
	Progress func(rows int) `json:"-"`
}

// A Candidate is a table or list that could be the page's data.
type Candidate struct {
	Index   int       `json:"index"`
	Rung    string    `json:"rung"`
	Rows    int       `json:"rows"`
	Columns []string  `json:"columns"`
	Caption string    `json:"caption,omitempty"`
	Sample  []*string `json:"sample"`
}

// A Recipe is the argument with which pillion.records finds the same rows again.
type Recipe struct {
	Columns  []string        `json:"columns"`
	Selector string          `json:"selector,omitempty"`
	Like     json.RawMessage `json:"like"`
}

// Extracted is what an [Extraction] found.
type Extracted struct {
	Table      protocol.Artifact
	Candidates []Candidate
	// Units holds the currency or percent sign that a column's numbers had.
	Units  map[string]string
	Recipe *Recipe
	Extent
}

type finding struct {
	sheet
	ending
	URL        string            `json:"url"`
	Title      string            `json:"title"`
	Rung       string            `json:"rung"`
	More       bool              `json:"more"`
	Units      map[string]string `json:"units"`
	Like       json.RawMessage   `json:"like"`
	Candidates []Candidate       `json:"candidates"`
	// Frame is the child frame that holds the list, or zero.
	Frame int `json:"frame"`
	// UnreadFrame is the host of a frame that may hold the list, and could not be read.
	UnreadFrame string `json:"unread_frame"`
}

// Run checks the page for a block, finds its data, and follows it up to MaxRows.
func (e Extraction) Run(ctx context.Context) (Extracted, error) {
	found, err := e.find(ctx)
	if err != nil {
		return Extracted{}, err
	}
	result := Extracted{Candidates: found.Candidates, Units: found.Units, Extent: found.extent(1, found.Total)}
	result.More = found.More
	if e.Recipe && found.Frame != 0 {
		return Extracted{}, protocol.Errorf(protocol.UnsupportedPage, "The list is in a frame, where a pack cannot read it.").
			WithHint("Open the frame's own address, and use that.")
	}
	if e.Recipe {
		result.Recipe = &Recipe{Columns: found.Columns, Selector: e.Selector, Like: found.Like}
	}
	table := found.sheet
	if e.MaxRows > 0 {
		p := paging{tab: e.Tab, guard: onSiteOf(found.URL), maxRows: e.MaxRows, progress: e.Progress}
		table, result.Extent = p.follow(ctx, table, map[string]any{"selector": e.Selector, "like": found.Like, "frame": found.Frame})
	}
	result.Table = protocol.Artifact{
		Tool: "page.extract", Rung: found.Rung, Source: found.URL,
		SheetName: cmp.Or(found.Title, onSiteOf(found.URL).ExpectedDomain), Columns: table.Columns, Rows: table.Rows,
		Partial: !result.Complete,
	}
	return result, nil
}

func (e Extraction) find(ctx context.Context) (found finding, err error) {
	// A page may pass through a redirect or two of its own before it shows anything.
	for range 3 {
		if _, err := e.unblockedState(ctx); err != nil {
			return found, err
		}
		err = e.Tab.Call(ctx, "extract.find", e.Guard, e, &found)
		if failure, ok := errors.AsType[*protocol.Error](err); !ok || failure.Code != protocol.PageNavigated {
			break
		}
	}
	if err != nil {
		return found, err
	}
	// A block may have come up while the page was awaited.
	state, err := e.unblockedState(ctx)
	switch {
	case err != nil:
		return found, err
	case len(found.Candidates) > 0:
		return found, nil
	case found.UnreadFrame != "":
		return found, protocol.Errorf(protocol.UnsupportedPage, "Pillion found no table or list on %s, and could not read its frame from %s.", found.URL, found.UnreadFrame).
			WithHint("If the list is in that frame, open its site with tabs.open to have the user asked, and try again.")
	case state.Status >= 400:
		return found, protocol.Errorf(protocol.UnsupportedPage, "%s answered with HTTP status %d, and holds no table or list.", found.URL, state.Status).
			WithHint("Check the address.")
	}
	return found, withRungs(protocol.Errorf(protocol.UnsupportedPage, "Pillion found no table or list on %s.", found.URL).
		WithHint("The page is not blocked. Read it with page.text, or name the list with selector."), []protocol.Rung{
		{Rung: "state", Outcome: "nothing", Detail: "no embedded list that the page also shows"},
		{Rung: "dom", Outcome: "nothing", Detail: "no table, grid or repeated records outside the navigation"},
		{Rung: "text", Outcome: "nothing", Detail: "no three lines in a row that split into the same columns"},
	})
}

func (e Extraction) unblockedState(ctx context.Context) (browser.State, error) {
	state, err := e.Tab.State(ctx, e.Guard)
	if blocked := state.Blocked(e.Tab.Number); err == nil && blocked != nil {
		return state, blocked
	}
	return state, err
}

// onSiteOf keeps paging on the site where it began.
func onSiteOf(address string) browser.Guard {
	parsed, err := url.Parse(address)
	if err != nil {
		return browser.Guard{}
	}
	return browser.Guard{ExpectedDomain: parsed.Hostname()}
}
