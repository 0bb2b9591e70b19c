package managers

import (
	"encoding/base64"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
)

func startKeePass(s *Setup, items []Item) error {
	if err := s.find("keepassxc-cli"); err != nil {
		return err
	}
	s.KeePassDatabase = filepath.Join(s.dir, "Passwords.kdbx")
	s.Env = []string{"KPXC_CONFIG=" + filepath.Join(s.dir, "config.ini"), "KPXC_CONFIG_LOCAL=" + filepath.Join(s.dir, "local.ini")}

	uuid := func(n int) string { return base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "%016d", n)) }
	var entries strings.Builder
	for i, item := range items {
		if item.Card != nil {
			continue
		}
		fmt.Fprintf(&entries, "<Entry><UUID>%s</UUID>", uuid(i+1))
		for key, value := range map[string]string{
			"Title": item.title(), "URL": item.URL, "UserName": item.Username, "Password": item.Password, "otp": item.otpauth(),
		} {
			if value != "" {
				fmt.Fprintf(&entries, "<String><Key>%s</Key><Value>%s</Value></String>", key, html.EscapeString(value))
			}
		}
		entries.WriteString("</Entry>")
	}
	source := filepath.Join(s.dir, "import.xml")
	defer os.Remove(source)
	document := fmt.Appendf(nil, "<KeePassFile><Meta/><Root><Group><UUID>%s</UUID><Name>Root</Name>%s</Group></Root></KeePassFile>", uuid(0), &entries)
	if err := os.WriteFile(source, document, 0o600); err != nil {
		return err
	}
	return s.run(Master+"\n"+Master+"\n", s.Program, "import", "--set-password", "--decryption-time=100", source, s.KeePassDatabase)
}
