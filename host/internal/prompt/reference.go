package prompt

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// pack writes a pack's instructions, unfenced because the user installed them, and its tools.
func (w *writer) pack(pack gjson.Result) {
	w.line("pack", pack.Get("name").Str)
	w.WriteString(strings.TrimSpace(pack.Get("text").Str) + "\n")
	for _, tool := range pack.Get("tools").Array() {
		summary := tool.Get("pack").Str + "." + tool.Get("name").Str + " (" + tool.Get("description").Str + ")"
		if args := tool.Get("args"); args.Exists() {
			summary += " args " + args.Raw
		}
		w.line("tool", summary)
	}
}

func (w *writer) catalog(skills gjson.Result) {
	w.line("skills", skills.Get("#").Raw)
	for _, skill := range skills.Array() {
		about := skill.Get("description").Str
		if broken := skill.Get("error"); broken.Exists() {
			about = "broken: " + broken.String()
		}
		w.item("%s %s (%s)", skill.Get("name").Str, skill.Get("path").Str, about)
	}
}

// methods lists several methods in a line each, or explains one in full.
func (w *writer) methods(methods []gjson.Result) {
	for _, m := range methods {
		w.line(m.Get("name").Str, m.Get("description").Str)
	}
	if len(methods) != 1 {
		return
	}
	params := methods[0].Get("params")
	required := params.Get("required").Array()
	params.Get("properties").ForEach(func(name, schema gjson.Result) bool {
		need := ""
		if slices.ContainsFunc(required, func(other gjson.Result) bool { return other.Str == name.Str }) {
			need = " (required)"
		}
		w.item("%s%s %s", name.Str, need, schema.Raw)
		return true
	})
}

// Pack returns one of the packs in task.begin's result, as a model reads it.
func Pack(pack gjson.Result) string {
	var w writer
	w.pack(pack)
	return w.String()
}
