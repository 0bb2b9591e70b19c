package urlpattern

import (
	"net/url"
	"path"
	"strings"
)

// canonicalPath respells each segment and resolves dot segments. The result
// starts and ends with a slash, which is what lets "/app/**/" match "/app/".
func canonicalPath(escaped string, respell func(segment string) string) string {
	segments := strings.Split(escaped, "/")
	for i, segment := range segments {
		segments[i] = respell(segment)
	}
	return strings.TrimSuffix(path.Clean("/"+strings.Join(segments, "/")), "/") + "/"
}

// canonicalText gives text one percent-encoding, in which no character is
// special to a glob and an encoded slash separates nothing.
func canonicalText(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	return url.PathEscape(text)
}

func canonicalGlobSegment(segment string) string {
	literals := strings.Split(segment, "*")
	for i, literal := range literals {
		literals[i] = canonicalText(literal)
	}
	return strings.Join(literals, "*")
}
