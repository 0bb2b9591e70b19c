package prompt

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pillion-browser/pillion/host/skill"
)

func sampleTools(t *testing.T, names ...string) *Toolset {
	t.Helper()
	var methods []method
	for _, name := range names {
		m := method{Name: name, Description: "Does its job."}
		if err := json.Unmarshal([]byte(`{"type": "object", "additionalProperties": false, "properties": {
			"tab": {"type": "integer", "description": "Shared."}, "timeout_ms": {"type": "integer"},
			"text": {"type": "string", "description": "What to type."}, "steps": {"type": ["null", "array"], "items": true}
		}}`), &m.Params); err != nil {
			t.Fatal(err)
		}
		methods = append(methods, m)
	}
	return newToolset(methods)
}

func TestNewEverydayMethodsBecomeTools(t *testing.T) {
	tools := sampleTools(t, "page.extract", "credentials.login", "credentials.pay").Tools
	if len(tools) != 3 || tools[0].Name != "page_extract" || tools[1].Name != "credentials_login" ||
		!strings.HasSuffix(tools[2].Description, ": credentials.pay") {
		t.Fatalf("tools: %+v", tools)
	}
	got, _ := json.Marshal(tools[0].InputSchema)
	want := `{"type":"object","properties":{"steps":{"type":"array","items":{}},"tab":{"type":"integer"},` +
		`"text":{"type":"string","description":"What to type."}}}`
	if string(got) != want {
		t.Errorf("schema:\n got %s\nwant %s", got, want)
	}
}

func TestResolve(t *testing.T) {
	tools := sampleTools(t, "page.fill", "batch")
	for _, c := range []struct{ tool, arguments, want string }{
		{"page_fill", ``, `page.fill {"workspace":"own"}`},
		{"page_fill", `{"text":"12","timeout_ms":"50","tab":null}`, `page.fill {"text":"12","timeout_ms":50,"workspace":"own"}`},
		{"page_fill", `{"workspace":"other"}`, `page.fill {"workspace":"other"}`},
		{"batch", `{"steps":[{"method":"page_fill"}]}`, `batch {"steps":[{"method":"page.fill"}],"workspace":"own"}`},
		{"call", `{}`, `methods.list {"name":"","workspace":"own"}`},
		{"call", `{"method":"page_fill","describe":true}`, `methods.list {"name":"page.fill","workspace":"own"}`},
		{"call", `{"method":"x.y","params":"{\"id\":12345678901234567890}","tab":3}`, `x.y {"id":12345678901234567890,"tab":3,"workspace":"own"}`},
		{"call", `{"method":7}`, "method must be a string."},
		{"call", `{"method":"hello","params":[1]}`, "params must be a JSON object."},
		{"page_fill", `{"text":`, "The arguments must be a JSON object."},
	} {
		call, err := tools.Resolve(c.tool, json.RawMessage(c.arguments), "own")
		params, _ := json.Marshal(call.Params)
		got := call.Method + " " + string(params)
		if err != nil {
			got = Explain(err).Message
		}
		if got != c.want {
			t.Errorf("%s %s:\n got %s\nwant %s", c.tool, c.arguments, got, c.want)
		}
	}
}

func TestThePromptIsASkillThatHostsShowWhole(t *testing.T) {
	document, err := skill.Parse([]byte(Skill))
	if err != nil || document.Name != "pillion" || strings.TrimSpace(document.Body) != Instructions() {
		t.Errorf("%+v, %v", document, err)
	}
	if size := len(Instructions()); size > 2048 {
		t.Errorf("the instructions have %d bytes, and Claude Code cuts them at 2,048", size)
	}
}
