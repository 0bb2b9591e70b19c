package home

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// A token that was cut shorter than this could be guessed.
const minTokenBytes = 16

// Token returns the default agent's token, which is made on first use.
func (d Dir) Token() (string, error) {
	path := d.Path("token")
	saved, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if token := strings.TrimSpace(string(saved)); token != "" {
		if len(token) < minTokenBytes || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return "", Damaged(path, fmt.Errorf("a token is one word of at least %d ASCII characters", minTokenBytes))
		}
		return token, os.Chmod(path, 0o600)
	}
	token := rand.Text()
	return token, WriteBytes(path, []byte(token))
}
