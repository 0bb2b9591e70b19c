package pack

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pillion-browser/pillion/host/skill"
	"github.com/pillion-browser/pillion/protocol"
)

// scanSpacing keeps the scans that Hints starts to about 2% of the time.
const scanSpacing = 50

// A Catalog is the live set of packs. It notices new, edited and removed packs
// when it is asked, with no watcher or timer, and parses only what changed.
// It is safe for concurrent use.
type Catalog struct {
	roots []skill.Root
	now   func() time.Time

	mu      sync.Mutex
	entries map[string]*entry
	// matcher is nil after a change, until it is next needed.
	matcher  *skill.Matcher
	scanCost time.Duration
	nextScan time.Time

	lastHints atomic.Pointer[hintsMemo]
}

// A hintsMemo serves the many calls between which no tab changes.
type hintsMemo struct {
	matcher *skill.Matcher
	urls    []string
	hints   []protocol.SkillHint
}

// NewCatalog returns the catalog of two folders of packs, which need not exist.
// A pack in userDir overrides the one of the same name in packagedDir.
func NewCatalog(packagedDir, userDir string) *Catalog {
	return &Catalog{
		roots:   []skill.Root{{Dir: packagedDir, Source: skill.Packaged}, {Dir: userDir, Source: skill.User}},
		now:     time.Now,
		entries: map[string]*entry{},
	}
}

// List returns every pack, broken ones too, sorted by name.
func (c *Catalog) List() []skill.Skill {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.scan()
	return c.skills()
}

// MatchURL returns the packs that match the page at url.
func (c *Catalog) MatchURL(url string) []skill.Skill { return c.currentMatcher(true).MatchURL(url) }

// MatchText returns the packs with a keyword in text.
func (c *Catalog) MatchText(text string) []skill.Skill { return c.currentMatcher(true).MatchText(text) }

// Hints names the packs that match any of the pages, and is never nil. To stay
// cheap it may lag behind the disk, by fifty times the cost of a scan.
func (c *Catalog) Hints(urls []string) []protocol.SkillHint {
	matcher := c.currentMatcher(false)
	memo := c.lastHints.Load()
	if memo == nil || memo.matcher != matcher || !slices.Equal(memo.urls, urls) {
		memo = &hintsMemo{matcher, slices.Clone(urls), matcher.Hints(urls)}
		c.lastHints.Store(memo)
	}
	return slices.Clone(memo.hints)
}

func (c *Catalog) currentMatcher(alwaysScan bool) *skill.Matcher {
	c.mu.Lock()
	defer c.mu.Unlock()
	if alwaysScan || !c.now().Before(c.nextScan) {
		c.scan()
	}
	if c.matcher == nil {
		c.matcher = skill.NewMatcher(c.skills())
	}
	return c.matcher
}

func (c *Catalog) skills() []skill.Skill {
	skills := make([]skill.Skill, 0, len(c.entries))
	for _, name := range slices.Sorted(maps.Keys(c.entries)) {
		skills = append(skills, c.entries[name].skill)
	}
	return skills
}

func (c *Catalog) scan() {
	start := c.now()
	folders := skill.Folders(c.roots...)
	kept := make(map[string]*entry, len(folders))
	var changed []skill.Folder
	for _, folder := range folders {
		if e := c.entries[folder.Name]; e.current(folder) {
			kept[folder.Name] = e
		} else {
			changed = append(changed, folder)
		}
	}
	// Parsing is not repeated, so it does not count. Nor does a scan that was
	// slow just once, which would otherwise hold up the next one for long.
	cost := c.now().Sub(start)
	wait := scanSpacing * min(cost, c.scanCost)

	if len(changed) > 0 || len(kept) != len(c.entries) {
		c.matcher = nil
	}
	for _, folder := range changed {
		kept[folder.Name] = load(folder)
	}
	c.entries, c.scanCost, c.nextScan = kept, cost, c.now().Add(wait)
}

// refresh returns one pack as it is on disk now, or nil if there is none.
func (c *Catalog) refresh(name string) *entry {
	c.mu.Lock()
	defer c.mu.Unlock()
	folder, found := skill.Find(name, c.roots...)
	switch e := c.entries[name]; {
	case found && !e.current(folder):
		c.entries[name], c.matcher = load(folder), nil
	case !found && e != nil:
		delete(c.entries, name)
		c.matcher = nil
	}
	return c.entries[name]
}
