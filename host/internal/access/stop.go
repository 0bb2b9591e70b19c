package access

import (
	"sync"
	"sync/atomic"

	"github.com/pillion-browser/pillion/host/internal/home"
)

// A Stop is the switch that halts all agents. It holds across restarts.
type Stop struct {
	path    string
	saving  sync.Mutex
	pressed atomic.Bool
}

type stopFile struct {
	Format  int  `json:"format"`
	Stopped bool `json:"stopped"`
}

// OpenStop reads the switch. One that cannot be read counts as pressed.
func OpenStop(dir home.Dir) *Stop {
	s := &Stop{path: dir.Path("stop.json")}
	var stored stopFile
	s.pressed.Store(home.ReadStore(s.path, 1, &stored) != nil || stored.Stopped)
	return s
}

// Pressed reports whether agents are stopped.
func (s *Stop) Pressed() bool { return s.pressed.Load() }

// Set presses or releases the switch. Pressing takes effect even if it cannot be saved.
func (s *Stop) Set(pressed bool) error {
	s.saving.Lock()
	defer s.saving.Unlock()
	if pressed {
		s.pressed.Store(true)
	}
	if err := home.ReadStore(s.path, 1, &stopFile{}); err != nil {
		return unreadable("Agents stay stopped", err)
	}
	if err := home.WriteJSON(s.path, stopFile{1, pressed}); err != nil {
		return notSaved(err)
	}
	s.pressed.Store(pressed)
	return nil
}
