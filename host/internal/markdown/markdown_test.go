package markdown

import (
	"strings"
	"testing"
)

func TestMainContent(t *testing.T) {
	prose := strings.Repeat("<p>The river rose through the night, and by morning the lower town was under water again.</p>", 20)
	const menu = `<div role="navigation"><a href="https://a.test/">Menu</a></div>`
	for _, c := range []struct{ name, markup, want, unwanted string }{
		{"an article loses its sidebar", `<div class="sidebar"><a href="https://a.test/">Popular</a></div><div><h1>Flood</h1>` + prose + `</div>`, "# Flood", "Popular"},
		{"an article keeps a table beside it", `<div>` + prose + `</div><div class="sidebar"><table><tr><th>Day</th></tr><tr><td>Monday</td></tr></table></div>` + menu, "| Monday |", "Menu"},
		{"an article keeps a list beside it", `<div>` + prose + `</div><ul class="related"><li>Sandbags</li></ul>` + menu, "- Sandbags", "Menu"},
		{"a list of links is content", menu + `<ol>` + strings.Repeat(`<li><a href="https://a.test/s">Story</a></li>`, 30) + `</ol>`, "30. [Story](https://a.test/s)", "Menu"},
		{"a dialog outside main stays", `<div>Promo</div><div role="main">Your inbox is empty</div><div role="dialog">Sure?</div>`, "Sure?", "Promo"},
		{"an empty main hides nothing", menu + `<div role="main"></div><div>Orders</div>`, "Orders", "Menu"},
		{"a page that is all menu is kept", menu, "Menu", "<"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := Main(c.markup)
			if err != nil || !strings.Contains(got, c.want) || strings.Contains(got, c.unwanted) {
				t.Errorf("want %q and no %q, got %v:\n%s", c.want, c.unwanted, err, got)
			}
		})
	}
}

func TestFirstPartKeepsEmojiWhole(t *testing.T) {
	const family = "👨‍👩‍👧"
	text := strings.Repeat(family, 5)
	for limit := 1; limit <= len(text); limit++ {
		if got, want := FirstPart(text, limit), strings.Repeat(family, max(1, limit/len(family))); got != want {
			t.Errorf("limit %d: got %q, want %q", limit, got, want)
		}
	}
}
