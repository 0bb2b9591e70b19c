package schedule

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/protocol"
)

const (
	storedFormat = 1
	maxHistory   = 500
)

// A record is one schedule's file.
type record struct {
	Format int `json:"format"`
	Schedule
	standing
	// Tables are those of the good runs, and Runs the history, both oldest first.
	Tables []keptTable `json:"tables,omitempty"`
	Runs   []Run       `json:"runs,omitempty"`
}

type keptTable struct {
	ID        string    `json:"id"`
	Collected time.Time `json:"collected"`
}

// A store is a folder with a file for each schedule, so that damage to one harms no other.
type store string

func (s store) path(id string) string { return filepath.Join(string(s), id+".json") }

// load returns the schedules, and what is wrong with each file that it passed over.
func (s store) load() (entries []*entry, problems []string) {
	files, err := os.ReadDir(string(s))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		problems = append(problems, "The schedules cannot be read: "+err.Error()+".")
	}
	for _, file := range files {
		id, isJSON := strings.CutSuffix(file.Name(), ".json")
		if !isJSON || strings.HasPrefix(id, ".") {
			continue
		}
		if e, err := s.read(id); err != nil {
			problems = append(problems, "The schedule "+id+" does not run, because "+err.Error()+". Then restart the service.")
		} else {
			entries = append(entries, e)
		}
	}
	return entries, problems
}

func (s store) read(id string) (e *entry, err error) {
	e = &entry{}
	if err = home.ReadStore(s.path(id), storedFormat, &e.record); err != nil {
		return nil, err
	}
	if e.ID != id || e.Tool == "" || e.URL == "" || e.BrowserID == "" || e.Keep < 0 || e.Failures < 0 || e.Mishaps < 0 {
		return nil, home.Damaged(s.path(id), errors.New("it does not describe that schedule"))
	}
	if e.slots, err = e.timetable(); err != nil {
		return nil, home.Damaged(s.path(id), errors.New("its timetable is not valid"))
	}
	return e, nil
}

func (s store) save(r record) error {
	r.Format = storedFormat
	err := os.MkdirAll(string(s), 0o700)
	if err == nil {
		err = home.WriteJSON(s.path(r.ID), r)
	}
	return s.explain(err)
}

func (s store) remove(id string) error { return s.explain(os.RemoveAll(s.path(id))) }

func (s store) explain(err error) error {
	if err == nil {
		return nil
	}
	return protocol.Errorf(protocol.StorageFailed, "The schedule was not saved: %v.", err).
		WithHint("Check that the disk has room and that %s can be written to.", s)
}

func (r *record) lastRun() *Run {
	if len(r.Runs) == 0 {
		return nil
	}
	return &r.Runs[len(r.Runs)-1]
}

// note adds a run to the history, in place of the entry that said it was running.
func (r *record) note(run Run) {
	if last := r.lastRun(); last != nil && last.Outcome == outcomeRunning {
		*last = run
		return
	}
	r.Runs = append(r.Runs[max(0, len(r.Runs)+1-maxHistory):], run)
}
