package secret

import (
	"bytes"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"
)

// A matcher is an Aho-Corasick automaton: one pass finds every spelling of
// every secret, however many there are. It never changes once built.
type matcher struct {
	nodes []node
	// first holds the root's edges, where most of a text is spent.
	first    [256]int32
	shortest int
	// staleAt is when the first brief secret expires.
	staleAt time.Time
}

type node struct {
	labels   []byte
	children []int32
	fallback int32
	endings  []ending
}

type ending struct {
	length     int
	wholeToken bool
	brief      bool
	site       string
}

type span struct{ start, end int }

func newMatcher(secrets map[held]time.Time) *matcher {
	if len(secrets) == 0 {
		return nil
	}
	m := &matcher{nodes: make([]node, 1)}
	for secret, until := range secrets {
		if secret.brief && (m.staleAt.IsZero() || until.Before(m.staleAt)) {
			m.staleAt = until
		}
		for _, text := range spellings(secret) {
			m.insert(text, ending{len(text), secret.brief || len(text) < distinctive, secret.brief, secret.site})
		}
	}
	for i, label := range m.nodes[0].labels {
		m.first[label] = m.nodes[0].children[i]
	}
	for queue := slices.Clone(m.nodes[0].children); len(queue) > 0; queue = queue[1:] {
		parent := &m.nodes[queue[0]]
		for i, index := range parent.children {
			child := &m.nodes[index]
			child.fallback = m.step(parent.fallback, parent.labels[i])
			child.endings = append(child.endings, m.nodes[child.fallback].endings...)
			queue = append(queue, index)
		}
	}
	return m
}

func (m *matcher) insert(text string, end ending) {
	at := int32(0)
	for _, label := range []byte(text) {
		edge := bytes.IndexByte(m.nodes[at].labels, label)
		if edge < 0 {
			edge = len(m.nodes[at].labels)
			m.nodes[at].labels = append(m.nodes[at].labels, label)
			m.nodes[at].children = append(m.nodes[at].children, int32(len(m.nodes)))
			m.nodes = append(m.nodes, node{})
		}
		at = m.nodes[at].children[edge]
	}
	m.nodes[at].endings = append(m.nodes[at].endings, end)
	if m.shortest == 0 || len(text) < m.shortest {
		m.shortest = len(text)
	}
}

func (m *matcher) step(at int32, label byte) int32 {
	for ; at != 0; at = m.nodes[at].fallback {
		if edge := bytes.IndexByte(m.nodes[at].labels, label); edge >= 0 {
			return m.nodes[at].children[edge]
		}
	}
	return m.first[label]
}

func (m *matcher) scan(text string, sites []string) (found []span) {
	at := int32(0)
	for i := range len(text) {
		at = m.step(at, text[i])
		for _, end := range m.nodes[at].endings {
			s := span{i + 1 - end.length, i + 1}
			if (!end.brief || slices.Contains(sites, end.site)) && (!end.wholeToken || standsAlone(text, s)) {
				found = append(found, s)
			}
		}
	}
	return found
}

// find also looks beneath depth layers of escapes. Encoders disagree on which
// characters to escape, so undoing them finds more than listing their output could.
func (m *matcher) find(text string, sites []string, depth int) []span {
	if len(text) < m.shortest {
		return nil
	}
	found := m.scan(text, sites)
	if depth == 0 {
		return found
	}
	for _, scheme := range escapeSchemes {
		plain, escapes := scheme.undo(text)
		if len(escapes) == 0 {
			continue
		}
		for _, s := range m.find(plain, sites, depth-1) {
			found = append(found, escapes.source(s))
		}
	}
	return found
}

// standsAlone reports whether s is a whole word or number: 344 is not one in 344万, 1,344 or 344.5.
func standsAlone(text string, s span) bool {
	before, n := utf8.DecodeLastRuneInString(text[:s.start])
	earlier, _ := utf8.DecodeLastRuneInString(text[:s.start-n])
	after, n := utf8.DecodeRuneInString(text[s.end:])
	later, _ := utf8.DecodeRuneInString(text[s.end+n:])
	return !joins(text[s.start], before, earlier) && !joins(text[s.end-1], after, later)
}

func joins(edge byte, neighbour, beyond rune) bool {
	if neighbour == '.' || neighbour == ',' {
		return unicode.IsDigit(rune(edge)) && unicode.IsDigit(beyond)
	}
	return unicode.IsLetter(neighbour) || unicode.IsDigit(neighbour)
}
