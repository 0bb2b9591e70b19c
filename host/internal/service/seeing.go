package service

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/markdown"
	"github.com/pillion-browser/pillion/protocol"
)

const (
	defaultReadBytes = 20_000
	// A snapshot hands out at most one new ref for this many of its bytes, and at most maxNewRefs.
	bytesPerRef = 8
	maxNewRefs  = 20_000
)

func seeingMethods() []*method {
	return []*method{
		declare("page.snapshot", `Outlines the page's text and controls. A control reads: button "Save" [e12], where e12 is its ref.`, pageSnapshot).needs(access.Read),
		declare("page.text", "Returns the page's main content as Markdown.", pageText).needs(access.Read),
		declare("page.screenshot", "Saves a picture of the viewport, the full page or one element.", pageScreenshot).needs(access.Read),
	}
}

// inParts holds the parameters of a read whose result may be too long for one call.
type inParts struct {
	MaxBytes int `json:"max_bytes,omitempty" jsonschema:"Size limit; 20000 by default."`
	Offset   int `json:"offset,omitempty" jsonschema:"An earlier result's next_offset, to read on."`
}

func (p inParts) limit() (int, error) {
	if p.MaxBytes < 0 || p.Offset < 0 {
		return 0, protocol.Errorf(protocol.InvalidArgument, "Neither max_bytes nor offset can be negative.").
			WithHint("Leave them out to read from the start, up to %d bytes.", defaultReadBytes)
	}
	return cmp.Or(p.MaxBytes, defaultReadBytes), nil
}

type snapshotParams struct {
	onTab
	inParts
	Scope       string `json:"scope,omitempty" jsonschema:"A ref or CSS selector: only that part."`
	Interactive bool   `json:"interactive,omitempty" jsonschema:"Controls only."`
	Diff        bool   `json:"diff,omitempty" jsonschema:"Only what changed since the last snapshot."`
}

type snapshotResult struct {
	Snapshot   string `json:"snapshot"`
	NextOffset int    `json:"next_offset,omitempty"`
}

func pageSnapshot(c *call, p snapshotParams) (snapshotResult, error) {
	limit, err := p.limit()
	if err != nil {
		return snapshotResult{}, err
	}
	tab, guard, err := c.target(p.onTab)
	if err != nil {
		return snapshotResult{}, err
	}
	count := min(limit/bytesPerRef+1, maxNewRefs)
	first := c.refs.Take(count)
	request := struct {
		inParts
		Target      onElement `json:"target,omitzero"`
		Interactive bool      `json:"interactive"`
		Diff        bool      `json:"diff"`
		Reader      []string  `json:"reader"`
		FirstRef    int       `json:"first_ref"`
		RefCount    int       `json:"ref_count"`
	}{inParts{limit, p.Offset}, refOrSelector(p.Scope), p.Interactive, p.Diff, []string{c.owner.Agent, c.owner.Workspace}, first, count}
	var reply struct {
		snapshotResult
		RefsUsed int `json:"refs_used"`
	}
	err = tab.Call(c.ctx, "page.snapshot", guard, request, &reply)
	if err == nil || usedNoRefs(err) {
		c.refs.GiveBack(first+reply.RefsUsed, first+count)
	}
	return reply.snapshotResult, err
}

// usedNoRefs tells a refusal from a failure midway, after which nobody knows which refs the page holds.
func usedNoRefs(err error) bool {
	return slices.Contains([]protocol.Code{
		protocol.InvalidArgument, protocol.InvalidSelector, protocol.StaleRef, protocol.ElementNotFound,
		protocol.ElementAmbiguous, protocol.DomainMismatch, protocol.UnsupportedPage, protocol.AccessDenied,
	}, explain(err).Code)
}

func refOrSelector(scope string) onElement {
	ref := strings.Trim(scope, "[] ")
	if number, found := strings.CutPrefix(ref, "e"); found && number != "" && strings.Trim(number, "0123456789") == "" {
		return onElement{Ref: ref}
	}
	return onElement{Selector: scope}
}

type textParams struct {
	onTab
	inParts
	Selector string `json:"selector,omitempty" jsonschema:"A CSS selector or ref: all of that part. Use body for everything."`
}

type textResult struct {
	Text       string `json:"text"`
	NextOffset int    `json:"next_offset,omitempty"`
}

func pageText(c *call, p textParams) (textResult, error) {
	limit, err := p.limit()
	if err != nil {
		return textResult{}, err
	}
	request := struct {
		Target onElement `json:"target,omitzero"`
	}{refOrSelector(p.Selector)}
	var drawn struct {
		HTML string `json:"html"`
	}
	if err := c.onPage(p.onTab, "page.markup", request, &drawn); err != nil {
		return textResult{}, err
	}
	convert := markdown.Main
	if p.Selector != "" {
		convert = markdown.Whole
	}
	text, err := convert(drawn.HTML)
	if err != nil {
		return textResult{}, protocol.Errorf(protocol.UnsupportedPage, "The page cannot be turned into Markdown: %v.", err).
			WithHint("Read a part of it with selector, or use page.snapshot.")
	}
	if p.Offset > len(text) || p.Offset < len(text) && !utf8.RuneStart(text[p.Offset]) {
		return textResult{}, protocol.Errorf(protocol.InvalidArgument, "The offset %d does not fit the text, which has %d bytes.", p.Offset, len(text)).
			WithHint("Use the next_offset of the last result. If the page has changed, start again with no offset.")
	}
	result := textResult{Text: markdown.FirstPart(text[p.Offset:], limit)}
	if end := p.Offset + len(result.Text); end < len(text) {
		result.NextOffset = end
	}
	return result, nil
}
