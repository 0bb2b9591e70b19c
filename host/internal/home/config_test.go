package home

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

func readConfig(t *testing.T, text string) (Config, error) {
	t.Helper()
	dir := Dir(t.TempDir())
	if err := os.WriteFile(dir.Path("config.yaml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir.Config()
}

func TestConfigAsPeopleSaveIt(t *testing.T) {
	const clean = "port: 8000\nallowed_origins: [app://one]\n"
	want, err := readConfig(t, clean)
	if err != nil || want.Port != 8000 || want.AllowedOrigins[0] != "app://one" {
		t.Fatalf("got %+v, %v", want, err)
	}
	for _, text := range []string{
		"\ufeff" + clean,
		strings.ReplaceAll(clean, "\n", "\r\n"),
		"---\n" + clean + "---\n",
		strings.Replace(clean, "8000", `"8000"`, 1),
		"# Mine\nport: 8000\nallowed_origins: app://one\nexport_dir:\n",
		strings.ReplaceAll(clean, " ", "\u00a0"),
	} {
		if got, err := readConfig(t, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
}

func TestConfigMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\nprot: 1":              `line 2: There is no key "prot"`,
		"port: eighty":           `line 1: "eighty" is not a port`,
		"port: 70000":            "up to 65535",
		"port:80":                "key: value",
		"port: 1\nport: 2":       "line 2",
		"allowed_origins: ['*']": "exact origins",
		"schedule_keep: 0":       "from 1 to 10000",
		"schedule_keep: 30d":     `"30d" is not a count of tables`,
		"format: 2":              "Upgrade Pillion",
	} {
		if _, err := readConfig(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}
