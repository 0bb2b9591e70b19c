package export

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/pillion-browser/pillion/protocol"
)

// reportElements parses a's report and groups its elements by tag.
func reportElements(t *testing.T, a protocol.Artifact) map[string][]*html.Node {
	return elementsOf(t, written(t, a, HTML))
}

// elementsOf also files each element under "#" and its id.
func elementsOf(t *testing.T, page string) map[string][]*html.Node {
	document, err := html.Parse(strings.NewReader(page))
	must(t, err)
	elements := map[string][]*html.Node{}
	for node := range document.Descendants() {
		if node.Type == html.ElementNode {
			elements[node.Data] = append(elements[node.Data], node)
			elements["#"+attribute(node, "id")] = []*html.Node{node}
		}
	}
	return elements
}

func textOf(nodes ...*html.Node) []string {
	texts := make([]string, len(nodes))
	for i, node := range nodes {
		for child := range node.Descendants() {
			if child.Type == html.TextNode {
				texts[i] += child.Data
			}
		}
	}
	return texts
}

func attribute(node *html.Node, name string) string {
	for _, attr := range node.Attr {
		if attr.Key == name {
			return attr.Val
		}
	}
	return ""
}

func TestReportHoldsTheTable(t *testing.T) {
	elements := reportElements(t, hotList())
	for tag, want := range map[string][]string{
		"title": {"热榜"}, "h1": {"热榜"}, "a": {"https://example.com/hot"}, "option": {"heat"}, "th": {"rank", "title", "heat"},
		"td": {"1", "猫真的能听懂自己的名字吗？", "344万", "2", "Second", ""},
	} {
		if got := textOf(elements[tag]...); !slices.Equal(got, want) {
			t.Errorf("<%s> holds %q, want %q", tag, got, want)
		}
	}
	if got := attribute(elements["td"][2], "data-value"); got != "3440000" {
		t.Errorf("344万 sorts as %q", got)
	}
}

func TestReportHoldsRowsPastItsFirstPage(t *testing.T) {
	elements := reportElements(t, oneColumn("word", slices.Repeat([]any{"a"}, reportPageRows+1)...))
	if len(elements["td"]) != reportPageRows+1 || !slices.Contains(textOf(elements["dd"]...), "1,001 rows") {
		t.Errorf("got %d cells under %q", len(elements["td"]), textOf(elements["dd"]...))
	}
	if elements["select"] != nil {
		t.Error("words were charted")
	}
}

func TestReportPolicyAllowsOnlyItsOwnCode(t *testing.T) {
	elements := reportElements(t, hotList())
	policy := attribute(elements["meta"][1], "content")
	for _, tag := range []string{"style", "script"} {
		sum := sha256.Sum256([]byte(textOf(elements[tag]...)[0]))
		want := tag + "-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "';"
		if !strings.HasPrefix(policy, "default-src 'none';") || !strings.Contains(policy, want) {
			t.Errorf("%q lacks %q", policy, want)
		}
	}
}

func TestReportKeepsPageTextAsText(t *testing.T) {
	const markup = `"></title></td></script><img src=x onerror=alert(1)>&amp;`
	for _, source := range []string{"javascript:alert(1)", "file:///report.html", "//example.com", markup} {
		elements := reportElements(t, protocol.Artifact{
			Source: source, SheetName: markup, Tool: markup, Columns: []string{markup, markup}, Rows: [][]any{{markup, 5}},
		})
		if elements["img"] != nil || elements["a"] != nil || len(elements["script"]) != 1 {
			t.Errorf("with source %q, text became markup", source)
		}
		for _, tag := range []string{"title", "h1", "option", "th", "td"} {
			if got := textOf(elements[tag]...)[0]; got != markup {
				t.Errorf("<%s> holds %q", tag, got)
			}
		}
	}
}
