package service

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"github.com/pillion-browser/pillion/host/internal/author"
	"github.com/pillion-browser/pillion/protocol"
)

type learnScheduleParams struct {
	common
	Artifact string         `json:"artifact" jsonschema:"The table that page.extract gave."`
	Index    int            `json:"index,omitempty" jsonschema:"Which of its candidates that was."`
	Args     map[string]any `json:"args,omitempty"`
	Cron     string         `json:"cron" jsonschema:"Five cron fields in local time."`
	Browser  string         `json:"browser,omitempty" jsonschema:"The profile."`
	Notify   bool           `json:"notify,omitempty" jsonschema:"Notify when rows change."`
	Folder   string         `json:"folder,omitempty" jsonschema:"Export each run here."`
	Format   string         `json:"format,omitempty" jsonschema:"Export each run in this format."`
}

// learnSchedule makes a pack and its schedule, or neither. It learns from a fresh visit, as each run will be one.
func learnSchedule(c *call, p learnScheduleParams) (oneSchedule, error) {
	seen, err := c.artifacts.GetPage(c.caller.agent, p.Artifact, 0, 1)
	if err != nil {
		return oneSchedule{}, err
	}
	learned, err := learnPack(c, learnParams{Name: c.freePackName(seen.Source), URL: seen.Source, Browser: p.Browser, Index: p.Index})
	if tab, closed := c.hub.Tab(c.addressed.Number, c.owner); userCanClear(err) && closed == nil {
		c.closeQuietly(tab) // The user has the site open in a tab of their own.
	}
	if err != nil {
		return oneSchedule{}, err
	}
	var made oneSchedule
	missing := slices.DeleteFunc(slices.Clone(seen.Columns), func(name string) bool { return slices.Contains(learned.Columns, name) })
	if len(missing)*2 >= len(seen.Columns) {
		err = protocol.Errorf(protocol.UnsupportedPage, "Opened afresh, the page shows another table, without the columns %.200s.",
			strings.Join(missing, ", ")).WithHint("Only a table that has an address of its own can be repeated.")
	} else {
		made, err = addSchedule(c, addScheduleParams{
			Tool: learned.Tool, Args: p.Args, Cron: p.Cron, Browser: p.Browser, Notify: p.Notify, Folder: p.Folder, Format: p.Format,
		})
	}
	if err != nil {
		if failure := os.RemoveAll(filepath.Dir(learned.Path)); failure != nil {
			err = errors.Join(err, failure)
		}
	}
	return made, err
}

// freePackName names a pack after a page's site and path.
func (c *call) freePackName(address string) string {
	const longestStem = 48
	page, err := url.Parse(address)
	if err != nil {
		page = parsePage(address)
	}
	host, _ := idna.ToASCII(strings.TrimPrefix(page.Hostname(), "www.")) // What it cannot convert is dropped below.
	words := strings.FieldsFunc(strings.ToLower(host+page.Path), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	stem := cmp.Or(strings.TrimRight(fmt.Sprintf("%.*s", longestStem, strings.Join(words, "-")), "-"), "page")
	name := stem
	for n := 2; author.CheckFree(c.home, c.packs, name, false) != nil; n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	return name
}
