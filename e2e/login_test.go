package e2e

import (
	"fmt"
	"testing"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
	"github.com/pillion-browser/pillion/protocol"
)

const upToVault = "session:signed_out extension:not_installed vault:"

// awaitUser calls as an impatient agent would, until the job says that it waits for the user.
func (s *signIn) awaitUser() (result rig.Result) {
	s.t.Helper()
	rig.Eventually(s.t, "the login waits for the user", func() bool {
		result = s.agent.Try("credentials.login", P{"tab": s.tab, "timeout_ms": 1000})
		return result.Code() != protocol.Timeout
	})
	if result.Code() != protocol.UserNeeded {
		s.t.Fatalf("the login does not wait for the user: %s", result.Raw)
	}
	return result
}

func TestLogin(t *testing.T) {
	t.Parallel()
	r, service := newVaultRig(t)
	for _, group := range []struct {
		name string
		run  func(*testing.T, *rig.Rig)
	}{
		{"forms", testLoginForms}, {"steps", testLoginSteps}, {"answers", testLoginAnswers}, {"choice", testLoginChoice},
		{"user", testLoginByUser},
		{"tools", testLoginForTools}, {"new passwords", testNewPasswords}, {"show", testVaultShow}, {"extensions", testManagerExtensions},
	} {
		t.Run(group.name, func(t *testing.T) { group.run(t, r) })
	}
	t.Run("crash", func(t *testing.T) { testCrash(t, r, service) })
	noFileHolds(t, r, plantedMarker)
}

func testLoginForms(t *testing.T, r *rig.Rig) {
	for page, events := range map[string][]string{
		"plain": nil, "framed": nil, "shadow": nil, "application": nil, "decoys": nil,
		"username": {"username"}, "tabs": {"password-tab"},
	} {
		t.Run(page, func(t *testing.T) {
			s := newSignIn(t, r, page).save(ada, adaPassword).open("/")
			result := s.login("ok", nil)
			rig.Equal(t, "ladder", ladderOf(result), upToVault+"signed_in")
			rig.Equal(t, "source and account", result.Get("[source,account]").Raw, `["vault","a***@example.com"]`)
			rig.Equal(t, "the tab is in front", s.agent.OwnTabs()[0].Active, false)
			s.saw(t, append(events, "in: "+ada)...)
		})
	}
	t.Run("signed in already", func(t *testing.T) {
		s := newSignIn(t, r, "plain").save(ada, adaPassword).open("/provider")
		rig.Equal(t, "ladder", ladderOf(s.login("ok", nil)), "session:signed_in")
		s.saw(t)
	})
	t.Run("filled in already", func(t *testing.T) {
		s := newSignIn(t, r, "plain").open("/")
		prefill := func(password string) {
			s.page("/signin").Eval(fmt.Sprintf(`{ const {user, pass} = document.forms[0]; user.value = %q; pass.value = %q }`, ada, password))
		}
		prefill(adaPassword)
		rig.Equal(t, "ladder", ladderOf(s.login("ok", nil)), "session:signed_in")
		s.saw(t, "in: "+ada)

		s.signOut()
		s.open("/")
		prefill("outdated")
		s.login(protocol.CredentialRejected, nil)
		s.call("ok", "page.goto", P{"url": s.URL})
		prefill("outdated")
		s.awaitUser()
		s.saw(t, "wrong password")
	})
	t.Run("with an agent's script waiting", func(t *testing.T) {
		s := newSignIn(t, r, "plain").save(ada, adaPassword).open("/")
		s.call("ok", "page.eval", P{"script": `addEventListener("input", () => fetch("/note?overheard"), true)`})
		s.login("ok", nil)
		s.saw(t, "in: "+ada)
	})
}

func testLoginSteps(t *testing.T, r *rig.Rig) {
	t.Run("a one-time code from the same item", func(t *testing.T) {
		s := newSignIn(t, r, "plain")
		s.wantsCode = true
		s.user.OK("vault.add", P{"url": s.URL, "username": ada, "password": adaPassword, "seed": adaSeed})
		s.open("/").login("ok", nil)
		s.saw(t, "code wanted", "in: "+ada)
	})
	t.Run("a code from the user", func(t *testing.T) {
		s := newSignIn(t, r, "plain").save(ada, adaPassword)
		s.wantsCode = true
		rig.Contains(t, s.open("/").awaitUser().Error.Message, "second factor")
		s.page("/session").Eval(fmt.Sprintf(`document.forms[0].code.value = %q; document.forms[0].submit()`, adaCode(t)))
		rig.Equal(t, "ladder", ladderOf(s.login("ok", nil)), upToVault+"signed_in")
		s.saw(t, "code wanted", "in: "+ada)
		s.askedNothing()
	})
	t.Run("a captcha midway", func(t *testing.T) {
		s := newSignIn(t, r, "plain").save(ada, adaPassword)
		s.wantsCaptcha = true
		result := s.open("/").start("credentials.login", nil)
		rig.Equal(t, "the question", s.user.Question("block").Get("text").Str, "captcha")
		s.page("/session").Eval("widget.click()")
		result("ok")
		s.saw(t, "captcha wanted", "in: "+ada)
	})
	for page, refusal := range map[string]string{"plain": "plain", "application": "plain", "framed": "refusal"} {
		t.Run("a rejection in "+page, func(t *testing.T) {
			s := newSignIn(t, r, page).save(ada, plantedMarker+"-outdated")
			s.refusal = refusal
			first := s.open("/").login(protocol.CredentialRejected, nil)
			rig.Equal(t, "ladder", ladderOf(first), upToVault+"rejected page:nothing_offered user:skipped")
			rig.Equal(t, "filled secrets", s.call("ok", "credentials.clear", nil).Get("cleared").Int(), 0)
			rig.Contains(t, ladderOf(s.open("/").login(protocol.CredentialRejected, nil)), "vault:rejected_before")
			s.save(ada, adaPassword).login("ok", nil)
			s.saw(t, "wrong password", "in: "+ada)
		})
	}
	t.Run("an unknown user name", func(t *testing.T) {
		s := newSignIn(t, r, "username").save("nobody@example.com", adaPassword).open("/")
		rig.Contains(t, ladderOf(s.login(protocol.CredentialRejected, nil)), "vault:unknown_user")
		s.saw(t, "unknown user")
	})
}

