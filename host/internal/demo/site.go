// Package demo is a bundled sample site that stands in for Zhihu, on loopback.
package demo

import (
	"embed"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	"github.com/pillion-browser/pillion/host/internal/launch"
)

//go:embed site
var pages embed.FS

// A Site serves a made-up hot list until it is told to turn the visitor away.
type Site struct {
	server      *httptest.Server
	challenging atomic.Bool
}

// Start serves the site, with a certificate that only [Site.BrowserFlags] makes a browser accept.
func Start() *Site {
	s := &Site{}
	routes := http.NewServeMux()
	routes.HandleFunc("www.zhihu.com/hot", func(w http.ResponseWriter, r *http.Request) {
		if s.challenging.Load() {
			http.Redirect(w, r, "/account/unhuman", http.StatusFound)
			return
		}
		http.ServeFileFS(w, r, pages, "site/hot.html")
	})
	routes.HandleFunc("www.zhihu.com/account/unhuman", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, pages, "site/challenge.html")
	})
	s.server = httptest.NewUnstartedServer(routes)
	s.server.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	s.server.StartTLS()
	return s
}

// BrowserFlags send every request that a browser makes to the site.
func (s *Site) BrowserFlags() []string {
	return launch.OfflineFlags("MAP * " + s.server.Listener.Addr().String())
}

// Challenge makes the site show a captcha from now on.
func (s *Site) Challenge() { s.challenging.Store(true) }

// Close stops the site.
func (s *Site) Close() { s.server.Close() }
