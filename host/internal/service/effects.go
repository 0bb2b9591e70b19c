package service

import (
	"errors"
	"slices"
	"strings"

	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/protocol"
)

// effects holds only what an action was seen to do.
type effects struct {
	Navigation *struct {
		URL     string `json:"url"`
		Pending bool   `json:"pending,omitempty"`
		Error   string `json:"error,omitempty"`
	} `json:"navigation,omitempty"`
	NewTab *struct {
		// ID is the browser's own, which Tab replaces before an agent sees it.
		ID  int    `json:"id,omitempty"`
		Tab int    `json:"tab"`
		URL string `json:"url"`
	} `json:"new_tab,omitempty"`
	Dialog *struct {
		Type   string `json:"type"`
		Text   string `json:"text"`
		Answer string `json:"answer,omitempty"`
		Open   bool   `json:"open,omitempty"`
	} `json:"dialog,omitempty"`
	Download *struct {
		URL string `json:"url"`
	} `json:"download,omitempty"`
	Changed []string `json:"changed,omitempty"`
	Request bool     `json:"request,omitempty"`
	None    bool     `json:"none,omitempty"`
}

// acted is the result of every action.
type acted struct {
	Effects effects `json:"effects"`
	// State is that of the page that the action led to.
	*browser.State
	// Value is what a filled field holds, if the page reformatted the text.
	Value  *string `json:"value,omitempty"`
	Scroll *struct {
		X          int  `json:"x"`
		Y          int  `json:"y"`
		MaxX       int  `json:"max_x"`
		MaxY       int  `json:"max_y"`
		AtBottom   bool `json:"at_bottom"`
		LoadedMore bool `json:"loaded_more"`
	} `json:"scroll,omitempty"`
	Hint string `json:"hint,omitempty"`
}

// act runs one of the extension's actions.
func (c *call) act(p onTab, method string, params any) (acted, error) {
	tab, guard, err := c.target(p)
	if err != nil {
		return acted{}, err
	}
	var reply struct {
		acted
		Page *browser.State `json:"page"`
	}
	if err := tab.Call(c.ctx, method, guard, params, &reply); err != nil {
		return acted{}, unconfirmed(err)
	}
	reply.State = reply.Page
	if opened := reply.Effects.NewTab; opened != nil {
		opened.Tab, opened.ID = c.hub.NumberOf(tab.Browser, opened.ID), 0
		if opened.Tab == 0 {
			reply.Effects.NewTab = nil
		}
	}
	return reply.acted, nil
}

// unconfirmed turns the loss of an action's reply into outcome_unknown, so that nobody takes it for a safe retry.
func unconfirmed(err error) error {
	failure, answered := errors.AsType[*protocol.Error](err)
	if answered && failure.Code != protocol.NoBrowser {
		return err
	}
	cause := "the call ended"
	if answered {
		cause = "the browser disconnected"
	}
	return protocol.Errorf(protocol.OutcomeUnknown, "The action was sent, but %s before it was confirmed.", cause).
		WithHint("It may have happened. Look at the page before you repeat it.")
}

// oneOf checks an optional parameter that has a fixed set of values.
func oneOf(name, value string, allowed ...string) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return protocol.Errorf(protocol.InvalidArgument, "The parameter %s cannot be %q.", name, value).
		WithHint("Give one of: %s.", strings.Join(allowed, ", "))
}
