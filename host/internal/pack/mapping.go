package pack

import (
	"slices"
	"strings"

	"github.com/pillion-browser/pillion/host/internal/yamlnode"
)

// A mapping reads YAML keys strictly and keeps the first mistake in err.
type mapping struct {
	line   int
	fields map[string]yamlnode.Field
	err    error
}

func readMapping(f yamlnode.Field, keys ...string) *mapping {
	fields, err := f.Fields()
	m := &mapping{line: f.Line, fields: map[string]yamlnode.Field{}, err: err}
	for _, field := range fields {
		m.fields[field.Key] = field
		if !slices.Contains(keys, field.Key) && m.err == nil {
			m.fail(field.Key, Suggest(field.Key, keys), "The key %.80q is not known in %s.", field.Key, f.Key)
		}
	}
	return m
}

// field returns an empty field on the mapping's own line for an absent key.
func (m *mapping) field(key string) yamlnode.Field {
	if f, ok := m.fields[key]; ok {
		return f
	}
	return yamlnode.Field{Key: key, Line: m.line}
}

func (m *mapping) note(key string, err error) {
	if m.err == nil && err != nil {
		m.err = yamlnode.Locate(err, m.field(key).Line)
	}
}

func (m *mapping) fail(key, fix, format string, args ...any) {
	m.note(key, m.field(key).Errorf(fix, format, args...))
}

func (m *mapping) forbid(why string, keys ...string) {
	for _, key := range keys {
		if !m.field(key).Empty() {
			m.fail(key, "Remove the key.", "%s, so it cannot have %s.", why, key)
		}
	}
}

func (m *mapping) text(key string) string {
	text, err := m.field(key).Text()
	m.note(key, err)
	return text
}

func (m *mapping) texts(key string) []string {
	items, err := m.field(key).Texts()
	m.note(key, err)
	var texts []string
	for _, item := range items {
		texts = append(texts, item.Node.Value)
	}
	return texts
}

// choice reads one of options, in any letter case. With no fallback, the key is required.
func (m *mapping) choice(key, fallback string, options ...string) string {
	text := strings.ToLower(m.text(key))
	switch {
	case slices.Contains(options, text):
		return text
	case text != "":
		m.fail(key, Suggest(text, options), "%.80q is not a value for %s.", text, key)
	case fallback == "":
		m.fail(key, "Add it, with one of: "+strings.Join(options, ", ")+".", "The key %q is missing.", key)
	}
	return fallback
}
