package pack

import "github.com/pillion-browser/pillion/host/skill"

// Load reads the pack in any folder, installed or not. A broken pack has an Error and no tools.
func Load(folder skill.Folder) (skill.Skill, []Tool) {
	e := load(folder)
	return e.skill, e.tools
}

// Folder returns where the tool's pack lives.
func (t Tool) Folder() skill.Folder { return t.folder }

// Suggest returns the hint for a name that is not among the known ones.
func Suggest(name string, known []string) string { return suggest(name, known) }
