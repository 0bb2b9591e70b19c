package stress

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
)

const (
	buttonsPerPage = 12
	rowsPerPage    = 5
)

// A mark names one page of one agent, such as a07-p12. It is in the page's address, title and rows.
var marks = regexp.MustCompile(`a\d\d-p\d+`)

// Starting a renderer costs more than dozens of calls, so agents' hosts belong to a few sites, which get one each.
// Drawing without a GPU costs by the pixel.
var browserFlags = []string{"--process-per-site", "--window-size=500,300"}

func hostOf(agent string) string { return fmt.Sprintf("%s.site%d.test", agent, agent[2]%3) }

func addressOf(mark string) string { return "https://" + hostOf(mark[:3]) + "/page/" + mark }

// The request is synchronous, so the server has counted an action before the page can confirm it.
// Its random number tells a second action from a request that the network repeated.
const pageTop = `<!doctype html><title>%[1]s</title><link rel=icon href="data:,"><script>
function did(action) {
  const request = new XMLHttpRequest();
  request.open("POST", "/did/%[1]s/" + action + "/" + Math.random(), false);
  request.send();
  return document.title;
}
</script><style>* { caret-color: transparent; appearance: none; outline: none }</style><input aria-label=Note oninput="did(value)">`

func site(l *ledger) http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("/page/{mark}", func(w http.ResponseWriter, r *http.Request) {
		mark := r.PathValue("mark")
		var page strings.Builder
		fmt.Fprintf(&page, pageTop, mark)
		for i := range buttonsPerPage {
			fmt.Fprintf(&page, `<button id=b%[2]d onclick="did('%[1]s-b%[2]d'); hidden = true">Press</button>`, mark, i)
		}
		page.WriteString("<table><tr><th>Page<th>Item")
		for i := range rowsPerPage {
			fmt.Fprintf(&page, "<tr><td>%s<td>Item %d", mark, i)
		}
		rig.HTML(http.StatusOK, page.String()+"</table>")(w, r)
	})
	routes.HandleFunc("POST /did/{mark}/{action}/{event}", func(_ http.ResponseWriter, r *http.Request) {
		l.happened(r.PathValue("action"), r.PathValue("mark"), r.PathValue("event"))
	})
	return routes
}

var packFiles = map[string]string{
	"tools.yaml": `role: collection
tools:
  - name: rows
    description: The rows of the page in a tab.
    script: rows.js
  - name: repeatable
    description: The rows of a page that it opens.
    script: rows.js
    url: https://repeated.test/
    args: {label: {type: string}}
`,
	"rows.js": `pillion.collect({dom: () => pillion.table(document.querySelector("table"))})`,
}
