package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/pillion-browser/pillion/e2e/internal/managers"
	"github.com/pillion-browser/pillion/e2e/internal/rig"
	"github.com/pillion-browser/pillion/protocol"
)

// logArguments puts a script before a manager's program that notes each command line.
func logArguments(t *testing.T, setup *managers.Setup, log string) {
	t.Helper()
	script := filepath.Join(t.TempDir(), filepath.Base(setup.Program))
	rig.Must(t, os.WriteFile(script, fmt.Appendf(nil, "#!/bin/sh\necho \"$0 $*\" >> '%s'\nexec '%s' \"$@\"\n", log, setup.Program), 0o700))
	setup.Program = script
}

func TestLoginThroughManagers(t *testing.T) {
	t.Parallel()
	card := managers.Card{Holder: "Ada Lovelace", Number: "4242424242424242", Code: "737", Month: 4, Year: 2031}
	item := func(name string) managers.Item {
		return managers.Item{URL: "https://" + name + ".test", Username: ada, Password: adaPassword, Seed: adaSeed}
	}
	guarded := item("guarded")
	guarded.Reprompt = true
	onePassword := managers.Start(t, "1password", item("1password"), item("unattended"), managers.Item{Title: "Visa", Card: &card})
	keePass, pass := managers.Start(t, "keepassxc", item("keepassxc")), managers.Start(t, "pass", item("pass"))
	setups := []*managers.Setup{onePassword, keePass, pass, managers.Start(t, "bitwarden", item("bitwarden"), guarded)}
	arguments := filepath.Join(t.TempDir(), "arguments")
	for _, setup := range setups {
		logArguments(t, setup, arguments)
	}
	r := rig.New(t)
	r.Env = append(managers.Record(t, r.Home, setups...), vaultPassphrase)
	r.Configure(t, fmt.Sprintf("credential_sources: [1password, pass, keepassxc, bitwarden]\nkeepassxc_database: %q\npass_store: %q\n",
		keePass.KeePassDatabase, pass.PassStore))
	r.StartService(t)
	r.StartBrowser(t, rig.BrowserOptions{})
	patient := P{"timeout_ms": 180_000}

	unattended := signInAt(t, r, "unattended.test", "plain")
	schedule := P{"id": unattended.user.OK("schedules.add", P{"tool": unattended.membersTool(), "every": "1w"}).Get("schedule.id").Str}
	t.Run("a schedule passes over locked managers", func(t *testing.T) {
		r.User(t).Fails(protocol.BlockedLogin, "schedules.run", schedule)
		rig.Equal(t, "open questions", len(r.User(t).Questions()), 0)
		rig.Lacks(t, rig.ReadFile(t, arguments), "signin", "unlock")
		unattended.saw(t)
	})
	t.Run("1password, unlocked in the extension's window", func(t *testing.T) {
		s := signInAt(t, r, "1password.test", "plain").open("/")
		result := s.start("credentials.login", patient)
		s.user.Question("unlock")
		window := r.Browser.DevTools(t).Attach("/ui/question.html")
		window.Shows("[data-kind=unlock]", "Unlock 1Password for "+s.Host)
		for _, master := range []string{"not it", managers.Master} {
			window.Type("input[type=password]", master)
			window.Click("[type=submit]")
			if master != managers.Master {
				window.Shows("[data-kind=unlock]", "did not accept")
				window.Screenshots("question-unlock")
			}
		}
		rig.Equal(t, "ladder", ladderOf(result("ok")), "1password:signed_in")
		s.saw(t, "in: "+ada)
	})
	t.Run("a schedule signs in from an unlocked one", func(t *testing.T) {
		rig.Equal(t, "source", r.User(t).OK("schedules.run", schedule).Get("run.signed_in").Str, "1password")
		unattended.saw(t, "in: "+ada)
	})
	for _, name := range []string{"pass", "keepassxc", "bitwarden"} {
		t.Run(name+", unlocked on the command line", func(t *testing.T) {
			s := signInAt(t, r, name+".test", "plain")
			s.wantsCode = true
			result := s.open("/").start("credentials.login", patient)
			s.user.Question("unlock")
			piped(t, r, 0, managers.Master+"\n", "unlock", name)
			rig.Equal(t, "source", result("ok").Get("source").Str, name)
			s.saw(t, "code wanted", "in: "+ada)
			s.askedNothing()
		})
	}
	t.Run("an item that asks for the master password again", func(t *testing.T) {
		s := signInAt(t, r, "guarded.test", "plain").open("/")
		result := s.start("credentials.login", patient)
		s.user.OK("questions.dismiss", P{"id": s.user.Question("reprompt").Get("id").Str})
		rig.Equal(t, "ladder", ladderOf(result(protocol.UserNeeded)), "1password:no_item pass:no_item keepassxc:no_item bitwarden:locked")
		s.saw(t)
	})
	t.Run("a sign-up saved in a manager", func(t *testing.T) {
		s := newSignIn(t, r, "plain").open("/page/signup")
		s.call("ok", "credentials.generate", P{"account": "grace@example.com"})
		s.call("ok", "page.click", P{"selector": "button"})
		s.call("ok", "credentials.commit", P{"source": "pass"})
		s.signOut()
		rig.Equal(t, "source", s.open("/").login("ok", nil).Get("source").Str, "pass")
		s.vaultHas("history", 1)
		rig.Lacks(t, rig.ReadFile(t, arguments), s.passwordOf("grace@example.com"))
	})
	t.Run("a payment", func(t *testing.T) {
		s := newSignIn(t, r, "plain")
		s.tab = s.agent.Open("http://" + s.Host + "/page/checkout")
		s.call(protocol.AccessDenied, "credentials.pay", nil)

		paying := s.open("/page/checkout").start("credentials.pay", nil)
		rig.Contains(t, s.answer("pay", "allow").Get("[site,text]").Raw, s.Host, "Visa")
		paid := paying("ok")
		rig.Equal(t, "filled", paid.Get("filled").Raw, `["card_name","card_number","card_expiry","card_code"]`)
		rig.Lacks(t, string(paid.Raw)+s.call("ok", "page.snapshot", nil).Get("snapshot").Str, card.Number, `"737"`)
		s.saw(t)
		s.call("ok", "page.click", P{"selector": "button"})
		s.saw(t, "cvc=737&expiry=04%2F31&holder=Ada+Lovelace&number="+card.Number)

		paying = s.open("/page/checkout").start("credentials.pay", nil)
		s.user.Answer("pay", "refuse")
		paying(protocol.UserDeclined)
		rig.Equal(t, "filled fields", s.call("ok", "credentials.clear", nil).Get("cleared").Int(), 0)

		paying = s.start("credentials.pay", nil)
		s.user.Question("pay")
		s.call("ok", "page.goto", P{"url": newSignIn(t, r, "plain").URL + "/page/checkout"})
		s.user.Answer("pay", "allow")
		paying(protocol.DomainMismatch)
	})

	secrets := []string{plantedMarker, adaSeed, managers.Master, card.Number}
	rig.Contains(t, rig.ReadFile(t, arguments), "/op ", "/bw ", "/keepassxc-cli ", "/pass ")
	rig.Lacks(t, rig.ReadFile(t, arguments), secrets...)
	noFileHolds(t, r, secrets...)
}
