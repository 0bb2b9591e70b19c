package cases

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/pillion-browser/pillion/host/internal/pack"
	"github.com/pillion-browser/pillion/host/internal/yamlnode"
)

// A reader reads YAML values strictly and keeps the first mistake.
type reader struct{ err error }

func (r *reader) note(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) fail(f yamlnode.Field, fix, format string, args ...any) {
	r.note(f.Errorf(fix, format, args...))
}

// mapping returns a field for every known key. An absent one is empty, and on the mapping's own line.
func (r *reader) mapping(f yamlnode.Field, known ...string) map[string]yamlnode.Field {
	keys := map[string]yamlnode.Field{}
	for _, key := range known {
		keys[key] = yamlnode.Field{Key: key, Line: f.Line}
	}
	fields, err := f.Fields()
	r.note(err)
	for _, field := range fields {
		if keys[field.Key] = field; !slices.Contains(known, field.Key) {
			r.fail(field, pack.Suggest(field.Key, known), "The key %.80q is not known in %s.", field.Key, f.Key)
		}
	}
	return keys
}

func (r *reader) text(f yamlnode.Field) string {
	text, err := f.Text()
	r.note(err)
	return text
}

func (r *reader) texts(f yamlnode.Field) (texts []string) {
	items, err := f.Texts()
	r.note(err)
	for _, item := range items {
		texts = append(texts, item.Node.Value)
	}
	return texts
}

func (r *reader) count(f yamlnode.Field) *int {
	if f.Empty() {
		return nil
	}
	n, err := strconv.Atoi(r.text(f))
	if err != nil || n < 0 {
		r.fail(f, "Write a whole number, 0 or more.", "%.80q is not a value for %s.", r.text(f), f.Key)
	}
	return &n
}

func (r *reader) address(f yamlnode.Field) *url.URL {
	address, err := url.Parse(r.text(f))
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
		r.fail(f, `Write it in full and in quotes, as in "https://example.com/list".`,
			"The %s %.200q is not an http or https address.", f.Key, r.text(f))
		return &url.URL{}
	}
	return address
}

func (r *reader) rows(f yamlnode.Field) [][]any {
	if f.Empty() {
		return nil
	}
	rows := [][]any{}
	for _, item := range f.Items() {
		row, isList := r.value(item).([]any)
		if !isList {
			r.fail(item, `Write each row as a list of cells, as in - [1, "Title"].`, "This row is not a list.")
		}
		rows = append(rows, row)
	}
	return rows
}

// value returns f as JSON data. What JSON has no type for, such as a date or 007, stays the text that was typed.
func (r *reader) value(f yamlnode.Field) any {
	switch {
	case f.Empty():
		return nil
	case f.Node.Kind == yaml.SequenceNode:
		list := []any{}
		for _, item := range f.Items() {
			list = append(list, r.value(item))
		}
		return list
	case f.Node.Kind == yaml.MappingNode:
		object := map[string]any{}
		fields, err := f.Fields()
		r.note(err)
		for _, field := range fields {
			object[field.Key] = r.value(field)
		}
		return object
	}
	switch tag, text := f.Node.ShortTag(), f.Node.Value; {
	case tag == "!!bool":
		return strings.EqualFold(text, "true")
	case (tag == "!!int" || tag == "!!float") && json.Valid([]byte(text)):
		return json.Number(text)
	}
	return f.Node.Value
}
