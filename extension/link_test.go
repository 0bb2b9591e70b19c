package extension

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

func TestThePageLibraryLinksIntoAClassicScript(t *testing.T) {
	script, err := link(files, pageLibrary)
	if err != nil {
		t.Fatal(err)
	}
	// Inline refuses any import or export that the linker did not understand.
	if _, err := js.Parse(parse.NewInputBytes(script), js.Options{Inline: true}); err != nil {
		t.Error(err)
	}
}

func TestACycleIsRefused(t *testing.T) {
	_, err := link(fstest.MapFS{
		"a.js": {Data: []byte(`import { b } from "./b.js";`)},
		"b.js": {Data: []byte(`import { a } from "./a.js";`)},
	}, "a.js")
	if err == nil || !strings.Contains(err.Error(), "a.js imports itself") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyMembersAreRespelled(t *testing.T) {
	got, err := respell([]byte(`const { id, children: kids, other = a.id } = b?.children; f("a.id", /a.id/, { id }, a.idle, `+"`${a.id}`)"),
		[]byte("MEMBERS = `id\nchildren`"))
	want := `const { id$: id, children$: kids, other = a.id$ } = b?.children$; f("a.id", /a.id/, { id }, a.idle, ` + "`${a.id$}`)"
	if string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