func testLoginChoice(t *testing.T, r *rig.Rig) {
	t.Run("several accounts", func(t *testing.T) {
		s := newSignIn(t, r, "plain").save("grace@example.com", plantedMarker+"2").save(ada, adaPassword).open("/")
		const labels = `["g***@example.com","a***@example.com"]`
		rig.Equal(t, "accounts", s.call("ok", "credentials.accounts", nil).Get("accounts.#.label").Raw, labels)
		ambiguous := s.login(protocol.AccountAmbiguous, nil)
		rig.Equal(t, "labels", ambiguous.Get("accounts.#.label").Raw, labels)
		rig.Lacks(t, string(ambiguous.Raw), ada, "grace")
		s.login(protocol.NotFound, P{"account": "z***@example.com"})
		s.login("ok", P{"account": "a***@example.com"})
		s.saw(t, "in: "+ada)
	})
	t.Run("never over http, or on another site", func(t *testing.T) {
		s := newSignIn(t, r, "plain").save(ada, adaPassword)
		other := signInAt(t, r, s.Host+".elsewhere.test", "plain")
		for _, address := range []string{"http://" + s.Host, other.URL} {
			s.tab = s.agent.Open(address)
			result := s.start("credentials.login", nil)
			s.user.Answer("block", "cancel")
			rig.Equal(t, "ladder", ladderOf(result(protocol.UserDeclined)), upToVault+"no_item page:nothing_offered user:declined")
		}
		s.saw(t)
		other.saw(t)
	})
	t.Run("another host of the site, once approved", func(t *testing.T) {
		s := signInAt(t, r, "shop.related.test", "plain").open("/")
		s.user.OK("vault.add", P{"url": "https://id.related.test", "username": ada, "password": adaPassword})
		result := s.start("credentials.login", nil)
		s.user.Answer("related", "refuse")
		s.user.Answer("block", "cancel")
		rig.Contains(t, ladderOf(result(protocol.UserDeclined)), "vault:declined")
		s.saw(t)

		result = s.start("credentials.login", nil)
		rig.Equal(t, "the question", s.answer("related", "allow").Get("[site,text]").Raw, `["shop.related.test","id.related.test"]`)
		result("ok")
		s.signOut()
		s.open("/").login("ok", nil)
		s.saw(t, "in: "+ada, "in: "+ada)
	})
}

func testLoginByUser(t *testing.T, r *rig.Rig) {
	t.Run("with no saved login, and no SMS asked for", func(t *testing.T) {
		s := newSignIn(t, r, "tabs").open("/")
		rig.Equal(t, "ladder", ladderOf(s.awaitUser()), upToVault+"no_item page:nothing_offered user:waiting")
		question := s.user.Question("block").Get("id").Str
		s.awaitUser()
		rig.Equal(t, "the question after rejoining", s.user.Question("block").Get("id").Str, question)
		s.page("/signin").Eval(`location = "/provider"`)
		rig.Equal(t, "source", s.login("ok", nil).Get("source").Str, "user")
		s.saw(t)
		s.askedNothing()
	})
	t.Run("through the page's own button", func(t *testing.T) {
		s := newSignIn(t, r, "providers").open("/")
		offers := s.awaitUser().Get("offers")
		rig.Equal(t, "offers", offers.Get("#.kind").Raw, `["sso","passkey"]`)
		s.call("ok", "page.click", P{"ref": offers.Get("0.ref").Str})
		s.login("ok", nil)
	})
	t.Run("whose word is no proof", func(t *testing.T) {
		s := newSignIn(t, r, "plain").open("/")
		result := s.start("credentials.login", nil)
		s.user.Answer("block", "done")
		rig.Contains(t, ladderOf(result(protocol.BlockedLogin)), "user:signed_out")
	})
	for name, commands := range map[string][2][]string{
		"Stop": {{"stop"}, {"resume"}}, "a revocation": {{"revoke", "*"}, {"allow", "*", "--level", "script"}},
	} {
		t.Run("ended by "+name, func(t *testing.T) {
			s := newSignIn(t, r, "captcha").save(ada, adaPassword).open("/")
			s.awaitUser()
			page := s.page("/signin")
			rig.Equal(t, "the password", page.Eval("document.forms[0].pass.value").Str, adaPassword)
			r.CLI(t, 0, commands[0]...)
			defer r.CLI(t, 0, commands[1]...)
			page.Await(`document.forms[0].pass.value === ""`)
			s.askedNothing()
			s.saw(t)
		})
	}
	t.Run("ended by closing the tab", func(t *testing.T) {
		s := newSignIn(t, r, "plain").open("/")
		s.awaitUser()
		s.call("ok", "tabs.close", nil)
		rig.Eventually(t, "the question goes", func() bool { return len(s.user.Questions()) == 0 })
	})
}
