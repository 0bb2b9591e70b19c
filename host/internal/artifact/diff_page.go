package artifact

import "github.com/pillion-browser/pillion/protocol"

// Diff is [Diff] of two stored tables that viewer may see.
func (s *Store) Diff(viewer, beforeID, afterID, key string) (protocol.Diff, error) {
	before, err := s.Get(viewer, beforeID)
	if err != nil {
		return protocol.Diff{}, err
	}
	after, err := s.Get(viewer, afterID)
	if err != nil {
		return protocol.Diff{}, err
	}
	return Diff(before, after, key)
}

// DiffPage narrows each list of a whole diff to at most limit rows from offset on.
func DiffPage(d protocol.Diff, offset, limit int) protocol.Diff {
	d.Added = narrow(d.Added, offset, limit, &d.LeftOut)
	d.Removed = narrow(d.Removed, offset, limit, &d.LeftOut)
	d.Changed = narrow(d.Changed, offset, limit, &d.LeftOut)
	if d.LeftOut > 0 {
		d.NextOffset = offset + limit
	}
	return d
}

func narrow[Row any](rows []Row, offset, limit int, leftOut *int) []Row {
	start, end := window(len(rows), offset, limit)
	*leftOut += len(rows) - end
	return rows[start:end]
}
