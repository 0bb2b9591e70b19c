package home

import "sync"

// A Counter hands out numbers that are never used twice, even after a crash.
// It reserves them on disk in blocks, so a restart skips some.
type Counter struct {
	path  string
	block int

	mu       sync.Mutex
	next     int
	reserved int
}

type counterFile struct {
	Format int `json:"format"`
	Next   int `json:"next"`
}

// Counter opens the counter stored in the named file.
func (d Dir) Counter(name string, block int) (*Counter, error) {
	stored := counterFile{Next: 1}
	if err := ReadStore(d.Path(name), 1, &stored); err != nil {
		return nil, err
	}
	return &Counter{path: d.Path(name), block: block, next: stored.Next, reserved: stored.Next}, nil
}

// Take returns the first of count fresh numbers.
func (c *Counter) Take(count int) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	first, end := c.next, c.next+count
	if end > c.reserved {
		if err := WriteJSON(c.path, counterFile{Format: 1, Next: end + c.block}); err != nil {
			return 0, err
		}
		c.reserved = end + c.block
	}
	c.next = end
	return first, nil
}

// GiveBack returns the unused end of a range from Take, from first up to end.
// The numbers are skipped instead if later ones have been taken meanwhile.
func (c *Counter) GiveBack(first, end int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.next == end && first < end {
		c.next = first
	}
}

// Issued reports whether number came from this counter.
func (c *Counter) Issued(number int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return number >= 1 && number < c.next
}
