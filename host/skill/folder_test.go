package skill_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pillion-browser/pillion/host/skill"
	"github.com/pillion-browser/pillion/protocol"
)

func write(t *testing.T, dir, file, text string) {
	t.Helper()
	path := filepath.Join(dir, file)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func link(t *testing.T, target, dir, file string) {
	t.Helper()
	if err := os.Symlink(target, filepath.Join(dir, file)); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
}

func named(name string) string { return edited("name: shop", "name: "+name) }

func TestListOverridesByName(t *testing.T) {
	packaged, user, elsewhere := t.TempDir(), t.TempDir(), t.TempDir()
	for _, name := range []string{"kept", "mine", "spoilt"} {
		write(t, packaged, name+"/SKILL.md", named(name))
	}
	write(t, user, "mine/SKILL.md", named("mine"))
	write(t, user, "spoilt/SKILL.md", named("other"))
	write(t, user, "nested/inner/SKILL.md", named("inner"))
	write(t, user, "kept", "a file is not a pack")
	write(t, user, ".git/HEAD", "")
	write(t, elsewhere, "SKILL.md", named("linked"))
	link(t, elsewhere, user, "linked")
	link(t, "nowhere", user, "dangling")
	roots := []skill.Root{{Dir: packaged, Source: skill.Packaged}, {Dir: user, Source: skill.User}, {Dir: filepath.Join(user, "absent")}}

	want := []struct {
		name    string
		source  skill.Source
		problem string
	}{
		{"dangling", skill.User, "cannot be opened"},
		{"kept", skill.Packaged, ""},
		{"linked", skill.User, ""},
		{"mine", skill.User, ""},
		{"nested", skill.User, "holds: inner"},
		{"spoilt", skill.User, `SKILL.md:2: The name "other" differs from the folder's name, "spoilt". Write "name: spoilt"`},
	}
	got := skill.List(roots...)
	if len(got) != len(want) {
		t.Fatalf("listed %+v", got)
	}
	for i, w := range want {
		s := got[i]
		if s.Name != w.name || s.Source != w.source || (s.Error == nil) != (w.problem == "") ||
			s.Error != nil && (s.Error.File != s.Path || !strings.Contains(s.Error.Error(), w.problem)) {
			t.Errorf("got %+v (%v), want %+v", s, s.Error, w)
		}
		if folder, _ := skill.Find(w.name, roots...); filepath.Join(folder.Dir, skill.FileName) != s.Path {
			t.Errorf("Find(%q) = %+v, but List gave %s", w.name, folder, s.Path)
		}
	}
	if matched := names(skill.NewMatcher(got).MatchURL("https://shop.test")); matched != "kept linked mine" {
		t.Errorf("matched %q", matched)
	}
	for _, name := range []string{"", ".", "..", ".git", "nested/inner", "absent"} {
		if _, found := skill.Find(name, roots...); found {
			t.Errorf("found a pack named %q", name)
		}
	}
}

func TestListReportsARootThatIsNotAFolder(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "skills", "")
	if got := skill.List(skill.Root{Dir: filepath.Join(dir, "skills")}); len(got) != 1 || got[0].Error == nil {
		t.Errorf("listed %+v", got)
	}
}

func TestSkillJSON(t *testing.T) {
	got, err := json.Marshal([]skill.Skill{
		{Name: "a", Description: "d", Version: "1", Path: "p", Source: skill.Packaged, SiteSpecific: true},
		{Name: "b", Path: "p", Source: skill.User, Error: &skill.Problem{File: "f", Line: 2, Cause: "c", Fix: "x"}},
	})
	const want = `[{"name":"a","description":"d","version":"1","path":"p","source":"packaged"},` +
		`{"name":"b","description":"","path":"p","source":"user","error":"f:2: c x"}]`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestReadStaysInsideThePack(t *testing.T) {
	root := t.TempDir()
	folder := skill.Folder{Name: "shop", Dir: filepath.Join(root, "shop")}
	write(t, root, "outside.md", "outside")
	write(t, folder.Dir, "docs/more.md", "\ufeffmore")
	write(t, folder.Dir, "logo.png", "\x89PNG\x00")
	write(t, folder.Dir, "huge.md", strings.Repeat("a", skill.MaxFileBytes+1))
	link(t, "docs/more.md", folder.Dir, "inner.md")
	link(t, "../outside.md", folder.Dir, "outer.md")
	link(t, root, folder.Dir, "up")

	for _, file := range []string{"docs/more.md", "./docs/more.md", `docs\more.md`, "inner.md"} {
		if got, err := folder.Read(file); got != "more" || err != nil {
			t.Errorf("Read(%q) = %q, %v", file, got, err)
		}
	}
	for code, files := range map[protocol.Code][]string{
		protocol.InvalidArgument: {"../outside.md", filepath.Join(root, "outside.md"), "outer.md", "up/outside.md", "docs", "logo.png"},
		protocol.NotFound:        {"absent.md"},
		protocol.LimitExceeded:   {"huge.md"},
	} {
		for _, file := range files {
			_, err := folder.Read(file)
			if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != code || refusal.Hint == "" {
				t.Errorf("Read(%q) = %v, want %s", file, err, code)
			}
		}
	}
}
