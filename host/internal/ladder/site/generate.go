package site

import (
	"cmp"
	cryptorand "crypto/rand"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/pillion-browser/pillion/host/internal/secret"
	"github.com/pillion-browser/pillion/protocol"
)

const (
	usualLength     = 20
	longestPassword = 256
	longestRules    = 2000
	triesPerShape   = 12
	// searchTime bounds the work that a page's pattern can cause.
	searchTime = 3 * time.Second
)

// Generate makes a random password that the field accepts: where its rules
// allow, 20 characters with both cases, a digit and a symbol.
func Generate(field Field) (secret.Value, error) {
	unfit := protocol.Errorf(protocol.ValueRejected, "Pillion could not make a password that meets this field's rules.").
		WithHint("Ask the user to choose the password in the tab.")
	if len(field.Pattern) > longestRules || len(field.PasswordRules) > longestRules {
		return secret.Value{}, unfit
	}
	r, pattern, random := field.rules(), compile(field.Pattern), newRandom()
	deadline := time.Now().Add(searchTime)
	for _, length := range r.lengths() {
		for _, classes := range r.mixes() {
			for range triesPerShape {
				password := r.draw(random, classes, length)
				fits, err := pattern.MatchString(password)
				if err != nil || time.Now().After(deadline) {
					return secret.Value{}, unfit // The library's error quotes the password.
				}
				if fits && password != "" {
					return secret.New(password), nil
				}
			}
		}
	}
	return secret.Value{}, unfit
}

// compile reads a pattern attribute, whose lookaheads package regexp lacks. Like a browser, it ignores an invalid one.
func compile(pattern string) *regexp2.Regexp {
	compiled, err := regexp2.Compile("^(?:"+cmp.Or(pattern, ".*")+")$", regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		return compile("")
	}
	compiled.MatchTimeout = searchTime
	return compiled
}

// newRandom returns a cryptographically strong generator.
func newRandom() *rand.Rand {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // It never fails.
	return rand.New(rand.NewChaCha8(seed))
}

// lengths lists the allowed lengths, nearest to the usual one first.
func (r rules) lengths() (all []int) {
	for length := r.shortest; length <= r.longest; length++ {
		all = append(all, length)
	}
	distance := func(length int) int { return max(length-usualLength, usualLength-length) }
	slices.SortStableFunc(all, func(a, b int) int { return distance(a) - distance(b) })
	return all
}

// mixes lists combinations of character classes, the most widely accepted first.
// Single symbols follow, for a pattern that takes only a few.
func (r rules) mixes() [][]string {
	mixes := [][]string{{lower, upper, digits, usualSymbols}}
	for _, symbol := range allSymbols {
		mixes = append(mixes, []string{lower, upper, digits, string(symbol)})
	}
	return append(mixes, [][]string{
		{lower, upper, digits}, {lower, digits}, {upper, digits}, {lower, upper}, {lower}, {upper}, {digits},
	}...)
}

// draw returns a password with every required set and, room permitting, every
// allowed class; or "" if this try broke a rule.
func (r rules) draw(random *rand.Rand, classes []string, length int) string {
	if len(r.required) > length {
		return ""
	}
	var alphabet string
	var wanted []string
	for _, class := range classes {
		if class = within(class, r.allowed); class != "" {
			alphabet += class
			wanted = append(wanted, class)
		}
	}
	var sets []string
	for _, set := range r.required {
		sets = append(sets, cmp.Or(within(set, alphabet), set))
	}
	sets = append(sets, wanted...)
	for len(sets) < length {
		sets = append(sets, cmp.Or(alphabet, r.allowed))
	}
	random.Shuffle(length, func(i, j int) { sets[i], sets[j] = sets[j], sets[i] })
	password, run := make([]byte, length), 0
	for i, set := range sets[:length] {
		password[i] = set[random.IntN(len(set))]
		if run++; i > 0 && password[i] != password[i-1] {
			run = 1
		}
		if run > r.longestRun {
			return ""
		}
	}
	return string(password)
}
