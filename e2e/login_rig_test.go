package e2e

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
	"github.com/pillion-browser/pillion/protocol"
)

const vaultPassphrase = "PILLION_VAULT_PASSPHRASE=a passphrase for tests"

// newVaultRig starts a service that has the vault and no manager's command line.
func newVaultRig(t *testing.T) (*rig.Rig, *rig.Process) {
	t.Helper()
	r := rig.New(t)
	r.Env = []string{vaultPassphrase}
	r.Configure(t, "credential_sources: [session, extension, vault, page, user]\n")
	service := r.StartService(t)
	r.StartBrowser(t, rig.BrowserOptions{})
	return r, service
}

// crashAndRestart ends the service as a crash would, and waits until the browser has found the next one.
func crashAndRestart(t *testing.T, r *rig.Rig, service *rig.Process) {
	t.Helper()
	service.Kill()
	r.CLI(t, 0, "grants")
	agent := r.Agent(t)
	rig.Eventually(t, "the browser reconnects", func() bool { return agent.Try("tabs.list", nil).Code() == "ok" })
}

var loginHosts atomic.Int64

// A signIn is one test's site, agent and user. Every reply to the agent is searched for the planted marker.
type signIn struct {
	*loginSite
	t     *testing.T
	r     *rig.Rig
	agent *rig.Agent
	user  rig.User
	tab   int
}

func newSignIn(t *testing.T, r *rig.Rig, page string) *signIn {
	t.Helper()
	return signInAt(t, r, fmt.Sprintf("members%d.test", loginHosts.Add(1)), page)
}

func signInAt(t *testing.T, r *rig.Rig, host, page string) *signIn {
	t.Helper()
	return &signIn{loginSite: newLoginSite(t, r, host, page), t: t, r: r, agent: r.Agent(t), user: r.User(t)}
}

func (s *signIn) save(username, password string) *signIn {
	s.t.Helper()
	s.user.OK("vault.add", P{"url": s.URL, "username": username, "password": password})
	return s
}

func (s *signIn) open(path string) *signIn {
	s.t.Helper()
	s.tab = s.agent.Open(s.URL + path)
	return s
}

// start makes a call on the tab, and returns the function that waits for its result.
func (s *signIn) start(method string, params P) func(protocol.Code) rig.Result {
	all := P{"tab": s.tab}
	for name, value := range params {
		all[name] = value
	}
	running := s.agent.Start(method, all)
	return func(want protocol.Code) rig.Result {
		s.t.Helper()
		result := <-running
		lacksMarker(s.t, string(result.Raw))
		if result.Code() != want {
			s.t.Fatalf("%s gave %s, want %s: %s", method, result.Code(), want, result.Raw)
		}
		return result
	}
}

func (s *signIn) call(want protocol.Code, method string, params P) rig.Result {
	s.t.Helper()
	return s.start(method, params)(want)
}

func (s *signIn) login(want protocol.Code, params P) rig.Result {
	s.t.Helper()
	return s.call(want, "credentials.login", params)
}

// page is the user's view of the tab whose address holds part.
func (s *signIn) page(part string) *rig.DevTools {
	return s.r.Browser.DevTools(s.t).Attach(s.Host + part)
}

// answer clicks an option in the extension's window, and keeps a picture of the question.
func (s *signIn) answer(kind, option string) gjson.Result {
	s.t.Helper()
	question := s.user.Question(kind)
	browser := s.r.Browser.DevTools(s.t)
	// The window of an earlier question may still be closing.
	rig.Eventually(s.t, "the question "+kind+" is answered in its window", func() bool {
		window := browser.Attach(questionWindow)
		shown := window.Try("Runtime.evaluate", P{"expression": fmt.Sprintf(`!!document.querySelector("[data-kind=%s]")`, kind)})
		if !shown.Get("result.result.value").Bool() {
			return false
		}
		window.Screenshots("question-" + kind)
		return window.TryClick(fmt.Sprintf("[data-kind=%s] button[value=%s]", kind, option))
	})
	return question
}

func (s *signIn) askedNothing() {
	s.t.Helper()
	rig.Equal(s.t, "open questions", len(s.user.Questions()), 0)
}

func ladderOf(result rig.Result) string {
	var steps []string
	for _, step := range result.Get("ladder").Array() {
		steps = append(steps, step.Get("source").Str+":"+step.Get("outcome").Str)
	}
	return strings.Join(steps, " ")
}

func lacksMarker(t *testing.T, text string) {
	t.Helper()
	rig.Lacks(t, text, plantedMarker, base64.StdEncoding.EncodeToString([]byte(plantedMarker[:12])))
}

// noFileHolds searches the home and export folders.
func noFileHolds(t *testing.T, r *rig.Rig, secrets ...string) {
	t.Helper()
	for _, root := range []string{r.Home, r.Exports} {
		_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
			data, _ := os.ReadFile(path) // Folders and the socket read as empty.
			for _, secret := range secrets {
				if strings.Contains(string(data), secret) {
					t.Errorf("%s holds the secret %q", path, secret)
				}
			}
			return nil
		})
	}
}
