// Package yamlnode reads the YAML that users write value by value, so that every
// mistake is reported with its line and a fix.
package yamlnode

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// A Field is one key of a mapping, or one item of a list under that key.
type Field struct {
	Key  string
	Line int
	Node *yaml.Node
}

// Errorf reports a mistake in f.
func (f Field) Errorf(fix, format string, args ...any) *Error {
	return &Error{Line: f.Line, Cause: fmt.Sprintf(format, args...), Fix: fix}
}

// Empty reports whether f is absent or has no value.
func (f Field) Empty() bool {
	return f.Node == nil || f.Node.ShortTag() == "!!null"
}

// Fields returns the keys of a mapping in the order of the file.
func (f Field) Fields() ([]Field, error) {
	if f.Empty() {
		return nil, nil
	}
	if f.Node.Kind != yaml.MappingNode {
		return nil, f.Errorf(`Write each entry as "key: value", with a space after the colon.`,
			"Expected keys and values in %s.", f.Key)
	}
	var values map[string]yaml.Node
	if err := f.Node.Decode(&values); err != nil {
		return nil, explain(err, f.Line)
	}
	keyLines := map[string]int{}
	for pair := range slices.Chunk(f.Node.Content, 2) {
		keyLines[pair[0].Value] = pair[0].Line
	}
	fields := make([]Field, 0, len(values))
	for _, key := range slices.Sorted(maps.Keys(values)) {
		value := values[key]
		fields = append(fields, Field{key, cmp.Or(keyLines[key], value.Line), resolve(&value)})
	}
	slices.SortStableFunc(fields, func(a, b Field) int { return a.Line - b.Line })
	return fields, nil
}

// Items returns the items of a list. Any other value is a list of one.
func (f Field) Items() []Field {
	if f.Empty() {
		return nil
	}
	if f.Node.Kind != yaml.SequenceNode {
		return []Field{f}
	}
	items := make([]Field, len(f.Node.Content))
	for i, node := range f.Node.Content {
		items[i] = Field{f.Key, node.Line, resolve(node)}
	}
	return items
}

// Text returns a single value as it is spelled, so 1.10 stays "1.10".
func (f Field) Text() (string, error) {
	if f.Empty() {
		return "", nil
	}
	if f.Node.Kind != yaml.ScalarNode {
		return "", f.Errorf("Put the text in quotes.", "Expected text in %s, not a list or a mapping.", f.Key)
	}
	return strings.TrimSpace(f.Node.Value), nil
}

// Texts returns the non-empty items of a list of text, each a single value.
// One string stands for a list whose items are separated by commas.
func (f Field) Texts() ([]Field, error) {
	var texts []Field
	for _, item := range f.Items() {
		text, err := item.Text()
		if err != nil {
			return nil, err
		}
		parts := []string{text}
		if f.Node.Kind == yaml.ScalarNode {
			parts = strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",，、\n", r) })
		}
		for _, part := range parts {
			if part = strings.TrimSpace(part); part != "" {
				texts = append(texts, Field{f.Key, item.Line, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: part}})
			}
		}
	}
	return texts, nil
}

// Bool reads true or false, also in quotes or spelled yes or no.
func (f Field) Bool() (bool, error) {
	text, err := f.Text()
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off", "":
		return false, err
	}
	return false, f.Errorf("Write true or false.", "%.80q is not a value for %s.", text, f.Key)
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
