package home

import (
	"slices"
	"strings"
	"time"

	"github.com/pillion-browser/pillion/host/internal/yamlnode"
)

// Credentials are the settings of the sign-in ladder.
type Credentials struct {
	// Sources are tried in this order. Nil stands for [CredentialSources].
	Sources                         []string
	KeePassDatabase, KeePassKeyFile string
	PassStore                       string
	KeepUnlocked                    time.Duration
}

// CredentialSources returns every source of the ladder, in the default order.
func CredentialSources() []string {
	return []string{"session", "1password", "bitwarden", "keepassxc", "pass", "extension", "vault", "page", "user"}
}

func (c *Credentials) parseSource(value yamlnode.Field) (string, error) {
	source, _ := value.Text()
	switch source = strings.ToLower(source); {
	case !slices.Contains(CredentialSources(), source):
		return "", value.Errorf("The sources are ["+strings.Join(CredentialSources(), ", ")+"].", "There is no source %q.", source)
	case slices.Contains(c.Sources, source):
		return "", value.Errorf("Name it once.", "The source %q is listed twice.", source)
	}
	return source, nil
}

func parseDuration(value yamlnode.Field) (time.Duration, error) {
	text, _ := value.Text()
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return 0, value.Errorf("Give one such as 30m or 8h.", "%q is not a length of time.", text)
	}
	return duration, nil
}
