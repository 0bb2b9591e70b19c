package e2e

import (
	"path/filepath"
	"testing"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
	"github.com/pillion-browser/pillion/extension"
)

func TestSitesCannotProbeForTheExtension(t *testing.T) {
	r := rig.Shared(t)
	agent := r.Agent(t)
	agent.Open(r.Web.Site(t, map[string]string{"/": "<p>Text"}).URL)
	probe := `fetch("chrome-extension://` + extension.ID + `/page/main.js").then(() => "found", () => "hidden")`
	rig.Equal(t, "probe", agent.OK("page.eval", P{"script": probe}).Get("value").Str, "hidden")
}

func TestTheExtensionLoadsFromTheCheckout(t *testing.T) {
	r := rig.New(t)
	devTools := r.StartBrowser(t, rig.BrowserOptions{}).DevTools(t)
	checkout, err := filepath.Abs("../extension")
	rig.Must(t, err)
	shipped := devTools.Target("/background/main.js").Get("targetId").Str
	devTools.Send("Extensions.loadUnpacked", P{"path": checkout})
	rig.Eventually(t, "the checkout's worker", func() bool {
		id := devTools.Target("/background/main.js").Get("targetId").Str
		return id != "" && id != shipped
	})
	devTools.Worker().Await("chrome.runtime.getManifest().web_accessible_resources")

	agent := r.Agent(t)
	awaitBrowsers(t, agent, 1)
	agent.Open(r.Web.Site(t, map[string]string{"/": "<button>Save</button>"}).URL)
	rig.Contains(t, agent.OK("page.snapshot", nil).Get("snapshot").Str, `button "Save"`)
}
