package e2e

import (
	"regexp"
	"testing"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
	"github.com/pillion-browser/pillion/protocol"
)

// vaultHas counts the site's entries in one of the vault's lists.
func (s *signIn) vaultHas(list string, want int) {
	s.t.Helper()
	rig.Equal(s.t, list, len(s.user.OK("vault.list", nil).Get(list+`.#(url=="`+s.URL+`")#`).Array()), want)
}

func testNewPasswords(t *testing.T, r *rig.Rig) {
	t.Run("a change", func(t *testing.T) {
		s := newSignIn(t, r, "plain").save(ada, adaPassword).open("/provider").open("/page/change")
		generated := s.call("ok", "credentials.generate", nil)
		rig.Equal(t, "filled", generated.Get("filled").Raw, `["current_password","new_password"]`)
		s.saw(t)
		s.call("ok", "page.click", P{"selector": "button"})
		s.call("ok", "credentials.commit", P{"id": generated.Get("id").Str})
		s.signOut()
		s.open("/").login("ok", nil)
		s.saw(t, "set: "+ada, "in: "+ada)
		s.vaultHas("logins", 1)
		s.vaultHas("history", 1)
		rig.Lacks(t, string(generated.Raw), s.passwordOf(ada))
		noFileHolds(t, r, s.passwordOf(ada))
	})
	t.Run("a discarded one stays in the history", func(t *testing.T) {
		s := newSignIn(t, r, "plain").open("/")
		s.call(protocol.ElementNotFound, "credentials.generate", nil)
		s.open("/page/signup")
		first := s.call("ok", "credentials.generate", P{"account": "grace@example.com"}).Get("id").Str
		s.call("ok", "credentials.generate", P{"account": "grace@example.com"})
		rig.Equal(t, "pending", s.call(protocol.AccountAmbiguous, "credentials.discard", nil).Get("pending.#").Int(), 2)

		other := r.AgentWith(t, s.user.OK("agents.add", P{"name": "stranger"}).Get("token").Str)
		other.Fails(protocol.NotFound, "credentials.commit", P{"id": first})
		s.call("ok", "credentials.discard", P{"id": first})
		s.call("ok", "credentials.discard", nil)
		s.vaultHas("logins", 0)
		s.vaultHas("history", 2)
	})
}

func testCrash(t *testing.T, r *rig.Rig, service *rig.Process) {
	const grace = "grace@example.com"
	outdated := newSignIn(t, r, "plain").save(ada, plantedMarker+"-outdated").open("/")
	outdated.login(protocol.CredentialRejected, nil)

	s := newSignIn(t, r, "plain").open("/page/signup")
	s.call("ok", "page.fill", P{"selector": "[name=user]", "text": grace})
	s.call("ok", "credentials.generate", nil)
	s.call("ok", "page.click", P{"selector": "button"})
	if password := s.passwordOf(grace); !regexp.MustCompile(`^[A-Za-z0-9]{10,14}$`).MatchString(password) {
		t.Errorf("%q does not fit the field", password)
	}

	crashAndRestart(t, r, service)
	s.agent, s.user, outdated.agent = r.Agent(t), r.User(t), r.Agent(t)
	s.signOut()
	s.open("/")
	rig.Equal(t, "pending", s.call("ok", "credentials.accounts", nil).Get("pending.#.account").Raw, `["g***@example.com"]`)
	s.call("ok", "credentials.commit", nil)
	s.login("ok", nil)
	s.saw(t, "set: "+grace, "in: "+grace)
	noFileHolds(t, r, s.passwordOf(grace))

	outdated.open("/").login(protocol.CredentialRejected, nil)
	outdated.saw(t, "wrong password")
	r.CLI(t, 0, "vault", "forget", outdated.Host)
	outdated.login(protocol.CredentialRejected, nil)
	outdated.saw(t, "wrong password")
}
