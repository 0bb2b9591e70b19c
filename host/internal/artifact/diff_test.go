package artifact

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pillion-browser/pillion/protocol"
)

// tableOf reads JSON rows, of which the first names the columns.
func tableOf(t *testing.T, rows string) protocol.Artifact {
	t.Helper()
	var a protocol.Artifact
	if err := protocol.Unmarshal([]byte("["+rows+"]"), &a.Rows); err != nil {
		t.Fatal(err)
	}
	for _, name := range a.Rows[0] {
		a.Columns = append(a.Columns, name.(string))
	}
	a.Rows = a.Rows[1:]
	return a
}

func TestDiffAnswers(t *testing.T) {
	for name, c := range map[string]struct{ before, after, key, want, warning string }{
		"all three": {`["id","v"],[1,"a"],[2,"b"],[3,"c"]`, `["id","v"],[4,"d"],[3,"c"],[2,"B"]`, "id",
			"+[[4 d]] -[[1 a]] ~[{2 2 [{v b B}]}]", ""},
		"columns move, come and go": {`["id","gone","v"],[1,"x","a"],[2,"y","b"]`, `["v","new","id"],["a",7,1],["c",8,3]`, " ID",
			"+[[c 8 3 <nil>]] -[[b <nil> 2 y]] ~[]", ""},
		"columns of one name": {`["id","v","v"],[1,"a","b"]`, `["id","v","v"],[1,"a","c"]`, "id", "+[] -[] ~[{1 0 [{v b c}]}]", ""},
		"numbers and text": {`["id","a","b","c","d"],[1,19.9,1e3,null,5.0]`, `["id","a","b","c","d"],["1","19.90",1000,"",5]`, "id",
			"+[] -[] ~[]", ""},
		"text is exact": {`["id","v"],["007","1.10"],["8",1]`, `["id","v"],["007","1.1"],["08",1]`, "id",
			"+[[08 1]] -[[8 1]] ~[{007 0 [{v 1.10 1.1}]}]", ""},
		"long integers": {`["id","v"],[9007199254740993,9007199254740993]`, `["id","v"],[9007199254740992,1],["9007199254740993",9007199254740992]`,
			"id", "+[[9007199254740992 1]] -[] ~[{9007199254740993 1 [{v 9007199254740993 9007199254740992}]}]", ""},
		"a repeated key": {`["k","v"],["a",1],["a",2]`, `["k","v"],["a",3],["a",1]`, "k", "+[] -[] ~[{a 0 [{v 2 3}]}]", "repeated in 4"},
		"no guess":       {`["k","v"],["a",1],["a",2]`, `["k","v"],["a",3]`, "k", "+[[a 3]] -[[a 1] [a 2]] ~[]", "repeated in 3"},
		"empty keys":     {`["k","v"],[null,1],["",2]`, `["k","v"],["",1],["",3]`, "k", "+[[ 3]] -[[ 2]] ~[]", "empty or repeated"},
		"no key at all":  {`["k","v"],["a",7],["a",7]`, `["k","v"],["a",7],["a",9]`, "", "+[[a 9]] -[[a 7]] ~[]", "No column"},
		"a lone figure":  {`["price"],["$5"]`, `["price"],["$6"]`, "", "+[] -[] ~[{<nil> 0 [{price $5 $6}]}]", ""},
		"an empty list":  {`["id"],[1]`, `[]`, "id", "+[] -[[1]] ~[]", ""},
		"short rows":     {`["id","v"],[1]`, `["id","v"],[1,2]`, "id", "+[] -[] ~[{1 0 [{v <nil> 2}]}]", ""},
	} {
		d, err := Diff(tableOf(t, c.before), tableOf(t, c.after), c.key)
		got, warned := fmt.Sprintf("+%v -%v ~%v", d.Added, d.Removed, d.Changed), strings.Join(d.Warnings, " ")
		if err != nil || got != c.want || !strings.Contains(warned, c.warning) || (warned == "") != (c.warning == "") {
			t.Errorf("%s: got %s %q %v, want %s %q", name, got, warned, err, c.want, c.warning)
		}
	}
}

