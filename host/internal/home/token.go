package home

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
)

// Token returns the default agent's token, which is made on first use.
func (d Dir) Token() (string, error) {
	path := d.Path("token")
	saved, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if token := strings.TrimSpace(string(saved)); token != "" {
		return token, os.Chmod(path, 0o600)
	}
	token := rand.Text()
	return token, WriteFile(path, func(w io.Writer) error {
		_, err := io.WriteString(w, token)
		return err
	})
}
