package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
)

// A labelledField is a visible field of a labelled page, with the role that credentials.inspect gave it.
type labelledField struct {
	Label, Role, Markup string
}

// rolesAgainstLabels shows each page, without its labels, in one tab.
func rolesAgainstLabels(t *testing.T, files []string, attribute string, each func(file string, fields []labelledField)) {
	t.Helper()
	r := rig.Shared(t)
	agent, site := r.Agent(t), r.Web.Site(t, nil)
	labels := regexp.MustCompile(`\s(data-manual-|data-ddg-|data-role)[\w-]*(="[^"]*"|='[^']*')?`)
	for i, file := range files {
		page := labels.ReplaceAllString(rig.ReadFile(t, file), "")
		site.HandleFunc(fmt.Sprintf("/%d", i), func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
			rig.HTML(http.StatusOK, page)(w, r)
		})
	}
	agent.Open("about:blank")
	for i, file := range files {
		agent.OK("page.goto", P{"url": fmt.Sprintf("%s/%d", site.URL, i)})
		found := agent.OK("credentials.inspect", nil).Get("fields").Raw
		agent.OK("credentials.clear", nil)
		labelled, _ := json.Marshal(rig.ReadFile(t, file))
		var fields []labelledField
		rig.Must(t, json.Unmarshal([]byte(agent.OK("page.eval", P{"script": fmt.Sprintf(`
			const roles = new Map(%s.map(({ selector, role }) => [document.querySelector(selector), role]));
			const labelled = new DOMParser().parseFromString(%s, "text/html").querySelectorAll("input, select");
			[...document.querySelectorAll("input, select")]
				.map((field, i) => ({ field, label: labelled[i].getAttribute(%q) }))
				.filter(({ field, label }) => label && field.checkVisibility({ visibilityProperty: true }))
				.map(({ field, label }) => ({ label, role: roles.get(field), markup: field.cloneNode().outerHTML }))`,
			found, labelled, attribute)}).Get("value").Raw), &fields))
		each(file, fields)
	}
}

func TestInspectRoles(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("testdata/credentials/roles/*.html")
	if len(files) == 0 {
		t.Fatal("no fixtures")
	}
	rolesAgainstLabels(t, files, "data-role", func(file string, fields []labelledField) {
		if len(fields) == 0 {
			t.Errorf("%s has no labelled field", file)
		}
		for _, field := range fields {
			if want := strings.TrimPrefix(field.Label, "none"); field.Role != want {
				t.Errorf("%s: want %q, got %q for %s", file, want, field.Role, field.Markup)
			}
		}
	})
}

func TestInspectRealForms(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob(filepath.Join(rig.RealData(t), "forms", "*.html"))
	rightRoles := map[string][]string{
		"password": {"current_password", "new_password"}, "password.current": {"current_password"}, "password.new": {"new_password"},
		"username": {"username"}, "username OR emailAddress": {"username"},
		"totp": {"otp"}, "cardNumber": {"card_number"}, "cardSecurityCode": {"card_code"},
	}
	secretRoles := []string{"current_password", "new_password", "otp", "card_number", "card_code"}
	type score struct{ ours, right, others, mistaken int }
	// Every third file is held out when the rules are tuned.
	var tuned, heldOut score
	rolesAgainstLabels(t, files, "data-manual-scoring", func(file string, fields []labelledField) {
		s := &tuned
		if slices.Index(files, file)%3 == 2 {
			s = &heldOut
		}
		for _, field := range fields {
			right, ours := rightRoles[field.Label]
			switch {
			case ours && slices.Contains(right, field.Role):
				s.ours, s.right = s.ours+1, s.right+1
				continue
			case ours:
				s.ours++
			case slices.Contains(secretRoles, field.Role):
				s.others, s.mistaken = s.others+1, s.mistaken+1
			default:
				s.others++
				continue
			}
			if s == &tuned {
				t.Logf("%s: %s got %q: %.300s", filepath.Base(file), field.Label, field.Role, field.Markup)
			}
		}
	})
	t.Logf("tuned on: %+v; held out: %+v", tuned, heldOut)
	if ours, right := tuned.ours+heldOut.ours, tuned.right+heldOut.right; ours == 0 || right*100 < ours*97 {
		t.Errorf("%d of %d fields got the right role, which is under 97%%", right, ours)
	}
	if others, mistaken := tuned.others+heldOut.others, tuned.mistaken+heldOut.mistaken; mistaken*100 > others*2 {
		t.Errorf("%d of %d other fields got a secret role, which is over 2%%", mistaken, others)
	}
}
