package service

import (
	"strings"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/collect"
	"github.com/pillion-browser/pillion/protocol"
)

const blockPollPeriod = 500 * time.Millisecond

func userCanClear(err error) bool {
	failure := explain(err)
	return failure != nil && (failure.Code == protocol.BlockedLogin || failure.Code == protocol.BlockedCaptcha)
}

func (c *call) rejoinBlock(key string, asked *access.Pending, job *collect.Job) (browser.Tab, error) {
	tab, err := c.hub.Tab(asked.Tab, c.owner)
	if err != nil {
		asked.Withdraw()
		return tab, err
	}
	c.address(tab)
	return tab, c.clearBlock(key, job, tab, browser.State{State: asked.Text, URL: "https://" + asked.Site}.Blocked(tab.Number))
}

// clearBlock has the user clear a block, and leaves the tab ready for the job to run again.
func (c *call) clearBlock(key string, job *collect.Job, tab browser.Tab, blocked *protocol.Error) error {
	if err := c.awaitUnblocking(key, tab, blocked); err != nil || !job.Opened {
		return err
	}
	// A sign-in often ends on the site's home page.
	_, err := tab.Go(c.ctx, browser.Guard{}, job.Route)
	return err
}

// awaitUnblocking asks the user to clear a block, and returns nil once they say so or the page does.
// Pillion never solves a captcha itself.
func (c *call) awaitUnblocking(key string, tab browser.Tab, blocked *protocol.Error) error {
	pending, err := c.questions.Put(key, access.Question{
		Kind: "block", Agent: c.caller.name(), Browser: tab.Browser.ID, Tab: tab.Number, Site: c.entry().Site,
		Text: strings.TrimPrefix(string(blocked.Code), "blocked_"), Options: []string{"done", "cancel"},
	})
	if err != nil {
		return err
	}
	waiting, cancel := c.waitForUser()
	defer cancel()
	for {
		state, err := tab.State(waiting, browser.Guard{})
		if gone := explain(err); gone != nil && gone.Code == protocol.TabClosed {
			pending.Withdraw()
			return err
		}
		if err == nil && state.State == "ok" && pending.Seen.Load() {
			pending.Withdraw()
			return nil
		}
		// A block that only the pack can see has no other end than the user's word.
		if err == nil && state.State != "ok" {
			pending.Seen.Store(true)
		}
		select {
		case <-pending.Settled():
			if answer, _ := pending.Wait(c.ctx); answer != "done" {
				return blocked
			}
			return nil
		case <-waiting.Done():
			return protocol.Errorf(protocol.UserNeeded, "%s The user has been asked to clear it in tab %d.", blocked.Message, tab.Number).
				WithHint("Make the same call again to go on waiting.")
		case <-time.After(blockPollPeriod):
		}
	}
}
