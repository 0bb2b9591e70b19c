package urlpattern

import (
	"errors"
	"flag"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pillion-browser/pillion/protocol"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func mustParse(t rapid.TB, text string) Pattern {
	t.Helper()
	p, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func page(t rapid.TB, address string) *url.URL {
	t.Helper()
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

var matchCases = []struct{ pattern, matches, misses string }{
	{"example.com", "example.com www.example.com http://EXAMPLE.com:8080/a?b#c example.com./",
		"a.example.com www.www.example.com notexample.com example.com.test other.test/example.com example.com@other.test ftp://example.com"},
	{"www.example.com", "example.com www.example.com", "a.example.com a.www.example.com"},
	{"*.example.com", "example.com www.example.com a.b.example.com", "notexample.com other.test/a.example.com"},
	{"*.www.example.com", "www.example.com a.www.example.com", "example.com a.example.com"},
	{"*", "example.com http://127.0.0.1:9/a http://[::1]/", "chrome://settings file:///a https:///a"},
	{"*/login", "a.test/login", "a.test/b/login"},
	{"HTTP://Example.COM/", "example.com/any/path", "a.example.com"},
	{"*://*.example.com/**", "example.com a.example.com/b/c", "example.org"},
	{"a.test/app", "a.test/app a.test/app/ a.test/app?x#y a.test/%61pp", "a.test a.test/App a.test/apps a.test/app/b"},
	{"a.test/app?tab=1#top", "a.test/app", "a.test/"},
	{"a.test/app/**", "a.test/app a.test/app/ a.test/app/b/c", "a.test/apple a.test/app/../admin a.test/app/%2e%2e/admin a.test/app%2Fb"},
	{"a.test/*", "a.test/b a.test/b/ a.test/b%2Fc", "a.test a.test/ a.test/b/c"},
	{"a.test/*/*/issues", "a.test/b/c/issues", "a.test/b/issues a.test/b//issues a.test/b/c/d/issues"},
	{"a.test/**/edit", "a.test/edit a.test/b/c/edit", "a.test/reedit a.test/edit/b"},
	{"a.test/a/**/**/b", "a.test/a/b a.test/a/x/b", "a.test/ab"},
	{"a.test/*.pdf", "a.test/b.pdf", "a.test/b/c.pdf"},
	{"a.test/[id]/{a,b}", "a.test/[id]/{a,b}", "a.test/i/a"},
	{"a.test/%2A", "a.test/*", "a.test/b"},
	{"a.test/wiki/知乎", "a.test/wiki/%E7%9F%A5%e4%b9%8e", "a.test/wiki/知"},
	{"localhost:8080", "http://localhost:8080/a", "http://localhost http://localhost:80"},
	{"a.test:443", "a.test a.test:443", "http://a.test"},
	{"[::1]:8080", "http://[0:0::1]:8080", "http://[::1]"},
	{"Bücher.example", "xn--bcher-kva.example www.BÜCHER.example", "bucher.example"},
	{"xn--fa-hia.de", "faß.de", "fass.de"},
	{"R3--a_b.test", "r3--a_b.test", "r3-a_b.test"},
}

func TestMatch(t *testing.T) {
	for _, c := range matchCases {
		p := mustParse(t, c.pattern)
		for want, addresses := range map[bool]string{true: c.matches, false: c.misses} {
			for address := range strings.FieldsSeq(addresses) {
				if p.Match(page(t, address)) != want {
					t.Errorf("%q matches %q: want %v", c.pattern, address, want)
				}
			}
		}
	}
	if (Pattern{}).Match(page(t, "a.test")) || mustParse(t, "*").Match(nil) {
		t.Error("the zero pattern or a nil URL matched")
	}
}

func TestMostWildcardsOnALongPath(t *testing.T) {
	long := page(t, "a.test"+strings.Repeat("/aaaaaaaa", 2000)+strings.Repeat("a", 20_000))
	for _, path := range []string{strings.Repeat("/**/aaaaaaaa", 8) + "/b/c", "/**/" + strings.Repeat("*a", 12) + "*b*", strings.Repeat("/**/*a", 5) + "/b*"} {
		if mustParse(t, "a.test"+path).Match(long) {
			t.Errorf("%q matched", path)
		}
	}
}

func TestString(t *testing.T) {
	for text, want := range map[string]string{
		" https://WWW.Example.com/ ": "example.com", //nolint:gocritic // The spaces are the case under test.
		"*.Bücher.example:080/a//b/": "*.xn--bcher-kva.example:80/a/b",
		"example.com/**":             "example.com",
		"*://*":                      "*",
	} {
		if got := mustParse(t, text).String(); got != want {
			t.Errorf("%q is spelled %q, want %q", text, got, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{"", "/path", "ftp://a.test", "a b.test", "a.*", "*a.test", "a.*.test", "*.", "*.*", "a..test",
		"a.test:http", "a.test:70000", "me@a.test", "a.test/app**", "a.test/" + strings.Repeat("x", 3000), "a.test" + strings.Repeat("/*", 17)} {
		_, err := Parse(text)
		if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.InvalidArgument || refusal.Hint == "" {
			t.Errorf("Parse(%.40q) = %v, want a refusal with a hint", text, err)
		}
	}
}

func TestBareHost(t *testing.T) {
	for text, want := range map[string]string{
		"WWW.Zhihu.com": "www.zhihu.com", "bücher.example.": "xn--bcher-kva.example", "127.0.0.1": "127.0.0.1", "::1": "[::1]",
	} {
		if got, err := BareHost(text); got != want || err != nil {
			t.Errorf("BareHost(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
	for text, hinted := range map[string]string{
		"https://me:pw@WWW.zhihu.com:443/hot?a": `"www.zhihu.com"`, "zhihu.com/": `"zhihu.com"`, "localhost:8080": `"localhost"`,
		"[::1]:80": `"[::1]"`, "*.zhihu.com": `"zhihu.com"`, "": "only the host", "two words": "only the host",
	} {
		_, err := BareHost(text)
		if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.InvalidArgument || !strings.Contains(refusal.Hint, hinted) {
			t.Errorf("BareHost(%q) = %v, want a hint with %s", text, err, hinted)
		}
	}
}

func TestIndexAgreesWithMatch(t *testing.T) {
	patterns := rapid.StringMatching(`(\*|(\*\.)?((www|a|b)\.){0,3}test)(:80)?(/(a|b|\*|\*\*)){0,2}`)
	addresses := rapid.StringMatching(`https?://((www|a|b)\.){0,3}test(/[ab]){0,3}`)
	rapid.Check(t, func(t *rapid.T) {
		u := page(t, addresses.Draw(t, "address"))
		var index Index[int]
		var want []int
		for i, text := range rapid.SliceOfN(patterns, 20, 40).Draw(t, "patterns") {
			p := mustParse(t, text)
			if index.Add(p, i); p.Match(u) {
				want = append(want, i)
			}
		}
		if got := slices.Sorted(index.Match(u)); !slices.Equal(got, want) {
			t.Fatalf("the index found %v, want %v", got, want)
		}
	})
}

func TestPathsAgreeWithARegexp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`(/(a|b|a\*|\*b|a\*a|a\*b\*b|\*a\*b\*|\*|\*\*)){1,5}`).Draw(t, "pattern")
		oracle := regexp.MustCompile("^" + strings.NewReplacer("/**", "(/[^/]+)*", "*", "[^/]*").Replace(pattern) + "$")
		for _, path := range rapid.SliceOfN(rapid.StringMatching(`(/[ab]{1,3}){0,5}`), 30, 30).Draw(t, "paths") {
			if want := oracle.MatchString(path); mustParse(t, "a.test"+pattern).Match(page(t, "a.test"+path)) != want {
				t.Fatalf("%q matches %q: want %v", pattern, path, want)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, c := range matchCases {
		f.Add(c.pattern, "https://"+strings.Fields(c.matches)[0])
	}
	f.Fuzz(func(t *testing.T, text, address string) {
		p, err := Parse(text)
		if err != nil {
			return
		}
		again := mustParse(t, p.String())
		if again.String() != p.String() {
			t.Fatalf("%q is spelled %q, then %q", text, p, again)
		}
		if u, err := url.Parse(address); err == nil && p.Match(u) != again.Match(u) {
			t.Fatalf("%q and %q differ on %q", text, p, address)
		}
	})
}
