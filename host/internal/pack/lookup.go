package pack

import (
	"errors"
	"slices"
	"strings"

	"github.com/pillion-browser/pillion/host/skill"
	"github.com/pillion-browser/pillion/protocol"
)

// Skill returns one pack. A broken pack comes with an InvalidPack error.
func (c *Catalog) Skill(name string) (skill.Skill, error) {
	e, err := c.find(name)
	if e == nil {
		return skill.Skill{}, err
	}
	return e.skill, err
}

// Read returns a text file of a pack, or the body of its SKILL.md when file is
// empty. The files of a broken pack can be read, so that it can be repaired.
func (c *Catalog) Read(name, file string) (string, error) {
	e, err := c.find(name)
	if e != nil && file != "" {
		return e.folder.Read(file)
	}
	if err != nil {
		return "", err
	}
	body, err := e.folder.Body()
	if problem, ok := errors.AsType[*skill.Problem](err); ok {
		return "", brokenPack(name, problem)
	}
	return body, err
}

// Tools returns a pack's tools in the order of its tools.yaml. A broken or
// unknown pack has none.
func (c *Catalog) Tools(packName string) []Tool {
	if e := c.refresh(packName); e != nil {
		return slices.Clone(e.tools)
	}
	return nil
}

// Tool returns the tool named "pack.tool".
func (c *Catalog) Tool(fullName string) (Tool, error) {
	packName, _, _ := strings.Cut(fullName, ".")
	e := c.refresh(packName)
	if e == nil {
		return Tool{}, c.unknownTool(fullName)
	}
	if e.skill.Error != nil {
		return Tool{}, brokenPack(packName, e.skill.Error)
	}
	var names []string
	for _, tool := range e.tools {
		if tool.FullName() == fullName {
			return tool, nil
		}
		names = append(names, tool.FullName())
	}
	if len(names) == 0 {
		return Tool{}, protocol.Errorf(protocol.NotFound, "The pack %s has no tools.", packName).
			WithHint("Read the pack for its instructions.")
	}
	return Tool{}, notFound("tool", fullName, Suggest(fullName, names))
}

// find returns a broken pack along with its error.
func (c *Catalog) find(name string) (*entry, error) {
	e := c.refresh(name)
	if e == nil {
		var names []string
		for _, folder := range skill.Folders(c.roots...) {
			names = append(names, folder.Name)
		}
		return nil, notFound("pack", name, Suggest(name, names))
	}
	if e.skill.Error != nil {
		return e, brokenPack(name, e.skill.Error)
	}
	return e, nil
}

func (c *Catalog) unknownTool(fullName string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.scan()
	var names []string
	for _, e := range c.entries {
		for _, tool := range e.tools {
			names = append(names, tool.FullName())
		}
	}
	slices.Sort(names)
	return notFound("tool", fullName, Suggest(fullName, names))
}

func notFound(what, name, hint string) error {
	if hint == "" {
		hint = `"pillion skills list" and skills.list show every pack.`
	}
	return protocol.Errorf(protocol.NotFound, "There is no %s named %.200q.", what, name).WithHint("%s", hint)
}
