package doctor

import (
	"context"
	"time"

	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/host/internal/launch"
	"github.com/pillion-browser/pillion/host/internal/setup"
)

const answerTimeout = 15 * time.Second

// A patient is the installation under examination, and what the checks have learnt of it.
type patient struct {
	*setup.Setup
	hello Hello
	// disturbed is set once the service may have restarted, so that browsers need time to reconnect.
	disturbed bool
}

// Hello is what the service says of itself and its browsers.
type Hello struct {
	RuntimeVersion string `json:"runtime_version"`
	Browsers       []browser.Info
	Mismatches     []browser.Mismatch
}

// Greet asks the service for its Hello, and starts it if need be.
func Greet(ctx context.Context, dir home.Dir) (hello Hello, err error) {
	err = ask(ctx, dir, "hello", map[string]any{}, &hello)
	return hello, err
}

// AllowsUserScripts reports whether the user has turned them on in a browser.
func AllowsUserScripts(ctx context.Context, dir home.Dir, b browser.Info) (bool, error) {
	var abilities struct {
		UserScripts bool `json:"user_scripts"`
	}
	err := ask(ctx, dir, "browsers.abilities", map[string]any{"browser": b.Name}, &abilities)
	return abilities.UserScripts, err
}

// Probe runs a real script in a real page of a browser.
func Probe(ctx context.Context, dir home.Dir, b browser.Info) error {
	return ask(ctx, dir, "browsers.probe", map[string]any{"browser": b.Name}, &struct{}{})
}

// ask connects anew each time, because mending may replace the service.
func ask(ctx context.Context, dir home.Dir, method string, params map[string]any, fields any) error {
	owner, err := launch.Owner(ctx, dir)
	if err != nil {
		return err
	}
	defer owner.Close()
	params["timeout_ms"] = answerTimeout.Milliseconds()
	ctx, cancel := context.WithTimeout(ctx, answerTimeout+3*time.Second)
	defer cancel()
	result, err := owner.Call(ctx, method, params)
	if err != nil {
		return err
	}
	return result.Decode(fields)
}

func runCommand(args string) string { return "Run `" + home.Command(args) + "`." }
