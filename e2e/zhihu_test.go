package e2e

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
	"gopkg.in/yaml.v3"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
	"github.com/pillion-browser/pillion/protocol"
)

const (
	zhihuHot = "https://www.zhihu.com/hot"
	zhihuAPI = "https://www.zhihu.com/api/v3/feed/topstory/hot-lists/total"
)

// A zhihuCase is an entry of a pack's tests/cases.yaml.
type zhihuCase struct {
	Name, Tool string
	Args       P
	Pages      []zhihuPage
	Expect     zhihuOutcome
}

type zhihuPage struct {
	URL, File, Redirect string
	Status              int
	body                string
}

type zhihuOutcome struct {
	Rung     string
	Rows     [][]any
	RowCount int `yaml:"row_count"`
	Error    protocol.Code
	Value    P
}

func (page zhihuPage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case page.Redirect != "":
		http.Redirect(w, r, page.Redirect, http.StatusFound)
	case json.Valid([]byte(page.body)):
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(cmp.Or(page.Status, http.StatusOK))
		_, _ = io.WriteString(w, page.body)
	default:
		rig.HTML(cmp.Or(page.Status, http.StatusOK), page.body)(w, r)
	}
}

func (c zhihuCase) run(t *testing.T, pack string) {
	t.Helper()
	r := rig.Shared(t)
	routes := http.NewServeMux()
	for _, page := range c.Pages {
		address, err := url.Parse(page.URL)
		rig.Must(t, err)
		routes.Handle(address.Path, page)
	}
	r.Web.Serve(t, "www.zhihu.com", routes)

	want := c.Expect
	params := P{"tool": pack + "." + c.Tool, "args": c.Args}
	result := r.Agent(t).Fails(cmp.Or(want.Error, "ok"), "skills.run", params)
	rig.Equal(t, "rung", result.Get("artifact.rung").Str, want.Rung)
	rig.Equal(t, "row count", len(result.Get("artifact.rows").Array()), cmp.Or(want.RowCount, len(want.Rows)))
	for path, value := range map[string]any{"artifact.rows": want.Rows, "value": want.Value} {
		encoded, err := json.Marshal(value)
		rig.Must(t, err)
		if expected := gjson.ParseBytes(encoded).Value(); expected != nil {
			rig.Equal(t, path, result.Get(path).Value(), expected)
		}
	}
}

func TestZhihuPackCases(t *testing.T) {
	t.Parallel()
	for _, pack := range []string{"zhihu-hotlist", "zhihu-navigate"} {
		folder := filepath.Join("..", "skills", pack, "tests")
		var file struct{ Cases []zhihuCase }
		rig.Must(t, yaml.Unmarshal([]byte(rig.ReadFile(t, filepath.Join(folder, "cases.yaml"))), &file))
		rig.Equal(t, "has cases", len(file.Cases) > 0, true)
		for _, c := range file.Cases {
			t.Run(pack+"/"+c.Name, func(t *testing.T) {
				for i, page := range c.Pages {
					if page.File != "" {
						c.Pages[i].body = rig.ReadFile(t, filepath.Join(folder, page.File))
					}
				}
				c.run(t, pack)
			})
		}
	}
}

func TestZhihuKeywords(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"export the Zhihu hot list to Excel": true,
		"把知乎热榜导出成表格":                         true,
		"answer a question on Zhihu":         false,
	} {
		matched := rig.Shared(t).Agent(t).OK("skills.match", P{"text": text})
		rig.Equal(t, text, strings.Contains(matched.Get("skills.#.name").Raw, "zhihu-hotlist"), want)
	}
}

func TestZhihuRealPages(t *testing.T) {
	t.Parallel()
	for _, page := range rig.RealPages(t, "zhihu/") {
		for name, c := range realZhihuCases(t, page) {
			c.Tool = "extract_hotlist"
			t.Run(page.File+"/"+name, func(t *testing.T) { c.run(t, "zhihu-hotlist") })
		}
	}
}

