package prompt

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// artifact writes an artifact's facts as JSON, and its rows with tabs between the cells.
func (w *writer) artifact(artifact gjson.Result) {
	rows := artifact.Get("rows")
	var facts []string
	artifact.ForEach(func(key, value gjson.Result) bool {
		if !rows.Exists() || key.Str != "rows" && key.Str != "columns" && key.Str != "next_offset" {
			facts = append(facts, key.Raw+":"+value.Raw)
		}
		return true
	})
	w.bounded("artifact", "{"+strings.Join(facts, ",")+"}")
	if !rows.Exists() {
		return
	}

	var table strings.Builder
	table.WriteString(tableRow(artifact.Get("columns")))
	total := artifact.Get("row_count").Int()
	next := total
	if offset := artifact.Get("next_offset").Int(); offset > 0 {
		next = offset
	}
	for i, row := range rows.Array() {
		if i > 0 && table.Len() > maxValueBytes {
			next--
		} else {
			table.WriteString(tableRow(row))
		}
	}
	fence(&w.Builder, table.String())
	if next < total {
		w.line("note", fmt.Sprintf("%d more rows. An export has them all; artifacts.get reads on from offset %d.", total-next, next))
	}
}

func tableRow(row gjson.Result) string {
	var cells []string
	for _, cell := range row.Array() {
		text := cell.String()
		if cell.Type == gjson.Number {
			text = cell.Raw
		}
		cells = append(cells, OneLine(text))
	}
	return Shorten(strings.Join(cells, "\t"), maxValueBytes) + "\n"
}
