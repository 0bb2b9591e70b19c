package mcp

import (
	"regexp"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestWorkspacesAreReadable(t *testing.T) {
	for name, want := range map[string]string{
		"Claude Code":                      "claude-code",
		"通义 灵码\n":                          "通义-灵码",
		"\x1b✨":                            "mcp",
		"Visual Studio Code - Insiders v2": "visual-studio-code-insid",
	} {
		if got := newWorkspace(&sdk.Implementation{Name: name}); !regexp.MustCompile(`^` + want + `-\w{4}$`).MatchString(got) {
			t.Errorf("%q has the workspace %q, want %s-…", name, got, want)
		}
	}
}
