package e2e

import (
	"net/http"
	"os"
	"testing"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
	"github.com/pillion-browser/pillion/protocol"
)

func signedOutOfZhihu(t *testing.T, r *rig.Rig) *signIn {
	t.Helper()
	s := signInAt(t, r, "www.zhihu.com", "tabs").save(ada, adaPassword)
	hot := rig.HTML(http.StatusOK, rig.ReadFile(t, "../skills/zhihu-hotlist/tests/state.html"))
	s.HandleFunc("GET /hot", func(w http.ResponseWriter, request *http.Request) {
		s.change(func() {
			if s.member == "" {
				http.Redirect(w, request, "/signin?next=%2Fhot", http.StatusFound)
			} else {
				hot(w, request)
			}
		})
	})
	return s
}

func testLoginForTools(t *testing.T, r *rig.Rig) {
	const hotList = "zhihu-hotlist.extract_hotlist"
	t.Run("the hot list through MCP, starting signed out", func(t *testing.T) {
		s := signedOutOfZhihu(t, r)
		client := r.MCP(t, "signed-out")
		blocked := client.Fails("blocked_login", "skills_run", P{"tool": hotList})
		rig.Contains(t, blocked.Text, "credentials.login", "credential-manager")
		client.OK("tabs_close", P{})
		collected := client.OK("skills_run", P{"tool": hotList, "login": true})
		rig.Contains(t, collected.Text, "知乎热榜", "vault", "signed_in")
		lacksMarker(t, blocked.Text+collected.Text)
		s.saw(t, "password-tab", "in: "+ada)
	})
	t.Run("a run that waits for the user is rejoined", func(t *testing.T) {
		s := signedOutOfZhihu(t, r)
		s.wantsCode = true
		first := s.start("skills.run", P{"tool": hotList, "login": true, "timeout_ms": 120_000})
		s.user.Question("block")
		again := s.call(protocol.UserNeeded, "skills.run", P{"tool": hotList, "login": true, "timeout_ms": 2000})
		rig.Equal(t, "ladder", ladderOf(again), upToVault+"waiting")
		rig.Equal(t, "tabs", len(s.agent.OwnTabs()), 1)
		s.page("/session").Eval(`location = "/provider"`)
		rig.Equal(t, "sheet", first("ok").Get("artifact.sheet_name").Str, "知乎热榜")
		s.saw(t, "password-tab", "code wanted")
	})
	t.Run("needs act", func(t *testing.T) {
		s := signedOutOfZhihu(t, r)
		token := s.user.OK("agents.add", P{"name": "reader"}).Get("token").Str
		r.CLI(t, 0, "allow", s.Host, "--agent", "reader")
		s.agent = r.AgentWith(t, token)
		result := s.start("skills.run", P{"tool": hotList, "login": true})
		rig.Equal(t, "level", s.user.Answer("approval", "never").Get("level").Str, "act")
		result(protocol.AccessDenied)
		s.saw(t)
	})
	t.Run("on the command line", func(t *testing.T) {
		s := newSignIn(t, r, "plain").save(ada, adaPassword)
		r.CLI(t, 0, "open", s.URL+"/page/home")
		defer r.CLI(t, 0, "close")
		r.CLI(t, 3, "goto", s.URL)
		rig.Contains(t, r.CLI(t, 0, "login").Stdout, "signed_out", "Signed in as a***@example.com.")
	})
	t.Run("no read returns a password that the site repeats", func(t *testing.T) {
		s := newSignIn(t, r, "captcha").save(ada, adaPassword).open("/")
		s.awaitUser()
		for _, method := range []string{"page.snapshot", "page.text", "page.state", "page.screenshot", "credentials.inspect", "credentials.accounts"} {
			s.call("ok", method, nil)
		}
		s.call(protocol.SecretInPage, "page.eval", P{"script": "document.forms[0].pass.value"})
		s.page("/signin").Eval("widget.click()")
		s.login("ok", nil)

		s.call("ok", "page.goto", P{"url": s.URL + "/page/echo"})
		rig.Contains(t, s.page("/page/echo").Eval("log.innerText").Str, adaPassword)
		for method, params := range map[string]P{
			"page.snapshot": nil, "page.text": nil, "page.extract": nil,
			"page.eval": {"script": `((text) => [log.outerHTML, encodeURIComponent(text), btoa(encodeURIComponent(text)), btoa(unescape(encodeURIComponent(text)))])
				(log.rows[1].cells[1].innerText)`},
			"batch": {"steps": []P{{"method": "page.text"}}},
		} {
			rig.Contains(t, string(s.call("ok", method, params).Raw), "redacted")
		}
		id := s.call("ok", "page.extract", nil).Get("artifact.id").Str
		lacksMarker(t, string(s.agent.OK("artifacts.get", P{"id": id}).Raw))
		for _, format := range []string{"csv", "json", "html"} {
			exported, err := os.ReadFile(s.agent.OK("artifacts.export", P{"id": id, "format": format}).Get("path").Str)
			rig.Must(t, err)
			lacksMarker(t, string(exported))
		}
		lacksMarker(t, r.CLI(t, 0, "audit").Stdout+string(s.user.OK("control.get", nil).Raw))
	})
}
