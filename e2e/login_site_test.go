package e2e

import (
	"html/template"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
)

const (
	ada     = "ada@example.com"
	adaSeed = "JBSWY3DPEHPK3PXP"
	// plantedMarker is in every saved password, and has the same spelling under any escaping.
	plantedMarker = "Zq7plantedXk42"
	adaPassword   = plantedMarker + `&"密 <+`
)

// A loginSite keeps accounts and checks their passwords.
type loginSite struct {
	*http.ServeMux
	Host, URL string
	pages     *template.Template
	// signIn and refusal name pages of testdata/login.
	signIn, refusal string
	// wantsCode and wantsCaptcha add a step after the password.
	wantsCode, wantsCaptcha bool

	mu        sync.Mutex
	passwords map[string]string
	// member is signed in; halfway still owes a code.
	member, halfway string
	events          []string
}

func newLoginSite(t *testing.T, r *rig.Rig, host, signIn string) *loginSite {
	t.Helper()
	s := &loginSite{
		ServeMux: http.NewServeMux(), Host: host, URL: "https://" + host, signIn: signIn, refusal: signIn,
		pages: template.Must(template.ParseGlob("testdata/login/*.html")), passwords: map[string]string{ada: adaPassword},
	}
	s.route("GET /{$}", s.home)
	s.route("GET /signin", func(*http.Request) (string, string) { return s.signIn, "" })
	s.route("GET /page/{name}", func(r *http.Request) (string, string) { return r.PathValue("name"), "" })
	s.route("GET /note", func(r *http.Request) (string, string) { s.note(r.URL.RawQuery); return "plain", "" })
	s.route("GET /provider", func(*http.Request) (string, string) { s.member = ada; return "/", "" })
	s.route("POST /username", s.checkUsername)
	s.route("POST /session", s.checkPassword)
	s.route("POST /code", s.checkCode)
	s.route("POST /users", s.setPassword)
	s.route("POST /change", s.setPassword)
	s.route("POST /order", func(r *http.Request) (string, string) { s.note(r.PostForm.Encode()); return "home", "" })
	r.Web.Serve(t, host, s)
	return s
}

// route takes a handler that returns a page's name with an error to show, or a path to redirect to.
func (s *loginSite) route(pattern string, handle func(*http.Request) (page, problem string)) {
	s.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		user := r.FormValue("user")
		page, problem := handle(r)
		if strings.HasPrefix(page, "/") {
			http.Redirect(w, r, page, http.StatusSeeOther)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = s.pages.ExecuteTemplate(w, page+".html", map[string]string{"Error": problem, "User": user + s.member, "Password": s.passwords[s.member]})
	})
}

func (s *loginSite) note(event string) { s.events = append(s.events, event) }

func (s *loginSite) home(*http.Request) (string, string) {
	if s.member == "" {
		return "/signin", ""
	}
	return "home", ""
}

func (s *loginSite) checkUsername(r *http.Request) (string, string) {
	if s.passwords[r.FormValue("user")] == "" {
		s.note("unknown user")
		return "username", "We could not find that account."
	}
	s.note("username")
	return "password", ""
}

func (s *loginSite) checkPassword(r *http.Request) (string, string) {
	user := r.FormValue("user")
	switch {
	case s.wantsCaptcha && r.FormValue("g-recaptcha-response") == "":
		s.note("captcha wanted")
		return "captcha", "Please complete the captcha."
	case s.passwords[user] == "" || s.passwords[user] != r.FormValue("pass"):
		s.note("wrong password")
		return s.refusal, "Wrong email or password."
	case s.wantsCode:
		s.note("code wanted")
		s.halfway = user
		return "code", ""
	}
	s.note("in: " + user)
	s.member = user
	return "/", ""
}

func (s *loginSite) checkCode(r *http.Request) (string, string) {
	if !totp.Validate(r.FormValue("code"), adaSeed) {
		s.note("wrong code")
		return "code", "That code is incorrect."
	}
	s.note("in: " + s.halfway)
	s.member = s.halfway
	return "/", ""
}

func (s *loginSite) setPassword(r *http.Request) (string, string) {
	user, password := s.member+r.FormValue("user"), r.FormValue("new")
	if password == "" || password != r.FormValue("again") || s.passwords[user] != r.FormValue("pass") {
		s.note("not set")
		return "refusal", ""
	}
	s.note("set: " + user)
	s.member, s.passwords[user] = user, password
	return "/", ""
}

func (s *loginSite) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
}

func (s *loginSite) signOut() { s.change(func() { s.member = "" }) }

func (s *loginSite) passwordOf(user string) (password string) {
	s.change(func() { password = s.passwords[user] })
	return password
}

// saw checks what has reached the server since the last check.
func (s *loginSite) saw(t *testing.T, want ...string) {
	t.Helper()
	s.change(func() {
		if !slices.Equal(s.events, want) {
			t.Errorf("%s saw %q, want %q", s.Host, s.events, want)
		}
		s.events = nil
	})
}

func adaCode(t *testing.T) string {
	t.Helper()
	code, err := totp.GenerateCode(adaSeed, time.Now())
	rig.Must(t, err)
	return code
}
