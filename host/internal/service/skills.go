package service

import (
	"path/filepath"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/pack"
	"github.com/pillion-browser/pillion/host/skill"
	"github.com/pillion-browser/pillion/protocol"
)

func skillMethods() []*method {
	return []*method{
		declare("skills.list", "Lists every pack in skills, broken ones with their error.", listSkills),
		declare("skills.read", "Reads a pack's instructions and tools, or a file beside them.", readSkill),
		declare("skills.match", "Lists in skills the packs that match an address or a task's words.", matchSkills),
		declare("skills.run", "Runs a pack's tool. A collection tool returns a stored table as an artifact.", runTool).needs(access.Read).lasting(time.Minute),
	}
}

type skillList struct {
	Skills []skill.Skill `json:"skills"`
}

func (skillList) listsSkills() {}

func listSkills(c *call, _ common) (skillList, error) {
	return skillList{append([]skill.Skill{}, c.packs.List()...)}, nil
}

type matchSkillsParams struct {
	common
	URL  string `json:"url,omitempty" jsonschema:"A page's address."`
	Text string `json:"text,omitempty" jsonschema:"A task, in words."`
}

func matchSkills(c *call, p matchSkillsParams) (skillList, error) {
	if p.URL == "" && p.Text == "" {
		return skillList{}, protocol.Errorf(protocol.InvalidArgument, "There is nothing to match.").WithHint("Give url or text.")
	}
	return skillList{c.packs.Match(p.URL, p.Text)}, nil
}

type readSkillParams struct {
	common
	Name string `json:"name" jsonschema:"The pack's name."`
	File string `json:"file,omitempty" jsonschema:"A file in the pack; by default the body of SKILL.md."`
}

type packText struct {
	Name  string      `json:"name"`
	Path  string      `json:"path"`
	Text  string      `json:"text"`
	Tools []pack.Tool `json:"tools,omitempty"`
}

func readSkill(c *call, p readSkillParams) (packText, error) {
	text, err := c.packs.Read(p.Name, p.File)
	if err != nil {
		return packText{}, err
	}
	found, _ := c.packs.Skill(p.Name) // A broken pack's other files can be read too.
	result := packText{Name: p.Name, Path: found.Path, Text: text}
	if p.File == "" {
		result.Tools = c.packs.Tools(p.Name)
	} else {
		result.Path = filepath.Join(filepath.Dir(found.Path), p.File)
	}
	return result, nil
}
