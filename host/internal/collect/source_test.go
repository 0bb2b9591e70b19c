package collect

import (
	"strings"
	"testing"
)

func TestGuardLoopsTouchesOnlyLoopConditions(t *testing.T) {
	// @ marks where the guard belongs.
	for _, marked := range []string{
		"while (@,true) {}",
		"do {} while (@,a)",
		"for (;@;) {}",
		"for (let i = f(() => { a; b }); @,i < 3; i++) while (@,b) ;",
		"for (const a of b) { for (const c in d) {} }",
		"for await (const a of b) {}",
		"'while (1)'; `for (;;) ${(() => { while (@,1); })()}`; // while (1)\n/* for (;;) */",
		"const r = /while (1)/, half = a / 2; while (@,half / 2) {}",
		"a.while(1); a?.for(2); Symbol.for('x')",
		"({ while(a) {} })",
		"while (",
	} {
		source := strings.NewReplacer("@,", "", "@", "").Replace(marked)
		if got, want := guardLoops(source), strings.ReplaceAll(marked, "@", tick); got != want {
			t.Errorf("guardLoops(%q)\n got %q\nwant %q", source, got, want)
		}
	}
}
