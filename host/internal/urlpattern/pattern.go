// Package urlpattern matches web pages against the host and host/path patterns
// of packs and grants. skills/README.md states the rules.
package urlpattern

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/pillion-browser/pillion/protocol"
)

const (
	maxPatternBytes = 2048
	maxWildcards    = 16
	everyHost       = "*"
)

// A Pattern is a set of http and https pages. The zero Pattern matches none.
type Pattern struct {
	host       string
	subdomains bool
	port       string
	// path is empty, and pathGlob nil, when every path matches.
	path     string
	pathGlob pathGlob
}

// Parse reads a pattern such as "example.com", "*.example.com/app/**" or "*".
// Its error is a [*protocol.Error].
func Parse(s string) (Pattern, error) {
	refuse := func(cause, hint string) (Pattern, error) {
		return Pattern{}, protocol.Errorf(protocol.InvalidArgument, "The URL pattern %.200q %s.", s, cause).
			WithHint("%s", hint)
	}
	scheme, authority, path := split(strings.TrimSpace(s))
	segments := splitPath(path, canonicalGlobSegment)
	path = "/" + strings.Join(segments, "/")
	if len(authority) > maxPatternBytes || len(path) > maxPatternBytes || strings.Count(path, "*") > maxWildcards {
		return refuse("is too long", "Keep it to 2,048 bytes and 16 asterisks.")
	}
	if scheme != "" && scheme != "http" && scheme != "https" && scheme != "*" {
		return refuse("is not for http or https pages", `Write a host, such as "example.com".`)
	}

	var p Pattern
	name, port := splitPort(authority)
	if port != "" && port != "*" {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil {
			return refuse("has an invalid port", "Use a number up to 65535, or leave the port out.")
		}
		p.port = strconv.FormatUint(number, 10)
	}
	if p.host = name; name != everyHost {
		name, p.subdomains = strings.CutPrefix(name, "*.")
		var ok bool
		if p.host, ok = canonicalHost(name); !ok {
			return refuse("has no valid host", `Write it like "example.com", "*.example.com" or "example.com/app/**".`)
		}
		if !p.subdomains {
			p.host = withoutWWW(p.host)
		}
	}
	if path != "/" && path != "/**" {
		compiled, err := compilePath(segments)
		if err != nil {
			return refuse("has an invalid path", `Make ** a whole segment, as in "/app/**" or "/**/*.pdf".`)
		}
		p.path, p.pathGlob = path, compiled
	}
	return p, nil
}

// Match reports whether the page at u is in the set.
func (p Pattern) Match(u *url.URL) bool {
	host, ok := webHost(u)
	return ok && p.matchHost(host) && p.matchPortAndPath(u)
}

// String returns the canonical spelling, which parses to the same pattern.
func (p Pattern) String() string {
	s := p.host
	if p.subdomains {
		s = "*." + s
	}
	if p.port != "" {
		s += ":" + p.port
	}
	return s + p.path
}

func (p Pattern) matchHost(host string) bool {
	if p.subdomains {
		return host == p.host || strings.HasSuffix(host, "."+p.host)
	}
	return p.host == everyHost || p.host == withoutWWW(host)
}

func (p Pattern) matchPortAndPath(u *url.URL) bool {
	if p.port != "" && p.port != portOf(u) {
		return false
	}
	return p.pathGlob == nil || p.pathGlob.match(splitPath(u.EscapedPath(), canonicalText))
}

func webHost(u *url.URL) (string, bool) {
	if u == nil || u.Scheme != "http" && u.Scheme != "https" {
		return "", false
	}
	return canonicalHost(u.Hostname())
}

func portOf(u *url.URL) string {
	switch port := u.Port(); {
	case port != "":
		return port
	case u.Scheme == "https":
		return "443"
	default:
		return "80"
	}
}
