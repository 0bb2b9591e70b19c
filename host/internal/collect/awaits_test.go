package collect

import (
	"strings"
	"testing"
)

func TestAwaitsAreGuardedWithoutChangingTheirMeaning(t *testing.T) {
	// « and » stand where the guard opens and closes.
	for _, marked := range []string{
		"«await a»",
		"return «await a.b?.[0]?.(c).catch(d)» + 1",
		"«await new Promise((r) => setTimeout(r, 5))» // done",
		"«await («await fetch(u)»).json()»\nnext()",
		"x = `${«await this.y»}`, z = !«await [1]»",
		"for await (const x of xs) «await x»",
		"a.await(1); b = {await: 'await c'}",
		"await tag`text`; await n++; await async function () {}(); await 1",
	} {
		source := strings.NewReplacer("«", "", "»", "").Replace(marked)
		if got, want := guardAwaits(source), strings.NewReplacer("«", " "+resume, "»", ")").Replace(marked); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}
