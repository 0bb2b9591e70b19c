package artifact

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/protocol"
)

// SaveFile stores content as a file artifact, in a folder of its own under a name made safe.
func (s *Store) SaveFile(owner string, a protocol.Artifact, name string, content io.Reader) (protocol.Artifact, error) {
	a.ID, a.CreatedAt = s.nextID()
	a.Path = filepath.Join(s.folder(a.ID), safeName(name))
	err := os.MkdirAll(s.folder(a.ID), 0o700)
	if err == nil {
		err = home.WriteFile(a.Path, func(w io.Writer) (err error) {
			a.Size, err = io.Copy(w, io.LimitReader(content, protocol.MaxFileBytes+1))
			if a.Size > protocol.MaxFileBytes {
				return protocol.Errorf(protocol.LimitExceeded, "The file is over %d GiB.", protocol.MaxFileBytes>>30).
					WithHint("Ask the user to download it.")
			}
			return err
		})
	}
	if err == nil {
		err = home.WriteFile(s.path(a.ID), func(w io.Writer) error { return encode(w, owner, a) })
	}
	if err == nil {
		return a, nil
	}
	_ = os.RemoveAll(s.folder(a.ID))
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return protocol.Artifact{}, refusal
	}
	return protocol.Artifact{}, protocol.Errorf(protocol.StorageFailed, "The file could not be stored: %v.", err).
		WithHint("Check that the disk has room, then download it again.")
}

func (s *Store) folder(id string) string { return filepath.Join(s.dir, strings.ToLower(id)) }

// safeName keeps a site's file name readable, and harmless on any file system and in any shell.
func safeName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.M) || r == '.' || r == '_' {
			return r
		}
		return '-'
	}, name)
	ending := filepath.Ext(name)
	stem := strings.Trim(fmt.Sprintf("%.48s", strings.TrimSuffix(name, ending)), ".-")
	if stem == "" || !filepath.IsLocal(stem) {
		stem = "file" + stem
	}
	return stem + strings.TrimRight(fmt.Sprintf("%.12s", ending), ".")
}
