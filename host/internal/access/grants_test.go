package access

import (
	"errors"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/pillion-browser/pillion/host/internal/home"
)

var clerk = Subject{Agent: "clerk", Browser: "b1", Task: "t1"}

func page(host string) *url.URL { return &url.URL{Scheme: "https", Host: host} }

// grantsAfter applies steps of the form "PATTERN LEVEL [AGENT]", and reads the store again.
func grantsAfter(t *testing.T, steps ...string) *Grants {
	t.Helper()
	dir := home.Dir(t.TempDir())
	grants := OpenGrants(dir)
	for _, step := range steps {
		words := append(strings.Fields(step), "clerk")
		if _, err := grants.Set(Rule{Pattern: words[0], Level: Level(words[1]), Agent: words[2]}); err != nil {
			t.Fatal(err)
		}
	}
	return OpenGrants(dir)
}

func TestTheMostSpecificRuleDecides(t *testing.T) {
	for _, c := range []struct {
		steps []string
		host  string
		level Level
		want  Verdict
	}{
		{nil, "a.example", Read, Undecided},
		{[]string{"a.example act"}, "www.a.example", Read, Allowed},
		{[]string{"a.example act"}, "a.example", Script, Undecided},
		{[]string{"a.example act"}, "mail.a.example", Read, Undecided},
		{[]string{"a.example act other"}, "a.example", Read, Undecided},
		{[]string{"a.example script", "a.example read"}, "a.example", Act, Undecided},
		{[]string{"bank.example deny *", "* script"}, "bank.example", Read, Refused},
		{[]string{"bank.example deny *", "* script"}, "BANK.example.", Read, Refused},
		{[]string{"* deny *", "a.example read"}, "a.example", Read, Allowed},
		{[]string{"a.example read", "* deny *"}, "a.example", Read, Refused},
		{[]string{"pay.a.example act", "*.a.example deny *"}, "pay.a.example", Read, Refused},
		{[]string{"*.a.example act", "a.example deny *"}, "docs.a.example", Act, Allowed},
		{[]string{"a.example deny *", "a.example read"}, "a.example", Read, Allowed},
		{[]string{"a.example act *", "* deny clerk"}, "a.example", Read, Refused},
		{[]string{"a.example act *", "* deny other"}, "a.example", Read, Allowed},
		{[]string{"localhost:3000 script"}, "localhost:8080", Read, Undecided},
	} {
		if got := grantsAfter(t, c.steps...).Check(clerk, page(c.host), c.level); got != c.want {
			t.Errorf("after %q, %s on %s is %d, want %d", c.steps, c.level, c.host, got, c.want)
		}
	}
}

func TestAnAnswerIsNeverAskedForAgain(t *testing.T) {
	for _, before := range [][]string{nil, {"* read"}, {"a.example read"}, {"*.a.example read *"}} {
		for answer, want := range map[string]Verdict{ForThisTask: Allowed, Always: Allowed, Never: Refused} {
			grants := grantsAfter(t, before...)
			elsewhere := grants.Check(clerk, page("mail.a.example"), Read)
			if err := grants.Record(clerk, page("a.example"), Act, answer); err != nil {
				t.Fatal(err)
			}
			if got := grants.Check(clerk, page("a.example"), Act); got != want {
				t.Errorf("%q, then %s: got %d, want %d", before, answer, got, want)
			}
			if answer == Never && elsewhere != Allowed && grants.Check(clerk, page("mail.a.example"), Read) == Allowed {
				t.Errorf("%q: a refusal widened the grant", before)
			}
			if grants.Check(Subject{Agent: "clerk", Browser: "b2"}, page("a.example"), Act) != Undecided {
				t.Errorf("%q, then %s: the answer reached another profile", before, answer)
			}
		}
	}
}

func TestADenialInOneProfileOverridesAGrantForAll(t *testing.T) {
	grants := grantsAfter(t, "a.example act")
	if _, err := grants.Set(Rule{Pattern: "a.example", Agent: EveryAgent, Browser: "b1", Level: Deny}); err != nil {
		t.Fatal(err)
	}
	for browser, want := range map[string]Verdict{"b1": Refused, "b2": Allowed} {
		if got := grants.Check(Subject{Agent: "clerk", Browser: browser}, page("a.example"), Read); got != want {
			t.Errorf("in %s: got %d, want %d", browser, got, want)
		}
	}
}

func TestAlwaysReadingLeavesAnotherTaskItsGrant(t *testing.T) {
	grants, other := grantsAfter(t), Subject{Agent: "clerk", Browser: "b1", Task: "t2"}
	if err := errors.Join(grants.Record(clerk, page("a.example"), Act, ForThisTask), grants.Record(other, page("a.example"), Read, Always)); err != nil {
		t.Fatal(err)
	}
	if first, second := grants.Check(clerk, page("a.example"), Act), grants.Check(other, page("a.example"), Act); first != Allowed || second != Undecided {
		t.Errorf("acting is %d in the task that was allowed it, and %d in the other", first, second)
	}
}

func TestUnreadableStoresFailClosedAndAreKept(t *testing.T) {
	for _, content := range []string{"{", `{"format":2}`, `{"format":1,"stopped":7,"grants":[{"pattern":"*","level":"all"}]}`} {
		dir := home.Dir(t.TempDir())
		for _, name := range []string{"grants.json", "stop.json"} {
			if err := os.WriteFile(dir.Path(name), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		grants, stop := OpenGrants(dir), OpenStop(dir)
		if _, err := grants.Set(Rule{Pattern: "*", Agent: "clerk", Level: Read}); err == nil || stop.Set(false) == nil {
			t.Errorf("%s was rewritten", content)
		}
		if grants.Check(clerk, page("a.example"), Read) != Refused || !stop.Pressed() {
			t.Errorf("%s lets agents work", content)
		}
	}
}
