package artifact_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/pillion-browser/pillion/host/internal/artifact"
	"github.com/pillion-browser/pillion/protocol"
)

// FuzzStoredFile holds that a file is refused, or is a whole table that reads the same page by page.
func FuzzStoredFile(f *testing.F) {
	const id = "01kdak3p80q4w7e2r9t5y6v8bn"
	sample, err := os.ReadFile("../../../e2e/testdata/home/artifacts/" + id + ".json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Add([]byte(`{"format":1,"id":"` + id + `","columns":["a","b"],"row_count":2,"rows":[[1,2],null]}`))
	f.Add([]byte(`{"format":1,"id":"` + id + `","columns":["a"],"row_count":1000000,"rows":[[1]]}`))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content []byte) {
		if err := os.WriteFile(filepath.Join(dir, id+".json"), content, 0o600); err != nil {
			t.Fatal(err)
		}
		store := artifact.Open(dir)
		whole, err := store.Get(artifact.User, id)
		if err != nil {
			wantCode(t, err, protocol.StorageFailed)
			return
		}
		if len(whole.Rows) != whole.RowCount {
			t.Fatalf("%d rows of %d", len(whole.Rows), whole.RowCount)
		}
		for y, row := range whole.Rows {
			page, err := store.GetPage(artifact.User, id, y, 1)
			if err != nil || row == nil || !reflect.DeepEqual(page.Rows, [][]any{row}) {
				t.Fatalf("row %d is %#v, and %v (%v) alone", y, row, page.Rows, err)
			}
		}
	})
}