func realZhihuCases(t *testing.T, page rig.RealPage) map[string]zhihuCase {
	t.Helper()
	body := rig.ReadFile(t, page.Path)
	atHot := func(body string, want zhihuOutcome, more ...zhihuPage) zhihuCase {
		return zhihuCase{Pages: append(more, zhihuPage{URL: zhihuHot, body: body}), Expect: want}
	}
	switch {
	case page.URL == zhihuAPI:
		rows, lines := readZhihuAPI(body)
		// A page shows a run of spaces as one.
		shown, _ := readZhihuAPI(regexp.MustCompile(` +`).ReplaceAllString(body, " "))
		return map[string]zhihuCase{
			"api":  atHot(`<div id="root"></div>`, zhihuOutcome{Rung: "state", Rows: rows}, zhihuPage{URL: zhihuAPI, body: body}),
			"text": atHot(preformatted(lines), zhihuOutcome{Rung: "text", Rows: shown}),
		}
	case page.URL == zhihuHot:
		rows, lines := readZhihuDOM(t, body)
		rig.Equal(t, "rows in the file", len(rows), 50)
		renamed := regexp.MustCompile(`class="[^"]*"`).ReplaceAllString(body, `class="x1"`)
		return map[string]zhihuCase{
			"dom":     atHot(body, zhihuOutcome{Rung: "dom", Rows: rows}),
			"renamed": atHot(renamed, zhihuOutcome{Rung: "dom", Rows: rows}),
			"text":    atHot(preformatted(lines), zhihuOutcome{Rung: "text", Rows: rows}),
		}
	case strings.HasPrefix(page.Expected, "blocked_"):
		want := zhihuOutcome{Error: protocol.Code(page.Expected)}
		wall := zhihuPage{URL: page.URL, Status: int(gjson.Parse(page.Status).Int()), body: body}
		return map[string]zhihuCase{
			"redirected": {Pages: []zhihuPage{{URL: zhihuHot, Redirect: page.URL}, wall}, Expect: want},
			"in place":   atHot(body, want),
		}
	default:
		return map[string]zhihuCase{"another page": atHot(body, zhihuOutcome{Error: "unsupported_page"})}
	}
}

func preformatted(lines []string) string {
	return "<pre>" + html.EscapeString(strings.Join(lines, "\n")) + "</pre>"
}

func zhihuRow(rank int, title, metric string) []any {
	if figure, _, found := strings.Cut(metric, " 万热度"); found {
		return []any{rank, title, figure + "万"}
	}
	return []any{rank, title, nil}
}

// readZhihuAPI returns an answer's rows, and the lines that a page would show for them.
func readZhihuAPI(body string) (rows [][]any, lines []string) {
	for i, entry := range gjson.Get(body, "data").Array() {
		title := strings.TrimSpace(entry.Get("target.title").Str + entry.Get("target.title_area.text").Str)
		excerpt := entry.Get("target.excerpt").Str + entry.Get("target.excerpt_area.text").Str
		metric := entry.Get("detail_text").Str + entry.Get("target.metrics_area.text").Str
		rows = append(rows, zhihuRow(i+1, title, metric))
		lines = append(lines, strconv.Itoa(i+1), title, excerpt, metric)
	}
	return rows, lines
}

// readZhihuDOM returns a page's rows by their class names, and each of its runs of text.
func readZhihuDOM(t *testing.T, body string) (rows [][]any, lines []string) {
	t.Helper()
	document, err := html.Parse(strings.NewReader(body))
	rig.Must(t, err)
	var title string
	for node := range document.Descendants() {
		text := strings.Join(strings.Fields(node.Data), " ")
		if node.Type != html.TextNode || text == "" || node.Parent.Data == "style" {
			continue
		}
		lines = append(lines, text)
		for _, attribute := range node.Parent.Attr {
			if attribute.Val == "HotItem-title" {
				title = text
			} else if strings.HasPrefix(attribute.Val, "HotItem-metrics") {
				rows = append(rows, zhihuRow(len(rows)+1, title, text))
			}
		}
	}
	return rows, lines
}
