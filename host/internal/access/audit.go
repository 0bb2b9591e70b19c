package access

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"gopkg.in/natefinch/lumberjack.v2"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/protocol"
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

type auditLine struct {
	Format int `json:"format"`
	Entry
}

// maxUnwrittenBytes holds some 40,000 calls.
const maxUnwrittenBytes = 5 << 20

// An Audit appends entries to the audit log. It is safe for concurrent use.
type Audit struct {
	mu   sync.Mutex
	file *lumberjack.Logger
	// unwritten is what the disk has not taken yet. It goes before the next entry.
	unwritten bytes.Buffer
	lost      int
	problem   error
}

// OpenAudit returns the home folder's audit log.
func OpenAudit(dir home.Dir) *Audit {
	a := &Audit{file: &lumberjack.Logger{Filename: dir.Path("logs", "audit.log"), MaxSize: 10, MaxBackups: 10}}
	if endsMidLine(a.file.Filename) {
		a.unwritten.WriteByte('\n')
	}
	return a
}

func endsMidLine(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	last := []byte{'\n'}
	if _, err := file.Seek(-1, io.SeekEnd); err == nil {
		_, _ = file.Read(last)
	}
	return last[0] != '\n'
}

// Record appends one line, or holds it until the disk has room. It returns the error that begins an outage.
func (a *Audit) Record(entry Entry) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.unwritten.Len() > maxUnwrittenBytes && a.flush() != nil {
		a.lost++
		return nil
	}
	err := json.NewEncoder(&a.unwritten).Encode(auditLine{1, entry})
	if known := a.problem != nil; a.flush() != nil && !known {
		return a.problem
	}
	return err
}

func (a *Audit) flush() error {
	a.problem = nil
	if _, err := a.unwritten.WriteTo(a.file); err != nil {
		a.problem = protocol.Errorf(protocol.StorageFailed, "The audit log is behind: %v.", err).
			WithHint("Free some disk space before the service stops, and it catches up.")
	}
	return a.problem
}

// Problem catches up if it can, and returns why the log is not whole, or nil.
func (a *Audit) Problem() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.flush() == nil && a.lost > 0 {
		return protocol.Errorf(protocol.StorageFailed, "The audit log lacks %d calls that were made while the disk was full.", a.lost)
	}
	return a.problem
}

// Close closes the log's file.
func (a *Audit) Close() error { return errors.Join(a.Problem(), a.file.Close()) }

// ReadAudit passes every entry to visit, oldest first, and counts the lines that are not entries.
func ReadAudit(dir home.Dir, visit func(Entry)) (unreadable int, err error) {
	files, err := os.ReadDir(dir.Path("logs"))
	if errors.Is(err, os.ErrNotExist) {
		return 0, nil
	}
	// Rotated files are named audit-TIME.log, so they sort by age and before audit.log.
	for _, file := range files {
		if isAudit, _ := filepath.Match("audit*.log", file.Name()); !isAudit {
			continue
		}
		data, err := os.ReadFile(dir.Path("logs", file.Name()))
		if err != nil {
			return unreadable, err
		}
		for text := range bytes.Lines(data) {
			var line auditLine
			if json.Unmarshal(text, &line) != nil || line.Format != 1 {
				unreadable++
				continue
			}
			visit(line.Entry)
		}
	}
	return unreadable, err
}
