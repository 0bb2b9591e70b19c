package service

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/protocol"
)

const (
	probePage = "<!doctype html><title>Pillion doctor</title><p>Pillion is checking that it can run a script here."
	// The mark comes back only if a script really ran, with the page's document in reach.
	probeScript = `pillion.tool(({ mark }) => document.documentElement.appendChild(new Comment(mark)).data);`
)

func probeMethods() []*method {
	return []*method{
		declare("browsers.abilities", "Says what the user has allowed the extension in one browser.", browserAbilities).forOwner(),
		declare("browsers.probe", "Runs a script in a page of the service's own, in one browser.", probeBrowser).forOwner(),
	}
}

type probeParams struct {
	common
	Browser string `json:"browser"`
}

type abilities struct {
	UserScripts bool `json:"user_scripts"`
}

func browserAbilities(c *call, p probeParams) (result abilities, err error) {
	b, err := c.hub.Choose(p.Browser, c.owner)
	if err == nil {
		err = b.Call(c.ctx, "browser.abilities", nil, &result)
	}
	return result, err
}

// probeBrowser takes the way that a pack's tool does, but needs no network and no grant.
func probeBrowser(c *call, p probeParams) (nothing, error) {
	b, err := c.hub.Choose(p.Browser, c.owner)
	if err != nil {
		return nothing{}, err
	}
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nothing{}, err
	}
	site := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, probePage)
	})}
	defer site.Close()
	go func() { _ = site.Serve(listener) }()

	tab, err := c.hub.Open(c.ctx, b, "http://"+listener.Addr().String()+"/", c.owner)
	if err != nil {
		return nothing{}, err
	}
	defer c.closeQuietly(tab)
	if _, err := tab.State(c.ctx, browser.Guard{}); err != nil {
		return nothing{}, err
	}
	mark, text := rand.Text(), ""
	script := map[string]any{"source": probeScript, "args": fmt.Sprintf(`{"mark":%q}`, mark), "shape": nothing{}}
	if err := tab.Call(c.ctx, "script.run", browser.Guard{}, script, &text); err != nil {
		return nothing{}, err
	}
	var reply struct{ Value string }
	if json.Unmarshal([]byte(text), &reply) != nil || reply.Value != mark {
		return nothing{}, protocol.Errorf(protocol.ScriptError, "The script gave the wrong answer: %.200s.", text)
	}
	return nothing{}, nil
}
