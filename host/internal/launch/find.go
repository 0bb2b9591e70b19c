package launch

import (
	"cmp"
	"os"
	"os/exec"

	"github.com/pillion-browser/pillion/installer"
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
	machine, _ := installer.This() // Browsers are found without a home directory too.
	if path := machine.Program(); path != "" {
		return path, nil
	}
	return "", protocol.Errorf(protocol.NoBrowser, "No Chromium-family browser was found.").
		WithHint("Install Chrome, Chromium, Edge or Brave, not as a Snap or Flatpak, or name one in PILLION_BROWSER.")
}
