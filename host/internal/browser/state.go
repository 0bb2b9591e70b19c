package browser

import (
	"context"
	"net/url"

	"github.com/pillion-browser/pillion/protocol"
)

// A State says whether a page shows its content or something in its place.
type State struct {
	// State is "ok", "login", "captcha" or "denied".
	State    string   `json:"state"`
	Evidence []string `json:"evidence,omitempty"`
	URL      string   `json:"url"`
	// Status is the page's HTTP status, where it is known.
	Status int `json:"status,omitempty"`
}

// State waits for the tab's page to arrive and classifies it.
func (t Tab) State(ctx context.Context, guard Guard) (State, error) {
	var state State
	err := t.Call(ctx, "page.state", guard, nil, &state)
	return state, err
}

// Go loads address in the tab and classifies the page that arrives.
func (t Tab) Go(ctx context.Context, guard Guard, address string) (State, error) {
	var state State
	err := t.Call(ctx, "page.goto", guard, map[string]string{"url": address}, &state)
	return state, err
}

// Blocked returns the error for a blocked page in the given tab, or nil.
func (s State) Blocked(tab int) *protocol.Error {
	host := s.URL
	if parsed, err := url.Parse(s.URL); err == nil {
		host = parsed.Hostname()
	}
	var blocked *protocol.Error
	switch s.State {
	case "login":
		blocked = protocol.Errorf(protocol.BlockedLogin, "%s wants a sign-in.", host).
			WithHint("Call credentials.login on tab %d, then run the tool again.", tab)
	case "captcha":
		blocked = protocol.Errorf(protocol.BlockedCaptcha, "%s shows a captcha or a check for robots.", host).
			WithHint("Ask the user to solve it in tab %d, then run the tool again.", tab)
	case "denied":
		blocked = protocol.Errorf(protocol.BlockedDenied, "%s refuses this browser, or limits its rate.", host).
			WithHint("Do not retry at once. Tab %d shows what the site said; tell the user.", tab)
	default:
		return nil
	}
	blocked.Evidence = s.Evidence
	return blocked
}
