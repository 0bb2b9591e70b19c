package protocol

// A Diff is what changed from one table to another.
type Diff struct {
	// Before and After are the artifacts' ids.
	Before string `json:"before"`
	After  string `json:"after"`
	// Key is the column by which rows were paired. It is empty when no column
	// tells the rows apart, and whole rows were compared.
	Key    string     `json:"key"`
	Counts DiffCounts `json:"counts"`
	// Columns lays out the rows of Added and Removed: the later table's
	// columns, then ColumnsRemoved. Only columns of both tables are compared.
	Columns        []string `json:"columns"`
	ColumnsAdded   []string `json:"columns_added,omitempty"`
	ColumnsRemoved []string `json:"columns_removed,omitempty"`
	// Added and Changed are in the later table's order, and Removed in the earlier one's.
	Added   [][]any      `json:"added"`
	Removed [][]any      `json:"removed"`
	Changed []ChangedRow `json:"changed"`
	// LeftOut counts the rows that follow those listed, and NextOffset is where they start.
	LeftOut    int `json:"left_out,omitempty"`
	NextOffset int `json:"next_offset,omitempty"`
	// Warnings say why the answer may mislead.
	Warnings []string `json:"warnings,omitempty"`
}

// DiffCounts counts all rows, also when a [Diff] lists only some.
type DiffCounts struct {
	Added     int `json:"added"`
	Removed   int `json:"removed"`
	Changed   int `json:"changed"`
	Unchanged int `json:"unchanged"`
}

// A ChangedRow is in both tables, with different cells.
type ChangedRow struct {
	Key any `json:"key"`
	// Row is its index in the later table.
	Row   int           `json:"row"`
	Cells []ChangedCell `json:"cells"`
}

// A ChangedCell holds both values as they were collected.
type ChangedCell struct {
	Column string `json:"column"`
	Old    any    `json:"old"`
	New    any    `json:"new"`
}
