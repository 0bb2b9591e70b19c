package pack

import (
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pillion-browser/pillion/protocol"
)

const searchTools = `role: navigation
tools:
  - name: search
    script: search.js
    args:
      q: {type: string, required: true}
      limit: {type: integer, minimum: 1, maximum: 50}
      offset: integer
      ratio: number
      exact: {type: boolean, default: false}
      edition: {type: string, enum: [1.10, 2024-01-01]}
      tags: array
      filter: object
`

func check(tool Tool, args string) (string, error) {
	given, _ := decodeJSON(args)
	object, _ := given.(map[string]any)
	checked, err := tool.CheckArgs(object)
	return jsonText(checked), err
}

func TestCheckArgs(t *testing.T) {
	search, save := mustTool(t, searchTools), mustTool(t, exportTools)
	for args, want := range map[string]string{
		`{"q":"","limit":null}`:                   `{"exact":false,"q":""}`,
		`{"q":1923456789012345678,"exact":true}`:  `{"exact":true,"q":"1923456789012345678"}`,
		`{"q":"a","limit":5e1,"ratio":0.50}`:      `{"exact":false,"limit":50,"q":"a","ratio":0.5}`,
		`{"q":"a","edition":"1.10","tags":["b"]}`: `{"edition":"1.10","exact":false,"q":"a","tags":["b"]}`,
	} {
		if got, err := check(search, args); got != want || err != nil {
			t.Errorf("%s gave %s, %v", args, got, err)
		}
	}
	for args, says := range map[string]string{
		`null`:                           "needs the argument q",
		`{"query":"a"}`:                  "q (string, required)",
		`{"q":1.5}`:                      "a string",
		`{"limit":"5"}`:                  "an integer",
		`{"limit":1.5}`:                  "an integer",
		`{"limit":0}`:                    "at least 1",
		`{"limit":51}`:                   "at most 50",
		`{"offset":1923456789012345678}`: "exactly",
		`{"ratio":1e999}`:                "a number",
		`{"exact":1}`:                    "a boolean",
		`{"edition":"1.1"}`:              `["1.10","2024-01-01"]`,
		`{"filter":[]}`:                  "an object",
	} {
		_, err := check(search, args)
		wantError(t, err, protocol.InvalidArgument, says)
	}
	for _, name := range []string{"artifact_id", "id", "artifact"} {
		if got, err := check(save, `{"`+name+`":"A1"}`); got != `{"artifact_id":"A1"}` {
			t.Errorf("%s gave %s, %v", name, got, err)
		}
	}
	_, err := check(save, `{"id":"A1","artifact":"A2"}`)
	wantError(t, err, protocol.InvalidArgument, "two values")
}

func TestParseArg(t *testing.T) {
	search := mustTool(t, searchTools)
	for pair, want := range map[string]string{
		"q=007": `"007"`, "q= true": `" true"`, "limit=5": "5", "ratio=-1.5": "-1.5", "exact=True": "true",
		"tags=[1923456789012345678]": "[1923456789012345678]", `filter={"a":1}`: `{"a":1}`,
	} {
		name, text, _ := strings.Cut(pair, "=")
		if got, err := search.ParseArg(name, text); jsonText(got) != want {
			t.Errorf("%s gave %v, %v", pair, got, err)
		}
	}
	for _, pair := range []string{"limit=", "limit=5 6", "limit=null", "ratio=NaN", "exact=maybe", "tags=a", "other=1"} {
		name, text, _ := strings.Cut(pair, "=")
		_, err := search.ParseArg(name, text)
		wantError(t, err, protocol.InvalidArgument, name)
	}
}

func TestRoute(t *testing.T) {
	tool := Tool{URL: "https://shop.test/list/{a}{b}?q={q}#{q}"}
	got, err := tool.Route(map[string]any{"a": "c#/{q}", "q": "知 &+"})
	if want := "https://shop.test/list/c%23%2F%7Bq%7D?q=%E7%9F%A5%20%26%2B#%E7%9F%A5%20%26%2B"; got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	for _, args := range []map[string]any{{"a": ".."}, {"a": "."}, {"a": ".", "b": "."}, {"a": "x/../y"}, {"a": `..\y`}} {
		_, err := tool.Route(args)
		wantError(t, err, protocol.InvalidArgument, "{a}")
	}
	if got, err := (Tool{}).Route(nil); got != "" || err != nil {
		t.Errorf("a tool with no url has the route %q, %v", got, err)
	}
}

func TestRouteKeepsValuesAsData(t *testing.T) {
	tool := Tool{URL: "https://shop.test/{a}/end?q={a}"}
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[./\\@:?#%&=+ 2eE知\n]{0,8}`).Draw(t, "value")
		route, err := tool.Route(map[string]any{"a": value})
		if err != nil {
			if value != "." && !strings.Contains(value, "..") {
				t.Fatal(err)
			}
			return
		}
		u, err := url.Parse(route)
		if err != nil || u.Host != "shop.test" || u.Path != "/"+value+"/end" || strings.Count(u.EscapedPath(), "/") != 2 ||
			u.Query().Get("q") != value || u.Fragment != "" {
			t.Fatalf("got %q, %v", route, err)
		}
	})
}
