package skill_test

import (
	"errors"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/pillion-browser/pillion/host/skill"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const clean = `---
name: shop
description: "Use when: it's the 商店."
version: "1.10"
siteSpecific: true
autoInject:
  keywords: ["shop", "log in"]
  url: ["shop.test"]
---
# Shop

---
Text.
`

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

func spellings() map[string]string {
	const description = `"Use when: it's the 商店."`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	return map[string]string{
		"clean":             clean,
		"BOM":               "\ufeff" + clean,
		"UTF-16":            utf16,
		"no-break spaces":   edited("\n  ", "\n\u00a0\u00a0", "name: ", "name:\u00a0"),
		"CRLF":              edited("\n", "\r\n"),
		"blank lines":       "\n \n" + edited("---\n#", "--- \n\n#"),
		"numeric version":   edited(`"1.10"`, "1.10 # comment"),
		"quoted boolean":    edited("true", `"True"`),
		"single strings":    edited(`["shop", "log in"]`, "shop, log in", `["shop.test"]`, "shop.test"),
		"block list":        edited(`["shop.test"]`, "\n  - shop.test\n  -"),
		"folded":            edited(description, ">\n  Use when: it's\n  the 商店."),
		"literal":           edited(description, "|\n  Use when: it's\n  the 商店."),
		"unquoted colon":    edited(description, "Use when: it's the 商店."),
		"colon, two lines":  edited(description, "Use\n  when: it's the 商店."),
		"colon, other key":  edited("version:", "compatibility: Needs: git\nversion:"),
		"unknown keys":      edited("version:", "tags: [a]\nrequires: {bins: [b]}\nmetadata:\n  a:\n    name: c\n1: x\nversion:"),
		"template in a key": edited("version:", "author: {{author}}\nversion:"),
	}
}

func TestParseSpellings(t *testing.T) {
	want := skill.Document{
		Name: "shop", Description: "Use when: it's the 商店.", Version: "1.10", SiteSpecific: true,
		AutoInject: skill.AutoInject{Keywords: []string{"shop", "log in"}, URL: []string{"shop.test"}},
		Body:       "# Shop\n\n---\nText.\n",
	}
	for name, text := range spellings() {
		if got, err := skill.Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestParseLongDocument(t *testing.T) {
	description, body := strings.Repeat("d", 2000), strings.Repeat("line\n", 50_000)
	doc, err := skill.Parse([]byte("---\nname: a\ndescription: " + description + "\n---\n" + body))
	if err != nil || doc.Description != description || doc.Body != body {
		t.Fatalf("the document was not read whole: %v", err)
	}
}

var brokenDocuments = []struct {
	text string
	line int
	says string
}{
	{"", 1, "does not start with front matter"},
	{"# Shop\n---\n", 1, "does not start with front matter"},
	{"\n---\nname: shop\n", 2, "never closed"},
	{"---\n---\n", 1, "no name"},
	{"---\n- a\n---\n", 2, "keys and values"},
	{"---\nname: shop\n---", 1, "no description"},
	{"---\nname: shop\ndescription:\n---", 3, "no description"},
	{"---\nname: shop\ndescription: [a, b]\n---", 3, "quotes"},
	{"---\nname: shop\ndescription: [open\n---", 3, "not valid YAML"},
	{"---\nname: shop\ndescription: \"open\nversion: 1\n---", 3, "not valid YAML"},
	{"---\nname: shop\ndescription: Text\n  autoInject: {}\n---", 4, "indentation"},
	{edited("name: shop", "name: My Shop"), 2, `"name: my-shop"`},
	{edited("version:", "name: other\nversion:"), 4, "already defined"},
	{edited("true", "maybe"), 5, "true or false"},
	{edited("  url", "\turl"), 8, "tabs"},
	{edited("  url", " url"), 8, "indentation"},
	{edited(`"shop.test"`, "*.shop.test"), 8, "starts with *"},
	{edited(`["shop.test"]`, "\n  - shop.test\n  - shop.*"), 10, `"shop.*"`},
	{edited("商店", "\xc9\xcc\xb5\xea"), 1, "UTF-8"},
	{edited("商店", strings.Repeat("a", 70_000)), 1, "64 KiB"},
}

func TestParseProblems(t *testing.T) {
	for _, c := range brokenDocuments {
		_, err := skill.Parse([]byte(c.text))
		p, ok := errors.AsType[*skill.Problem](err)
		if !ok || p.Line != c.line || p.Fix == "" || !strings.Contains(p.Error(), c.says) {
			t.Errorf("%.150q: got %v, want line %d and %q", c.text, err, c.line, c.says)
		}
	}
}

func TestParseReadsWhatYAMLWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		description := rapid.StringMatching(`[!-~知é]{1,9}( [!-~知é]{1,9}){0,20}`).Draw(t, "description")
		head, err := yaml.Marshal(map[string]string{"name": "a", "description": description})
		if err != nil {
			t.Fatal(err)
		}
		if doc, err := skill.Parse([]byte("---\n" + string(head) + "---\n")); err != nil || doc.Description != description {
			t.Fatalf("got %q, %v", doc.Description, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, text := range spellings() {
		f.Add([]byte(text))
	}
	for _, c := range brokenDocuments {
		f.Add([]byte(c.text[:min(len(c.text), 1000)]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := skill.Parse(data)
		if err == nil {
			if doc.Name == "" || doc.Description == "" {
				t.Fatalf("accepted without a name or description: %+v", doc)
			}
		} else if p, ok := errors.AsType[*skill.Problem](err); !ok || p.Line < 1 || p.Cause == "" || p.Fix == "" {
			t.Fatalf("an incomplete problem: %#v", err)
		}
	})
}
