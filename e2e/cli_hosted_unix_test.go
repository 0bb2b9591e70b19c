//go:build unix

package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
)

var initTrace = regexp.MustCompile(`(?m)^init \S+ @.*\n`)

// traced runs pillion, and says whether it ended before its libraries were initialised.
func traced(t *testing.T, r *rig.Rig, status int, env []string, args ...string) (run rig.Run, hosted bool) {
	t.Helper()
	command := r.Command(args...)
	command.Env = append(append(command.Env, "GODEBUG=inittrace=1"), env...)
	run = rig.Finish(t, command, status)
	hosted = !strings.Contains(run.Stderr, "init reflect @")
	run.Stderr = initTrace.ReplaceAllString(run.Stderr, "")
	return run, hosted
}

func TestHostedCommands(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	service := r.StartService(t)
	r.StartBrowser(t, rig.BrowserOptions{})
	site := r.Web.Site(t, map[string]string{"/": `<meta charset=utf-8><title>订单</title><button disabled>Pay</button><p>Some text`})
	r.CLI(t, 0, "open", site.URL)

	t.Run("print what the program itself would", func(t *testing.T) {
		// The shortcut cannot reach a socket by so long a path.
		farHome := filepath.Join(t.TempDir(), strings.Repeat("h", 120))
		rig.Must(t, os.Symlink(r.Home, farHome))
		for _, line := range []struct {
			status int
			args   []string
		}{
			{0, []string{"tabs"}},
			{0, []string{"snapshot", "--max-bytes", "20"}},
			{0, []string{"eval", `["\u001b[2J", document.title]`}},
			{0, []string{"call", "page.state"}},
			{1, []string{"eval", "missing", "--json"}},
			{1, []string{"click", "button", "--expected-domain", "other.example"}},
			{2, []string{"close", "first"}},
		} {
			own, hosted := traced(t, r, line.status, []string{"PILLION_HOME=" + farHome}, line.args...)
			rig.Equal(t, "hosted from afar", hosted, false)
			theirs, hosted := traced(t, r, line.status, nil, line.args...)
			rig.Equal(t, line.args[0]+" hosted", hosted, true)
			rig.Equal(t, strings.Join(line.args, " "), theirs, own)
		}
	})

	t.Run("leave help and wrong usage to the program", func(t *testing.T) {
		help, _ := traced(t, r, 0, nil, "click", "--help")
		rig.Contains(t, help.Stdout, "TARGET is a ref")
		wrong, _ := traced(t, r, 2, nil, "click", "--sideways")
		rig.Contains(t, wrong.Stderr, "--sideways", "pillion click --help")
	})

	t.Run("have their caller's grants", func(t *testing.T) {
		token := gjson.Get(r.CLI(t, 0, "agents", "add", "reader", "--json").Stdout, "token").Str
		listed, hosted := traced(t, r, 0, []string{"PILLION_TOKEN=" + token}, "tabs")
		rig.Equal(t, "hosted", hosted, true)
		rig.Equal(t, "shows a title without a grant", strings.Contains(listed.Stdout, "订单"), false)
		refused, _ := traced(t, r, 7, []string{"PILLION_TOKEN=" + token + "x"}, "tabs")
		rig.Contains(t, refused.Stderr, "token is missing or wrong")
	})

	t.Run("mend the endpoint file", func(t *testing.T) {
		endpoint := r.Endpoint()
		rig.WriteFile(t, filepath.Join(r.Home, "endpoint.json"), "{")
		r.CLI(t, 0, "tabs")
		rig.Equal(t, "endpoint", r.Endpoint(), endpoint)
	})

	t.Run("end with their caller, and are never run twice", func(t *testing.T) {
		var runs atomic.Int32
		site.HandleFunc("/ran", func(http.ResponseWriter, *http.Request) { runs.Add(1) })
		start := func(run int32) *rig.Process {
			waiting := r.Start(t, r.Command("eval", `fetch("/ran").then(() => new Promise(() => {}))`, "--timeout", "10m"))
			rig.Eventually(t, "the script runs", func() bool { return runs.Load() == run })
			return waiting
		}
		start(1).Kill()
		rig.Eventually(t, "the call is cancelled", func() bool { return strings.Contains(r.CLI(t, 0, "audit").Stdout, "cancelled") })

		waiting := start(2)
		service.Kill()
		rig.Eventually(t, "the command ends", waiting.Exited)
		rig.Contains(t, waiting.Output(), "outcome_unknown")
		rig.Equal(t, "runs", runs.Load(), 2)
	})
}
