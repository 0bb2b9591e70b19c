package prompt

import (
	"crypto/rand"
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// OneLine keeps text from starting a line of its own.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return r
	}, text)
}

// Shorten cuts text to about limit bytes, between two characters as a person counts them.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := 0
	for characters := graphemes.FromString(text); characters.Next() && characters.End() <= limit; {
		end = characters.End()
	}
	return text[:end] + "…"
}

// fence sets a page's text between marks that the page cannot know.
func fence(out *strings.Builder, text string) {
	mark := "page-" + strings.ToLower(rand.Text()[:6]) + ">\n"
	out.Grow(len(text) + 1024)
	out.WriteString("<" + mark)
	out.WriteString(strings.TrimRight(text, "\n"))
	out.WriteString("\n</" + mark)
}
