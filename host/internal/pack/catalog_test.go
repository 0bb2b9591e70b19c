package pack

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pillion-browser/pillion/protocol"
)

func write(t testing.TB, dir, file, text string) {
	t.Helper()
	path := filepath.Join(dir, file)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func writePack(t testing.TB, dir, name, version string) {
	t.Helper()
	write(t, dir, name+"/SKILL.md", fmt.Sprintf(
		"---\nname: %s\ndescription: A shop.\nversion: %s\nautoInject: {url: %[1]s.test, keywords: %[1]s}\n---\nBody.\n", name, version))
}

func shopCatalog(t *testing.T) (c *Catalog, packaged, user string) {
	t.Helper()
	packaged, user = t.TempDir(), filepath.Join(t.TempDir(), "skills")
	writePack(t, packaged, "shop", "1")
	write(t, packaged, "shop/tools.yaml", "\ufeff"+listTools)
	write(t, packaged, "shop/list.js", "first")
	return NewCatalog(packaged, user), packaged, user
}

func TestCatalogFollowsTheDisk(t *testing.T) {
	c, packaged, user := shopCatalog(t)
	wantVersion := func(want string) {
		t.Helper()
		if s, err := c.Skill("shop"); s.Version != want || err != nil {
			t.Fatalf("got %+v, %v; want version %s", s, err, want)
		}
		if got := c.Matcher().Hints([]string{"https://shop.test"}); len(got) != 1 || got[0].Path != c.List()[0].Path {
			t.Fatalf("the hints are %+v", got)
		}
	}
	wantVersion("1")
	writePack(t, user, "shop", "2")
	wantVersion("2")
	if tools := c.Tools("shop"); len(tools) != 0 {
		t.Errorf("the override inherited %+v", tools)
	}
	write(t, user, "shop/SKILL.md", "no front matter")
	_, err := c.Tool("shop.list")
	wantError(t, err, protocol.InvalidPack, filepath.Join(user, "shop", "SKILL.md")+":1:")
	if err := os.RemoveAll(user); err != nil {
		t.Fatal(err)
	}
	wantVersion("1")

	tool, err := c.Tool("shop.list")
	if err != nil || tool.Version != "1" {
		t.Fatalf("got %+v, %v", tool, err)
	}
	write(t, packaged, "shop/list.js", "second")
	if source, err := tool.Source(); source != "second" {
		t.Errorf("the script is %q, %v", source, err)
	}
	if err := os.RemoveAll(packaged); err != nil {
		t.Fatal(err)
	}
	_, err = tool.Source()
	wantError(t, err, protocol.InvalidPack, "cannot be opened")
	if got := c.MatchText("shop"); len(got) != 0 {
		t.Errorf("a removed pack matched: %+v", got)
	}
}

func TestEditWithinOneClockStep(t *testing.T) {
	c, _, user := shopCatalog(t)
	moment := time.Now().Add(coarsestClock / 2)
	for _, version := range []string{"2", "3"} {
		writePack(t, user, "shop", version)
		if err := os.Chtimes(filepath.Join(user, "shop", "SKILL.md"), moment, moment); err != nil {
			t.Fatal(err)
		}
		if got := c.List()[0].Version; got != version {
			t.Errorf("the version is %s, want %s", got, version)
		}
	}
}

func TestBrokenToolsBreakOnlyTheirPack(t *testing.T) {
	c, _, user := shopCatalog(t)
	writePack(t, user, "mall", "1")
	write(t, user, "outside.js", "")
	for _, step := range []struct{ file, text, says string }{
		{"tools.yml", listTools, "tools.yml:1: Tools are read only from tools.yaml"},
		{"tools.yaml", edited("list.js", "../outside.js"), "tools.yaml:6: The path"},
		{"tools.yaml", edited("list.js", "js/list.js"), `tools.yaml:6: The pack mall has no file "js/list.js"`},
	} {
		write(t, user, "mall/"+step.file, step.text)
		if listed := c.List(); listed[0].Error == nil || !strings.Contains(listed[0].Error.Error(), step.says) || listed[1].Error != nil {
			t.Fatalf("listed %+v (%v), want %q", listed, listed[0].Error, step.says)
		}
	}
	if got := c.MatchText("mall or shop"); len(got) != 1 || got[0].Name != "shop" {
		t.Errorf("matched %+v", got)
	}
	_, err := c.Read("mall", "")
	wantError(t, err, protocol.InvalidPack, "tools.yaml:6")
	if text, err := c.Read("mall", "tools.yml"); text != listTools {
		t.Errorf("a broken pack's file reads as %q, %v", text, err)
	}
	write(t, user, "mall/js/list.js", "")
	if body, err := c.Read("mall", ""); body != "Body.\n" || len(c.MatchURL("https://mall.test")) != 1 {
		t.Errorf("adding the script did not repair the pack: %q, %v", body, err)
	}
}

func TestUnknownNamesGetNearOnes(t *testing.T) {
	c, _, _ := shopCatalog(t)
	_, err := c.Skill("shpo")
	wantError(t, err, protocol.NotFound, "Did you mean shop?")
	_, err = c.Read("../shop", "list.js")
	wantError(t, err, protocol.NotFound, "no pack")
	for _, name := range []string{"shop.lst", "shp.list", "shop", "list"} {
		_, err = c.Tool(name)
		wantError(t, err, protocol.NotFound, "Did you mean shop.list?")
	}
}

func TestHintsSpaceTheirScans(t *testing.T) {
	c, _, user := shopCatalog(t)
	// Each reading of this clock takes a second, and so does a scan.
	var clock time.Time
	c.now = func() time.Time {
		clock = clock.Add(time.Second)
		return clock
	}
	c.List()
	c.List()
	unchanged := c.entries["shop"]
	writePack(t, user, "mall", "1")
	pages := []string{"https://mall.test"}
	if got := c.Matcher().Hints(pages); got == nil || len(got) != 0 {
		t.Errorf("hints right after a scan are %#v, want an empty list", got)
	}
	clock = clock.Add(scanSpacing * time.Second)
	if got := c.Matcher().Hints(pages); len(got) != 1 {
		t.Errorf("hints once a scan is due are %+v", got)
	}
	pages[0] = "https://shop.test"
	if got := c.Matcher().Hints(pages); len(got) != 1 || got[0].Name != "shop" {
		t.Errorf("hints after the page changed are %+v", got)
	}
	if c.entries["shop"] != unchanged {
		t.Error("an unchanged pack was parsed again")
	}
}

func TestManyPacksAreMatchedWithoutWaitingForAScan(t *testing.T) {
	c, _, user := shopCatalog(t)
	for i := range manyPacks {
		writePack(t, user, fmt.Sprint("pack", i), "1")
	}
	longAgo := time.Now().Add(-time.Hour)
	if err := os.Chtimes(user, longAgo, longAgo); err != nil {
		t.Fatal(err)
	}
	c.Matcher()
	c.mu.Lock() // As a scan does.
	if got := c.MatchText("shop"); len(got) != 1 {
		t.Errorf("during a scan the match is %+v", got)
	}
	c.mu.Unlock()

	writePack(t, user, "mall", "1")
	if got := c.MatchText("mall"); len(got) != 1 {
		t.Errorf("the match for a new pack is %+v", got)
	}
	if err := os.Chtimes(user, longAgo, longAgo); err != nil {
		t.Fatal(err)
	}
	c.List()
	writePack(t, user, "mall", "22")
	for c.Matcher().MatchText("mall")[0].Version != "22" {
		runtime.Gosched()
	}

	c.mu.Lock()
	writePack(t, user, "mall", "333")
	c.nextScan = longAgo
	c.mu.Unlock()
	if got := c.MatchText("mall")[0].Version; got != "333" {
		t.Errorf("the first match after a pause has version %s", got)
	}
}

func TestCatalogIsSafeForConcurrentUse(t *testing.T) {
	c, _, user := shopCatalog(t)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for range 30 {
				if len(c.Matcher().Hints([]string{"https://shop.test"})) != 1 || len(c.Tools("shop")) != 1 || len(c.MatchText("shop")) != 1 {
					t.Error("a pack vanished while another was written")
				}
			}
		})
	}
	for i := range 30 {
		writePack(t, user, "mall", fmt.Sprint(i))
	}
	readers.Wait()
}

func BenchmarkHints(b *testing.B) {
	dir, pages := b.TempDir(), make([]string, 300)
	for i := range 2000 {
		writePack(b, dir, fmt.Sprint("site", i), "1")
	}
	for i := range pages {
		pages[i] = fmt.Sprintf("https://site%d.test/a", i*100)
	}
	c := NewCatalog(dir, "")
	c.List()
	c.List()
	for b.Loop() {
		c.Matcher().Hints(pages)
	}
}
