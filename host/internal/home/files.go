package home

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// WriteFile replaces path with what write produces, readable by the owner
// only. Readers see the old file or the new one, and on return the new one
// survives a power cut.
func WriteFile(path string, write func(io.Writer) error) error {
	dir := filepath.Dir(path)
	temp, err := os.OpenFile(Unfinished(dir), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return notWritten(path, err)
	}
	defer os.Remove(temp.Name())

	buffered := bufio.NewWriterSize(temp, 64<<10)
	if err := cmp.Or(write(buffered), buffered.Flush(), temp.Sync(), temp.Close()); err != nil {
		return notWritten(path, err)
	}
	if err := os.Rename(temp.Name(), path); err != nil {
		return err
	}
	return syncDir(dir)
}

// notWritten names the file that was wanted, and not its unfinished form.
func notWritten(path string, err error) error {
	if ofFile, ok := errors.AsType[*fs.PathError](err); ok && strings.HasPrefix(filepath.Base(ofFile.Path), unfinishedPrefix) {
		err = ofFile.Err
	}
	if strings.HasPrefix(filepath.Base(path), unfinishedPrefix) {
		path = "in " + filepath.Dir(path)
	}
	return fmt.Errorf("writing %s: %w", path, err)
}

func syncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil // Windows cannot open a folder for syncing.
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// WriteBytes stores data at path as [WriteFile] does.
func WriteBytes(path string, data []byte) error {
	return WriteFile(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteJSON stores value at path as [WriteFile] does.
func WriteJSON(path string, value any) error {
	return WriteFile(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	})
}

// ReadStore fills value from a JSON store whose "format" is at most format.
// A store that does not exist yet leaves value as it is.
func ReadStore(path string, format int, value any) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	var header struct{ Format int }
	if err := json.Unmarshal(data, &header); err != nil {
		return Damaged(path, err)
	}
	if err := CheckFormat(path, header.Format, format); err != nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return Damaged(path, err)
	}
	return nil
}

// CheckFormat refuses a store that this version cannot understand.
func CheckFormat(path string, found, supported int) error {
	switch {
	case found < 1:
		return Damaged(path, errors.New("it has no format number"))
	case found > supported:
		return fmt.Errorf("%s has format %d, but this Pillion reads up to %d; upgrade Pillion", path, found, supported)
	}
	return nil
}

// Damaged describes a store that cannot be read. The file is left as it is.
func Damaged(path string, cause error) error {
	return fmt.Errorf("%s is damaged (%w); restore it from a backup or move it away", path, cause)
}
