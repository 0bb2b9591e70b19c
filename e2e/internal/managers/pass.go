package managers

import (
	"cmp"
	"os"
	"path/filepath"
)

func startPass(s *Setup, items []Item) error {
	if err := s.find("pass"); err != nil {
		return err
	}
	keys := filepath.Join(s.dir, "g")
	s.PassStore = filepath.Join(s.dir, "store")
	s.Env = []string{"GNUPGHOME=" + keys, "PASSWORD_STORE_DIR=" + s.PassStore}
	if err := os.Mkdir(keys, 0o700); err != nil {
		return err
	}
	// An agent that caches nothing keeps the store locked until Pillion has the passphrase.
	settings := "default-cache-ttl 0\nmax-cache-ttl 0\ns2k-count 65536\ndisable-scdaemon\n"
	if err := os.WriteFile(filepath.Join(keys, "gpg-agent.conf"), []byte(settings), 0o600); err != nil {
		return err
	}
	s.stop = func() { _ = s.run("", "gpgconf", "--homedir", keys, "--kill", "all") }

	const owner = "test@example.com"
	err := s.run(Master+"\n", "gpg", "--batch", "--pinentry-mode=loopback", "--passphrase-fd=0", "--quick-generate-key", owner, "future-default")
	if err != nil {
		return err
	}
	if err := s.run("", s.Program, "init", owner); err != nil {
		return err
	}
	for _, item := range items {
		if item.Card != nil {
			continue
		}
		text := item.Password + "\n"
		if item.Username != "" {
			text += "login: " + item.Username + "\n"
		}
		if item.URL != "" {
			text += "url: " + item.URL + "\n"
		}
		name := cmp.Or(item.Title, item.title()+"/"+cmp.Or(item.Username, "login"))
		if err := s.run(text+item.otpauth(), s.Program, "insert", "--multiline", "--", name); err != nil {
			return err
		}
	}
	return nil
}
