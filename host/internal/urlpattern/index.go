package urlpattern

import (
	"iter"
	"net/url"
	"strings"
)

// An Index files values under patterns. A look-up tries only the patterns of
// the page's host and its parent domains. The zero Index is empty.
type Index[V any] struct {
	byHost map[string][]filed[V]
}

type filed[V any] struct {
	pattern Pattern
	value   V
}

// Add files value under p.
func (x *Index[V]) Add(p Pattern, value V) {
	if x.byHost == nil {
		x.byHost = map[string][]filed[V]{}
	}
	x.byHost[p.host] = append(x.byHost[p.host], filed[V]{p, value})
}

// Match yields the value of every pattern that matches u.
func (x *Index[V]) Match(u *url.URL) iter.Seq[V] {
	return func(yield func(V) bool) {
		host, ok := webHost(u)
		if !ok {
			return
		}
		visit := func(key string) bool {
			for _, f := range x.byHost[key] {
				if f.pattern.matchHost(host) && f.pattern.matchPortAndPath(u) && !yield(f.value) {
					return false
				}
			}
			return true
		}
		for domain := host; domain != ""; _, domain, _ = strings.Cut(domain, ".") {
			if !visit(domain) {
				return
			}
		}
		visit(everyHost)
	}
}
