package home

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pillion-browser/pillion/extension"
	"github.com/pillion-browser/pillion/skills"
)

// UnpackSkills writes out the packaged packs and returns their folder.
func (d Dir) UnpackSkills() (string, error) {
	return d.PackagedSkills(), mirror(skills.Files(), d.PackagedSkills())
}

// UnpackExtension writes out the extension and returns its folder.
func (d Dir) UnpackExtension() (string, error) {
	return d.Extension(), mirror(stamped{extension.Files()}, d.Extension())
}

// mirror makes dir a copy of files, and touches only what differs.
func mirror(files fs.FS, dir string) error {
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		path := filepath.Join(dir, name)
		if entry.IsDir() {
			return os.MkdirAll(path, 0o700)
		}
		want, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if have, err := os.ReadFile(path); err == nil && bytes.Equal(have, want) {
			return nil
		}
		return WriteBytes(path, want)
	})
	if err != nil {
		return err
	}
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		// A dot file may be another process's write in progress.
		if err != nil || strings.HasPrefix(entry.Name(), ".") {
			return nil //nolint:nilerr // What vanished needs no removing.
		}
		if _, err := fs.Stat(files, name); errors.Is(err, fs.ErrNotExist) {
			return os.RemoveAll(filepath.Join(dir, name))
		}
		return nil
	})
}
