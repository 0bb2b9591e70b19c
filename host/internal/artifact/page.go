package artifact

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/protocol"
)

// Page narrows a, which holds all its rows, to at most limit rows from offset
// on. A limit of zero or less takes all the rest. Rows is never nil.
func Page(a protocol.Artifact, offset, limit int) protocol.Artifact {
	a.RowCount = len(a.Rows)
	start, end := window(a.RowCount, offset, limit)
	return withRows(a, a.Rows[start:end:end], end)
}

// GetPage is [Page] of [Store.Get] without reading the whole table. A page
// that follows the one before starts where that one stopped in the file.
func (s *Store) GetPage(viewer, id string, offset, limit int) (protocol.Artifact, error) {
	stored, failure := s.open(viewer, id)
	if failure != nil {
		return protocol.Artifact{}, failure
	}
	defer stored.close()
	start, end := window(stored.RowCount, offset, limit)

	s.mu.Lock()
	from := s.bookmark
	s.mu.Unlock()
	if from.id != stored.ID || from.size != stored.size || from.row > start {
		from = bookmark{id: stored.ID, size: stored.size, position: stored.rowsAt}
	}
	rows, next, err := stored.readRows(from, start, end)
	if err != nil {
		return protocol.Artifact{}, unreadable(id, home.Damaged(stored.file.Name(), err))
	}
	s.mu.Lock()
	s.bookmark = next
	s.mu.Unlock()
	return withRows(stored.Artifact, rows, end), nil
}

func window(count, offset, limit int) (start, end int) {
	start = min(max(offset, 0), count)
	if limit <= 0 {
		return start, count
	}
	return start, start + min(limit, count-start)
}

func withRows(a protocol.Artifact, rows [][]any, end int) protocol.Artifact {
	a.Rows, a.NextOffset = rows, 0
	if len(rows) == 0 {
		a.Rows = [][]any{}
	}
	if end < a.RowCount {
		a.NextOffset = end
	}
	return a
}

// A bookmark is the position in a file at which the rows before row end.
type bookmark struct {
	id       string
	size     int64
	row      int
	position int64
}

// readRows returns the rows from start up to end, reading on from a bookmark.
func (f *storedFile) readRows(from bookmark, start, end int) ([][]any, bookmark, error) {
	// The decoder has to see an array open, and a value before any comma.
	opening, row := "[", 0
	if from.row > 0 {
		opening, row = "[[]", from.row-1
	}
	rest := io.NewSectionReader(f.file, from.position, f.size-from.position)
	decoder := json.NewDecoder(io.MultiReader(strings.NewReader(opening), rest))
	decoder.UseNumber()
	if err := expect(decoder, '['); err != nil {
		return nil, from, err
	}

	rows := make([][]any, end-start)
	var skipped json.RawMessage
	for ; row < end; row++ {
		var into any = &skipped
		if row >= start {
			into = &rows[row-start]
		}
		if err := decoder.Decode(into); err != nil {
			return nil, from, fmt.Errorf("row %d of %d: %w", row+1, f.RowCount, err)
		}
		if row >= start && rows[row-start] == nil {
			return nil, from, fmt.Errorf("row %d is not a list", row+1)
		}
	}
	from.row = end
	from.position += decoder.InputOffset() - int64(len(opening))
	if end == f.RowCount && decoder.More() {
		return nil, from, fmt.Errorf("it has more than the %d rows that it claims", f.RowCount)
	}
	return rows, from, nil
}
