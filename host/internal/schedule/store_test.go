package schedule

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pillion-browser/pillion/host/internal/artifact"
	"github.com/pillion-browser/pillion/protocol"
)

func TestACrashLeavesATruthfulHistory(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.set(func() { w.takes = time.Minute })
		id := w.add(Schedule{Every: "1h"})
		w.pass(time.Hour)
		midRun, err := os.ReadFile(w.store.path(id))
		must(t, err)
		w.Close()
		w.expect(id, "backing_off", "1 01:00 interrupted")
		must(t, os.WriteFile(w.store.path(id), midRun, 0o600))
		w.restart()
		w.pass(5 * time.Minute)
		w.expect(id, "active", "1 01:00 interrupted", "1 01:01 ok")
	})
}

func TestRemovingEndsTheRun(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.set(func() { w.takes = time.Minute })
		id := w.add(Schedule{Every: "1h"})
		w.pass(time.Hour)
		_, err := w.Remove(id)
		must(t, err)
		w.pass(2 * time.Hour)
		w.restart()
		if all, _ := w.List(); len(all) != 0 || read(w, &w.collections) != 0 {
			t.Errorf("it lives on: %+v", all)
		}
	})
}

func TestADamagedFileIsReportedAndKept(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		id := w.add(Schedule{Every: "1h"})
		good, err := os.ReadFile(w.store.path(id))
		must(t, err)
		files := map[string]string{"cut": string(good[:40]), "empty": "", "newer": `{"format":2}`, "copy": string(good),
			"never": strings.NewReplacer(id, "never", `"1h"`, `"0s"`).Replace(string(good))}
		for name, content := range files {
			must(t, os.WriteFile(w.store.path(name), []byte(content), 0o600))
		}
		w.restart()
		w.pass(time.Hour)
		w.expect(id, "active", "1 01:00 ok")
		_, problems := w.List()
		for name, content := range files {
			if now, _ := os.ReadFile(w.store.path(name)); string(now) != content || !strings.Contains(strings.Join(problems, "\n"), name+".json") {
				t.Errorf("%s holds %q, and the problems are %q", name, now, problems)
			}
		}
	})
}

func TestRetentionTakesOnlyTheSchedulesOwnTables(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		folder := t.TempDir()
		id := w.add(Schedule{Every: "1h", Export: &Export{Folder: folder, Name: "fruit", Format: "csv"}})
		w.add(Schedule{Every: "1h", Keep: 1})
		for _, owner := range []string{artifact.User, "default"} {
			direct, err := w.Artifacts.Save(owner, protocol.Artifact{Tool: "shop.get"})
			must(t, err)
			// Not even a file that names them gets them removed.
			must(t, w.with(id, func(e *entry) error { e.Tables = append(e.Tables, keptTable{ID: direct.ID}); return nil }))
		}
		w.pass(5 * time.Hour)
		tables, _ := w.Artifacts.List(artifact.User)
		files, _ := filepath.Glob(filepath.Join(folder, "*"))
		_, runs, _ := w.History(id)
		if len(tables) != 3+1+2 || len(files) != 5 || runs[2].Artifact == "" || runs[3].Artifact != "" {
			t.Errorf("%d tables, the files %q and the runs %+v are left", len(tables), files, runs)
		}
	})
}

func TestAFailedExportKeepsTheTable(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		folder := filepath.Join(t.TempDir(), "reports")
		id := w.add(Schedule{Every: "1h", Export: &Export{Folder: folder, Format: "csv"}})
		must(t, os.Remove(folder))
		must(t, os.WriteFile(folder, nil, 0o600))
		w.pass(2 * time.Hour)
		w.expectNotices("failed")
		if _, runs, _ := w.History(id); runs[0].Path != "" || !strings.Contains(runs[0].Message, "artifacts export "+runs[0].Artifact) {
			t.Errorf("the run is %+v", runs[0])
		}
	})
}

func TestHistoryIsBounded(t *testing.T) {
	var r record
	for i := range 2 * maxHistory {
		r.note(Run{Rows: i})
	}
	if len(r.Runs) != maxHistory || r.Runs[0].Rows != maxHistory {
		t.Errorf("it holds %d runs, from number %d", len(r.Runs), r.Runs[0].Rows)
	}
}

func TestExportsAsPeopleNameThem(t *testing.T) {
	base, elsewhere := t.TempDir(), t.TempDir()
	user, err := os.UserHomeDir()
	must(t, err)
	for given, want := range map[[3]string]Export{
		{filepath.Join(elsewhere, "hot.list.CSV"), "", ""}: {elsewhere, "hot.list", "csv"},
		{"~/hot.html", "", ""}:                             {user, "hot", "html"},
		{"", ` "` + elsewhere + `" `, ""}:                  {elsewhere, "", "xlsx"},
		{"", "weekly/", "md"}:                              {filepath.Join(base, "weekly"), "", "md"},
		{"", "~", "Excel"}:                                 {user, "", "xlsx"},
		{"", "", "json"}:                                   {base, "", "json"},
	} {
		if got, err := ParseExport(base, given[0], given[1], given[2]); err != nil || *got != want {
			t.Errorf("%q gave %+v, %v; want %+v", given, got, err, want)
		}
	}
}
