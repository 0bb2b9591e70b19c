package service

import (
	"bytes"

	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/protocol"
)

func watchTabs(c *call, _ common) (nothing, error) {
	c.listsAllPages = true
	c.watching.Do(func() {
		// Taken before the result is made, so that no change falls between the two.
		changed := c.hub.Changed()
		go c.pushTabs(c.owner, changed)
	})
	return nothing{}, nil
}

// pushTabs tells a connection what it may see of the tabs, whenever they or its grants change. Stop silences it.
func (s *Session) pushTabs(owner browser.Owner, changed <-chan struct{}) {
	var last []byte
	for {
		select {
		case <-changed:
		case <-s.lifetime.Done():
			return
		}
		changed = s.hub.Changed()
		if s.stop.Pressed() && s.caller != Owner {
			continue
		}
		view := &call{Session: s, owner: owner, task: task{key: s.tasks.liveKey(owner)}, listsAllPages: true}
		tabs := s.hub.Tabs()
		now, err := protocol.Marshal(map[string]any{"pages": view.pages(tabs), "skills": view.hints(tabs)})
		if err == nil && !bytes.Equal(now, last) {
			s.notify("tabs.changed", now)
			last = now
		}
	}
}
