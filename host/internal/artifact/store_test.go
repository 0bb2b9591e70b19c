package artifact_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/pillion-browser/pillion/host/internal/artifact"
	"github.com/pillion-browser/pillion/protocol"
)

func table(rows int) protocol.Artifact {
	a := protocol.Artifact{Tool: "sample.extract", Columns: []string{"rows", "title"}}
	for i := range rows {
		a.Rows = append(a.Rows, []any{json.Number(strconv.Itoa(i)), "标题 ]}\n" + strconv.Itoa(i)})
	}
	return a
}

func save(t *testing.T, store *artifact.Store, owner string, a protocol.Artifact) protocol.Artifact {
	t.Helper()
	saved, err := store.Save(owner, a)
	if err != nil {
		t.Error(err)
	}
	return saved
}

func wantCode(t *testing.T, err error, code protocol.Code) {
	t.Helper()
	if failure, ok := errors.AsType[*protocol.Error](err); !ok || failure.Code != code || failure.Hint == "" {
		t.Errorf("got %v, want %s with a hint", err, code)
	}
}

func listed(store *artifact.Store, viewer string) (ids []string, failures []error) {
	artifacts, failures := store.List(viewer)
	for _, a := range artifacts {
		ids = append(ids, a.ID)
	}
	return ids, failures
}

func TestSavedArtifactReadsBack(t *testing.T) {
	for _, rows := range []int{0, 1, 3000} {
		dir := filepath.Join(t.TempDir(), "artifacts")
		saved := save(t, artifact.Open(dir), "agent", table(rows))
		got, err := artifact.Open(dir).Get("agent", saved.ID)
		if err != nil || !reflect.DeepEqual(got, saved) || got.RowCount != rows || got.CreatedAt.IsZero() {
			t.Errorf("%d rows came back changed: %v", rows, err)
		}
		if data, err := os.ReadFile(filepath.Join(dir, saved.ID+".json")); err != nil || !json.Valid(data) {
			t.Errorf("the file of %d rows is not JSON: %v", rows, err)
		}
	}
}

func TestListIsNewestFirst(t *testing.T) {
	store := artifact.Open(t.TempDir())
	var saved [4][]string
	var agents sync.WaitGroup
	for i := range saved {
		agents.Go(func() {
			for range 10 {
				saved[i] = slices.Insert(saved[i], 0, save(t, store, strconv.Itoa(i), table(1)).ID)
			}
		})
	}
	agents.Wait()
	for i, want := range saved {
		if got, failures := listed(store, strconv.Itoa(i)); failures != nil || !slices.Equal(got, want) {
			t.Errorf("got %v, %v, want %v", got, failures, want)
		}
	}
	if all, _ := listed(store, artifact.User); len(all) != 40 {
		t.Errorf("the user sees %d of 40", len(all))
	}
}

func TestOnlyOwnerAndUserReachAnArtifact(t *testing.T) {
	store := artifact.Open(t.TempDir())
	for _, viewer := range []string{"owner", artifact.User} {
		id := save(t, store, "owner", table(1)).ID
		_, err := store.Get("other", id)
		wantCode(t, err, protocol.NotFound)
		wantCode(t, store.Remove("other", id), protocol.NotFound)
		if err := store.Remove(viewer, id); err != nil {
			t.Error(err)
		}
		_, err = store.Get(viewer, id)
		wantCode(t, err, protocol.NotFound)
	}
}

func TestIDsAreNeverPaths(t *testing.T) {
	parent := t.TempDir()
	outside := save(t, artifact.Open(parent), "agent", table(1)).ID
	dir := filepath.Join(parent, "artifacts")
	store := artifact.Open(dir)
	for _, id := range []string{"", "..", "../" + outside, `..\` + outside, filepath.Join(parent, outside), "a\x00"} {
		_, err := store.Get(artifact.User, id)
		wantCode(t, err, protocol.NotFound)
		wantCode(t, store.Remove(artifact.User, id), protocol.NotFound)
	}
	if ids, failures := listed(store, artifact.User); ids != nil || failures != nil {
		t.Errorf("a new store lists %v, %v", ids, failures)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("reading created the folder")
	}
}

func TestUnreadableFileIsReportedAndKept(t *testing.T) {
	replace := func(old, with string) func(string) string {
		return func(text string) string { return strings.Replace(text, old, with, 1) }
	}
	for name, test := range map[string]struct {
		damage  func(string) string
		says    string
		listing int
	}{
		"empty":        {func(string) string { return "" }, "damaged", 1},
		"cut in head":  {func(text string) string { return text[:40] }, "damaged", 1},
		"cut in rows":  {func(text string) string { return text[:len(text)-12] }, "damaged", 1},
		"no format":    {replace(`"format":1,`, ""), "no format number", 1},
		"newer":        {func(string) string { return `{"format":2,"columns":{}}` }, "upgrade", 1},
		"other id":     {replace(`"id":"0`, `"id":"1`), "holds the id", 1},
		"absurd count": {replace(`"row_count":3`, `"row_count":-1`), "claims", 1},
		"bad row":      {replace("[1,", "[1,,"), "row 2 of 3", 0},
		"lost row":     {replace(`"row_count":3`, `"row_count":4`), "row 4 of 4", 0},
		"extra row":    {replace(`"row_count":3`, `"row_count":2`), "more than", 0},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			store := artifact.Open(dir)
			good, bad := save(t, store, "agent", table(3)).ID, save(t, store, "agent", table(3)).ID
			path := filepath.Join(dir, bad+".json")
			data, err := os.ReadFile(path)
			damaged := test.damage(string(data))
			if err := errors.Join(err, os.WriteFile(path, []byte(damaged), 0o600)); err != nil {
				t.Fatal(err)
			}

			_, err = store.Get("agent", bad)
			wantCode(t, err, protocol.StorageFailed)
			if err == nil || !strings.Contains(err.Error(), test.says) || !strings.Contains(err.Error(), path) {
				t.Errorf("got %v, want the path and %q", err, test.says)
			}
			if ids, failures := listed(store, "agent"); !slices.Contains(ids, good) || len(failures) != test.listing {
				t.Errorf("listed %v, %v", ids, failures)
			}
			if store.Remove("other", bad) == nil {
				t.Error("another agent removed it")
			}
			if after, _ := os.ReadFile(path); string(after) != damaged {
				t.Error("the file was changed")
			}
			if err := store.Remove(artifact.User, bad); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestSaveRefusals(t *testing.T) {
	dir := t.TempDir()
	store := artifact.Open(dir)
	_, err := store.Save("agent", protocol.Artifact{Rows: make([][]any, protocol.MaxRows+1)})
	wantCode(t, err, protocol.LimitExceeded)
	_, err = store.Save("agent", protocol.Artifact{Rows: [][]any{{"fine"}, {json.Number("no number")}}})
	wantCode(t, err, protocol.StorageFailed)
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("failed saves left %v", left)
	}
	notAFolder := filepath.Join(dir, save(t, store, "agent", table(1)).ID+".json")
	_, err = artifact.Open(notAFolder).Save("agent", table(1))
	wantCode(t, err, protocol.StorageFailed)
}
