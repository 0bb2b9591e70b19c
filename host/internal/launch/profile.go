package launch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pillion-browser/pillion/extension"
	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/installer"
)

// prepareProfile points the profile at this binary as its relay, and allows
// user scripts in a profile that is new.
func prepareProfile(profile string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	machine, _ := installer.This() // A profile of its own needs no home directory.
	if err := machine.RegisterProfile(profile, self); err != nil {
		return err
	}

	preferences := filepath.Join(profile, "Default", "Preferences")
	if _, err := os.Stat(preferences); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(preferences), 0o700); err != nil {
		return err
	}
	type object = map[string]any
	return home.WriteJSON(preferences, object{
		"extensions": object{
			"settings": object{extension.ID: object{"user_scripts_enabled": true}},
			// Without it, the browser disables an unpacked extension that reloads itself after an upgrade.
			"ui": object{"developer_mode": true},
		},
	})
}
