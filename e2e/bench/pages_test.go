package bench

import (
	"fmt"
	"strings"
)

const formPage = `<!doctype html><title>Order</title><h1>Order</h1>
<form onsubmit="event.preventDefault(); result.textContent = [++sent, ...new FormData(this).values()].join(' ')">
<p><label>Product <input name="product"></label>
<p><label>Colour <input name="colour"></label>
<p><label>Remark <input name="remark"></label>
<p><button onclick="trusted = event.isTrusted">Send</button></form>
<p id="result"></p><script>var sent = 0, trusted</script>`

// tablePage has ten elements for each row: 300 rows make the page of 3,000.
func tablePage(rows int) string {
	var page strings.Builder
	page.WriteString("<!doctype html><meta charset=utf-8><title>Stock</title><h1>Stock</h1><nav>")
	for i := range rows * 7 / 15 {
		fmt.Fprintf(&page, `<span><a href="/section/%d">Section %[1]d</a> </span>`, i)
	}
	page.WriteString("</nav><table><thead><tr><th>No.<th>Item<th>Shelf<th>Price<th>Status<th>Action<tbody>")
	for i := range rows {
		fmt.Fprintf(&page, `<tr><td>%d<td><a href="/item/%[1]d">Item number %[1]d</a><td>Shelf %d<td>$%d.50<td>In stock<td><button>Edit %[1]d</button>`,
			i+1, i%17, 10+i*7%90)
	}
	return page.String() + "</table>"
}

// textOfTable is what a snapshot of tablePage must hold to count as whole.
func textOfTable(rows int) (parts []string) {
	for i := range rows {
		parts = append(parts, fmt.Sprint("Item number ", i+1), fmt.Sprint("Edit ", i+1), fmt.Sprintf("$%d.50", 10+i*7%90))
	}
	return append(parts, "In stock", "Shelf 16", fmt.Sprint("Section ", rows*7/15-1))
}
