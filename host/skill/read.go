package skill

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pillion-browser/pillion/protocol"
)

// MaxFileBytes bounds each file that is read from a pack.
const MaxFileBytes = 4 << 20

// Read returns a text file of the pack, named by its path from the pack's
// folder. Neither the path nor a link may lead out of that folder.
// Its error is a [*protocol.Error].
func (f Folder) Read(file string) (string, error) {
	name := filepath.FromSlash(strings.ReplaceAll(file, `\`, "/"))
	if !filepath.IsLocal(name) {
		return "", protocol.Errorf(protocol.InvalidArgument, "The path %.200q is not inside the pack %s.", file, f.Name).
			WithHint(`Give a path from the pack's folder, such as "reference.md".`)
	}
	root, err := os.OpenRoot(f.Dir)
	if err != nil {
		return "", protocol.Errorf(protocol.InvalidPack, "The folder %s cannot be opened: %v.", f.Dir, reason(err)).
			WithHint("Check its permissions and, if it is a link, where it leads.")
	}
	defer func() { _ = root.Close() }()

	data, err := readRegular(root, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", protocol.Errorf(protocol.NotFound, "The pack %s has no file %.200q.", f.Name, file).
			WithHint("%s", missingFileHint(root, name))
	case err != nil:
		return "", protocol.Errorf(protocol.InvalidArgument, "The file %.200q of the pack %s cannot be read: %v.",
			file, f.Name, reason(err)).WithHint("It must be a readable file inside the pack; a link must be relative and stay inside.")
	}
	return decodeText(file, data)
}

func readRegular(root *os.Root, name string) ([]byte, error) {
	// Opening a named pipe would block.
	info, err := root.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
}

func missingFileHint(root *os.Root, name string) string {
	const shown = 12
	entries, _ := fs.ReadDir(root.FS(), filepath.ToSlash(filepath.Dir(name)))
	var names []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") && len(names) < shown {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return "Check the path, or create the file."
	}
	return "Check the name and its letter case, or create the file. Its folder holds: " + strings.Join(names, ", ") + "."
}

// reason drops the operation and path, which the message already gives.
func reason(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func decodeText(file string, data []byte) (string, error) {
	if len(data) > MaxFileBytes {
		return "", protocol.Errorf(protocol.LimitExceeded, "The file %q is over %d MiB.", file, MaxFileBytes>>20).
			WithHint("Split it into smaller files.")
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return "", protocol.Errorf(protocol.InvalidArgument, "The file %q is not UTF-8 text.", file).
			WithHint("If it is text, save it with the UTF-8 encoding.")
	}
	return string(text), nil
}
