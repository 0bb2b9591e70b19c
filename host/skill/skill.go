// Package skill parses, lists, reads and matches skill packs.
//
// A pack is a folder with a SKILL.md: YAML front matter, then Markdown. Packs
// live in root folders, and a pack in a later [Root] overrides the one of the
// same name in an earlier root. [List] loads them all, [Find] locates one, and
// a [Matcher] picks those that suit a page or a task. skills/README.md
// describes the format.
package skill

import (
	"fmt"

	"github.com/pillion-browser/pillion/host/internal/yamlnode"
)

// FileName is the document that makes a folder a pack.
const FileName = "SKILL.md"

// A Source says who provides a pack.
type Source string

// The sources of packs.
const (
	Packaged Source = "packaged"
	User     Source = "user"
)

// A Skill is a listed pack.
type Skill struct {
	// Name is the folder's name, even when the pack is broken.
	Name        string `json:"name"`
	Description string `json:"description"`
	Version     string `json:"version,omitempty"`
	// Path is the pack's SKILL.md.
	Path   string `json:"path"`
	Source Source `json:"source"`
	// Error is set on a broken pack, which never matches.
	Error *Problem `json:"error,omitempty"`

	SiteSpecific bool       `json:"-"`
	AutoInject   AutoInject `json:"-"`
}

// AutoInject says when a pack is offered to an agent.
type AutoInject struct {
	// Keywords are looked for in the text of a task.
	Keywords []string
	// URL holds host and host/path patterns for open pages.
	URL []string
}

// A Problem is a mistake in one of a pack's files.
type Problem struct {
	File string `json:"file"`
	// Line counts from 1. A problem with the whole file is on line 1.
	Line int `json:"line"`
	// Cause and Fix are full sentences.
	Cause string `json:"cause"`
	Fix   string `json:"fix"`
}

func (p *Problem) Error() string {
	return fmt.Sprintf("%s:%d: %s %s", p.File, p.Line, p.Cause, p.Fix)
}

// MarshalText makes a problem one line of text in JSON.
func (p *Problem) MarshalText() ([]byte, error) { return []byte(p.Error()), nil }

func problemIn(file string, err error) *Problem {
	at := yamlnode.Locate(err, 1)
	return &Problem{file, at.Line, at.Cause, at.Fix}
}