func TestDiffChoosesAKey(t *testing.T) {
	for _, c := range []struct{ want, columns, before, after string }{
		{"url", `"rank","title","image","url"`, `[1,"A","/a.png","/a"],[2,"B","/b.png","/b"]`, `[1,"B!","/b.png","/b"],[2,"C","/c.png","/c"]`},
		{"itemId", `"title","itemId"`, `["A",7],["B",9]`, `["A",8],["B",9]`},
		{"标题", `"排名","热度","标题"`, `[1,"3万","甲"],[2,"2万","乙"]`, `[1,"3万","乙"],[2,"2万","丙"]`},
		{"city", `"n","price","city"`, `[1,"$5","Oslo"],[2,"$6","Rome"]`, `[1,"$6","Rome"],[2,"$5","Lima"]`},
		{"title", `"link","title"`, `["/a?t=1","A"],["/b?t=1","B"]`, `["/a?t=2","A"],["/b?t=2","B"]`},
		{"name", `"user_id","name"`, `[1,"A"],[1,"B"]`, `[1,"A"],[2,"C"]`},
		{"title", `"rank","title"`, `[1,"A"],[2,"A"],[3,"B"]`, `[1,"C"],[2,"A"],[3,"B"]`},
		{"day", `"sales","day"`, `[5,"2026-01-01"],[6,"2026-01-02"]`, `[6,"2026-01-02"],[5,"2026-01-03"]`},
		{"year", `"year","sales"`, `[2024,5],[2025,6]`, `[2025,7],[2026,5]`},
		{"rank", `"score","rank"`, `[50,1],[40,2]`, `[60,1],[45,2]`},
	} {
		d, err := Diff(tableOf(t, "["+c.columns+"],"+c.before), tableOf(t, "["+c.columns+"],"+c.after), "")
		if err != nil || d.Key != c.want {
			t.Errorf("of %s it chose %q (%v), want %q", c.columns, d.Key, err, c.want)
		}
	}
}

func TestDiffSaysWhatIsWrong(t *testing.T) {
	one, other := tableOf(t, `["id","old"],[1,2]`), tableOf(t, `["id","new"],[1,2]`)
	for want, c := range map[string]struct {
		after protocol.Artifact
		key   string
	}{
		`The tables have no column "di"`:        {other, "di"},
		`The later table has no column "old"`:   {other, "old"},
		`The earlier table has no column "new"`: {other, "new"},
		"share no column":                       {tableOf(t, `["x"],[1]`), ""},
		"a file, not a table":                   {protocol.Artifact{Path: "a.pdf"}, ""},
	} {
		if _, err := Diff(one, c.after, c.key); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	other.Partial = true
	d, _ := Diff(one, other, "")
	if got := fmt.Sprint(d.ColumnsAdded, d.ColumnsRemoved, d.Warnings); !strings.HasPrefix(got, "[new] [old] [The later table is only part") {
		t.Error(got)
	}
}

func TestApplyingADiffGivesTheLaterTable(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	cells := rapid.SampledFrom([]any{nil, "", "a", "b", "1", json.Number("1"), json.Number("2.0"), json.Number("9007199254740993"), true})
	rows := rapid.SliceOfN(rapid.SliceOfN(cells, 3, 3), 0, 12)
	columns := []string{"k", "v", "w"}
	rapid.Check(t, func(t *rapid.T) {
		before := protocol.Artifact{Columns: columns, Rows: rows.Draw(t, "before")}
		after := protocol.Artifact{Columns: columns, Rows: rows.Draw(t, "after")}
		key := rapid.SampledFrom([]string{"", "k"}).Draw(t, "key")
		d, err := Diff(before, after, key)
		if err != nil {
			t.Fatal(err)
		}
		balance := map[[3]string]int{}
		count := func(by int, rows ...[]any) {
			for _, row := range rows {
				balance[[3]string{Identity(row[0]), Identity(row[1]), Identity(row[2])}] += by
			}
		}
		count(1, slices.Concat(before.Rows, d.Added)...)
		count(-1, slices.Concat(after.Rows, d.Removed)...)
		for _, change := range d.Changed {
			old := slices.Clone(after.Rows[change.Row])
			for _, cell := range change.Cells {
				old[slices.Index(columns, cell.Column)] = cell.Old
			}
			count(-1, old)
			count(1, after.Rows[change.Row])
		}
		maps.DeleteFunc(balance, func(_ [3]string, n int) bool { return n == 0 })
		if len(balance) > 0 || d.Counts.Removed+d.Counts.Changed+d.Counts.Unchanged != len(before.Rows) {
			t.Fatalf("%+v leaves %v", d, balance)
		}
		after.Rows = rapid.Permutation(before.Rows).Draw(t, "shuffled")
		if d, _ := Diff(before, after, key); d.Counts != (protocol.DiffCounts{Unchanged: len(before.Rows)}) {
			t.Fatalf("a shuffle gave %+v", d)
		}
	})
}

func TestAnAgentDiffsOnlyItsOwnTables(t *testing.T) {
	store := Open(t.TempDir())
	own, _ := store.Save("one", tableOf(t, `["id"],[1]`))
	others, _ := store.Save("two", tableOf(t, `["id"],[2]`))
	for _, ids := range [][2]string{{own.ID, others.ID}, {others.ID, own.ID}} {
		if _, err := store.Diff("one", ids[0], ids[1], ""); err == nil || !strings.Contains(err.Error(), "no artifact") {
			t.Errorf("got %v", err)
		}
	}
	if d, err := store.Diff(User, own.ID, others.ID, ""); err != nil || d.Counts != (protocol.DiffCounts{Added: 1, Removed: 1}) {
		t.Errorf("the user got %+v, %v", d, err)
	}
}
