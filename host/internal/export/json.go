package export

import (
	"encoding/json"
	"io"

	"github.com/pillion-browser/pillion/protocol"
)

func writeJSON(w io.Writer, a protocol.Artifact) error {
	a.RowCount, a.NextOffset = len(a.Rows), 0
	if a.Rows == nil {
		a.Rows = [][]any{}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(a)
}
