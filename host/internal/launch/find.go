package launch

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/pillion-browser/pillion/protocol"
)

// FindBrowser returns the program named by $PILLION_BROWSER or the config, or
// else the first Chromium-family browser on this machine.
func FindBrowser(configured string) (string, error) {
	if chosen := cmp.Or(os.Getenv("PILLION_BROWSER"), configured); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", protocol.Errorf(protocol.NoBrowser, "The browser %s cannot be run.", chosen).
				WithHint("Correct PILLION_BROWSER, or browser in config.yaml.")
		}
		return path, nil
	}
	for _, candidate := range browserCandidates() {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", protocol.Errorf(protocol.NoBrowser, "No Chromium-family browser was found.").
		WithHint("Install Chrome, Chromium, Edge or Brave, or name one in PILLION_BROWSER.")
}

func browserCandidates() (candidates []string) {
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser", "Vivaldi"} {
			inside := fmt.Sprintf("/Applications/%s.app/Contents/MacOS/%[1]s", app)
			candidates = append(candidates, inside, os.Getenv("HOME")+inside)
		}
	case "windows":
		for _, program := range []string{
			`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`,
			`Microsoft\Edge\Application\msedge.exe`, `BraveSoftware\Brave-Browser\Application\brave.exe`,
		} {
			for _, root := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				candidates = append(candidates, filepath.Join(os.Getenv(root), program))
			}
		}
	}
	return append(candidates, "google-chrome", "google-chrome-stable", "chromium", "chromium-browser",
		"microsoft-edge", "brave-browser", "vivaldi")
}
