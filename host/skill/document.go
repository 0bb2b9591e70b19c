package skill

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pillion-browser/pillion/host/internal/urlpattern"
	"github.com/pillion-browser/pillion/host/internal/yamlnode"
)

// A Document is a parsed SKILL.md.
type Document struct {
	Name string
	// Description is one line, however it was written.
	Description string
	// Version keeps its spelling, even when YAML would read it as a number.
	Version      string
	SiteSpecific bool
	AutoInject   AutoInject
	// Body is the Markdown after the front matter, with "\n" line endings.
	Body string
}

// Parse reads a SKILL.md in UTF-8, or in UTF-16 with a byte-order mark.
// It ignores unknown keys. Its error is a [*Problem].
func Parse(data []byte) (Document, error) {
	text, err := decodeText(FileName, data)
	if err != nil {
		return Document{}, problemIn(FileName, err)
	}
	doc, err := parseDocument(text, "")
	if err != nil {
		return Document{}, problemIn(FileName, err)
	}
	return doc, nil
}

// parseDocument also checks the name against folder, unless that is empty.
func parseDocument(text, folder string) (Document, error) {
	fields, body, err := frontMatter(text, cmp.Or(folder, "my-pack"))
	if err != nil {
		return Document{}, err
	}
	doc := Document{Body: body}
	name, description := yamlnode.Field{Line: 1}, yamlnode.Field{Line: 1}
	for _, f := range fields {
		switch f.Key {
		case "name":
			name = f
			doc.Name, err = f.Text()
		case "description":
			description = f
			doc.Description, err = f.Text()
		case "version":
			doc.Version, err = f.Text()
		case "siteSpecific":
			doc.SiteSpecific, err = f.Bool()
		case "autoInject":
			doc.AutoInject, err = parseAutoInject(f)
		}
		if err != nil {
			return Document{}, err
		}
	}
	if err := checkName(name, doc.Name, folder); err != nil {
		return Document{}, err
	}
	if doc.Description = oneLine(doc.Description); doc.Description == "" {
		return Document{}, description.Errorf(`Add "description:" with a sentence on when to read this pack.`,
			"The front matter has no description.")
	}
	return doc, nil
}

func checkName(at yamlnode.Field, name, folder string) error {
	wanted := cmp.Or(hyphenCase(folder), hyphenCase(name), "my-pack")
	fix := fmt.Sprintf(`Write "name: %s".`, wanted)
	if folder != "" && folder != wanted {
		fix = fmt.Sprintf(`Rename the folder to %q and write "name: %s".`, wanted, wanted)
	}
	switch {
	case name == "":
		return at.Errorf(fix, "The front matter has no name.")
	case folder != "" && name != folder:
		if name == hyphenCase(name) && folder == wanted {
			fix = fmt.Sprintf(`Write "name: %s", or rename the folder to %.80q.`, folder, name)
		}
		return at.Errorf(fix, "The name %.80q differs from the folder's name, %q.", name, folder)
	case name != hyphenCase(name):
		return at.Errorf(fix, "The name %.80q is not lower-case letters and digits joined by hyphens.", name)
	}
	return nil
}

func hyphenCase(s string) string {
	words := strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	return strings.Join(words, "-")
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

func parseAutoInject(f yamlnode.Field) (AutoInject, error) {
	fields, err := f.Fields()
	if err != nil {
		return AutoInject{}, err
	}
	var inject AutoInject
	for _, f := range fields {
		if f.Key != "keywords" && f.Key != "url" {
			continue
		}
		items, err := f.Texts()
		if err != nil {
			return AutoInject{}, err
		}
		for _, item := range items {
			if f.Key == "keywords" {
				inject.Keywords = append(inject.Keywords, item.Node.Value)
				continue
			}
			if _, err := urlpattern.Parse(item.Node.Value); err != nil {
				return AutoInject{}, yamlnode.Locate(err, item.Line)
			}
			inject.URL = append(inject.URL, item.Node.Value)
		}
	}
	return inject, nil
}
