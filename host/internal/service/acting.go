package service

import (
	"cmp"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/protocol"
)

func actingMethods() []*method {
	return []*method{
		declare("page.click", "Clicks an element and reports the effects.", clickElement).needs(access.Act),
		declare("page.fill", "Replaces the text of a field or an editor.", fillField).needs(access.Act),
		declare("page.select", "Chooses options of a native list.", selectOptions).needs(access.Act),
		declare("page.press", "Presses a key on an element, or on the focused one.", pressKey).needs(access.Act),
		declare("page.hover", "Moves the pointer over an element.", hoverElement).needs(access.Act),
		declare("page.scroll", "Scrolls an element into view, or the page or a container in a direction.", scrollPage).needs(access.Read),
		declare("page.dialog", "Answers the open dialog.", answerDialog).needs(access.Act),
	}
}

// onDialog holds the parameter of every method that may open a dialog.
type onDialog struct {
	Dialog string `json:"dialog,omitempty" jsonschema:"accept or dismiss a dialog that opens; by default it stays open."`
}

func (d onDialog) check() error { return oneOf("dialog", d.Dialog, "accept", "dismiss") }

// byScript lets an action that has no trusted form take the parameter that the others do.
type byScript struct {
	Trusted bool `json:"trusted,omitempty" jsonschema:"Makes no difference here."`
}

type inputParams struct {
	onTab
	onElement
	onDialog
	Trusted bool `json:"trusted,omitempty" jsonschema:"Real input, for pages that ignore the default."`
}

func (c *call) input(p onTab, dialog onDialog, method string, params any) (acted, error) {
	if err := dialog.check(); err != nil {
		return acted{}, err
	}
	return c.act(p, method, params)
}

func clickElement(c *call, p inputParams) (acted, error) {
	return c.input(p.onTab, p.onDialog, "page.click", p)
}

func hoverElement(c *call, p inputParams) (acted, error) {
	return c.input(p.onTab, p.onDialog, "page.hover", p)
}

type fillParams struct {
	inputParams
	onSecret
	Text string `json:"text" jsonschema:"The new text; empty clears the field."`
}

func fillField(c *call, p fillParams) (acted, error) {
	if err := c.admitSupplied(p.onTab, p.onSecret, p.Text); err != nil {
		return acted{}, err
	}
	return c.input(p.onTab, p.onDialog, "page.fill", p)
}

type selectParams struct {
	onTab
	onElement
	onDialog
	byScript
	Text   *string  `json:"text,omitempty" jsonschema:"An option's label or value."`
	Values []string `json:"values,omitzero" jsonschema:"Several, instead of text."`
}

func selectOptions(c *call, p selectParams) (acted, error) {
	if (p.Text == nil) == (p.Values == nil) {
		return acted{}, protocol.Errorf(protocol.InvalidArgument, "page.select takes either text or values.").
			WithHint("Give an option's label or value as text, or several as values.")
	}
	if p.Text != nil {
		p.Values = []string{*p.Text}
	}
	p.Trusted = false
	return c.input(p.onTab, p.onDialog, "page.select", p)
}

type pressParams struct {
	inputParams
	onSecret
	Text string `json:"text,omitempty" jsonschema:"A key or chord, such as Enter or Control+A."`
	Key  string `json:"key,omitempty" jsonschema:"The same as text."`
}

func pressKey(c *call, p pressParams) (acted, error) {
	if p.Text = cmp.Or(p.Text, p.Key); p.Text == "" {
		return acted{}, protocol.Errorf(protocol.InvalidArgument, "The call does not say which key to press.").
			WithHint("Set text to a key or chord, such as Enter or Control+A.")
	}
	if err := c.admitSupplied(p.onTab, p.onSecret, ""); err != nil {
		return acted{}, err
	}
	return c.input(p.onTab, p.onDialog, "page.press", p)
}

type scrollParams struct {
	onTab
	onElement
	onDialog
	byScript
	Direction string `json:"direction,omitempty" jsonschema:"down, up, left, right, top or bottom."`
	Amount    int    `json:"amount,omitempty" jsonschema:"Pixels; by default a screenful."`
}

func scrollPage(c *call, p scrollParams) (acted, error) {
	if err := oneOf("direction", p.Direction, "down", "up", "left", "right", "top", "bottom"); err != nil {
		return acted{}, err
	}
	p.Trusted = false
	return c.input(p.onTab, p.onDialog, "page.scroll", p)
}

type dialogParams struct {
	onTab
	Accept bool    `json:"accept" jsonschema:"True for OK or Leave, false for Cancel."`
	Text   *string `json:"text,omitempty" jsonschema:"The answer to a prompt."`
}

func answerDialog(c *call, p dialogParams) (acted, error) {
	return c.act(p.onTab, "page.dialog", p)
}
