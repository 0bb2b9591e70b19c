package artifact_test

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/pillion-browser/pillion/host/internal/artifact"
)

func TestPage(t *testing.T) {
	whole := table(5)
	for _, test := range []struct{ offset, limit, start, end, next int }{
		{0, 2, 0, 2, 2},
		{2, 3, 2, 5, 0},
		{3, 0, 3, 5, 0},
		{-1, 1, 0, 1, 1},
		{1, math.MaxInt, 1, 5, 0},
		{math.MaxInt, 2, 5, 5, 0},
	} {
		got := artifact.Page(whole, test.offset, test.limit)
		if !reflect.DeepEqual(got.Rows, whole.Rows[test.start:test.end]) || got.RowCount != 5 || got.NextOffset != test.next {
			t.Errorf("%+v gave %+v", test, got)
		}
	}
	if data, _ := json.Marshal(artifact.Page(table(0), 0, 200)); !strings.Contains(string(data), `"rows":[]`) {
		t.Errorf("an empty table is %s", data)
	}
}

func TestGetPageAgreesWithPageAfterAnyOtherPage(t *testing.T) {
	store := artifact.Open(t.TempDir())
	whole := save(t, store, "agent", table(4))
	var windows [][2]int
	for offset := range 6 {
		for limit := range 4 {
			windows = append(windows, [2]int{offset, limit})
		}
	}
	for _, before := range windows {
		for _, after := range windows {
			for _, w := range [][2]int{before, after} {
				got, err := store.GetPage("agent", whole.ID, w[0], w[1])
				if want := artifact.Page(whole, w[0], w[1]); err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("%v then %v: got %+v, %v, want %+v", before, after, got, err, want)
				}
			}
		}
	}
}
