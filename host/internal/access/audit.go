package access

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"gopkg.in/natefinch/lumberjack.v2"

	"github.com/pillion-browser/pillion/host/internal/home"
)

// An Entry records one call. It never holds page content, a page's path, or what was typed.
type Entry struct {
	Time   time.Time `json:"time"`
	Agent  string    `json:"agent"`
	Method string    `json:"method"`
	Tool   string    `json:"tool,omitempty"`
	// Site is a host name.
	Site string `json:"site,omitempty"`
	// Outcome is "ok" or an error code. It is empty while the call runs.
	Outcome string `json:"outcome"`
	// Reason is why the agent went past a safeguard, in its own words.
	Reason string `json:"reason,omitempty"`
}

// An Audit appends entries to the audit log. It is safe for concurrent use.
type Audit struct{ file *lumberjack.Logger }

// OpenAudit returns the home folder's audit log.
func OpenAudit(dir home.Dir) *Audit {
	return &Audit{&lumberjack.Logger{Filename: dir.Path("logs", "audit.log"), MaxSize: 10, MaxBackups: 10}}
}

// Record appends one line.
func (a *Audit) Record(entry Entry) error {
	return json.NewEncoder(a.file).Encode(struct {
		Format int `json:"format"`
		Entry
	}{1, entry})
}

// Close closes the log's file.
func (a *Audit) Close() error { return a.file.Close() }

// ReadAudit passes every entry to visit, oldest first, and counts the lines that are not entries.
func ReadAudit(dir home.Dir, visit func(Entry)) (unreadable int, err error) {
	files, err := os.ReadDir(dir.Path("logs"))
	if errors.Is(err, os.ErrNotExist) {
		return 0, nil
	}
	// Rotated files are named audit-TIME.log, so they sort by age and before audit.log.
	for _, entry := range files {
		if isAudit, _ := filepath.Match("audit*.log", entry.Name()); !isAudit {
			continue
		}
		file, err := os.Open(dir.Path("logs", entry.Name()))
		if err != nil {
			return unreadable, err
		}
		lines := bufio.NewScanner(file)
		for lines.Scan() {
			var entry Entry
			if json.Unmarshal(lines.Bytes(), &entry) != nil {
				unreadable++
				continue
			}
			visit(entry)
		}
		if err := errors.Join(lines.Err(), file.Close()); err != nil {
			return unreadable, err
		}
	}
	return unreadable, err
}
