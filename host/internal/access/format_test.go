package access

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/pillion-browser/pillion/host/internal/home"
)

// Users have files like these, so every later version must read them. Add a folder for a new format; never edit one.
func TestStoresOfFormat1StillOpen(t *testing.T) {
	dir := home.Dir(t.TempDir())
	if err := os.CopyFS(string(dir), os.DirFS("testdata/format-1")); err != nil {
		t.Fatal(err)
	}
	grants := OpenGrants(dir)
	for _, c := range []struct {
		who   Subject
		host  string
		level Level
		want  Verdict
	}{
		{clerk, "www.shop.example", Act, Allowed},
		{clerk, "www.shop.example", Script, Refused},
		{Subject{Agent: "clerk", Browser: "b2"}, "shop.example", Act, Undecided},
		{clerk, "news.example", Read, Allowed},
		{clerk, "bank.example", Read, Refused},
		{Subject{Agent: DefaultAgent}, "localhost:3000", Script, Allowed},
	} {
		if got := grants.Check(c.who, page(c.host), c.level); got != c.want {
			t.Errorf("%s on %s for %v is %d, want %d", c.level, c.host, c.who, got, c.want)
		}
	}

	agents, err := OpenAgents(dir)
	if err != nil {
		t.Fatal(err)
	}
	if name, known := agents.Authenticate("sample-token"); name != "clerk" || !known {
		t.Errorf("the token belongs to %q (%t), want clerk", name, known)
	}
	if OpenStop(dir).Pressed() {
		t.Error("a released Stop reads as pressed")
	}

	var entries []Entry
	want := Entry{time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), "clerk", "skills.run", "shop.orders", "shop.example", "ok", "to compare"}
	if _, err := ReadAudit(dir, func(entry Entry) { entries = append(entries, entry) }); err != nil || !slices.Equal(entries, []Entry{want}) {
		t.Errorf("the audit log holds %v (%v), want %v", entries, err, want)
	}
}
