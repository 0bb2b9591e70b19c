package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/pillion-browser/pillion/installer"
)

// Uninstall removes what Install added. With purge it deletes the home folder too.
func (s *Setup) Uninstall(ctx context.Context, purge bool) error {
	if purge {
		if err := s.checkPurge(); err != nil {
			return err
		}
	}
	// The manifests go first, or a browser's relay would start the service again.
	if err := s.Machine.Unregister(s.Home.Binary()); err != nil {
		return err
	}
	var err error
	if s.Record.Installed() && runtime.GOOS != "windows" {
		err = installer.RemoveBinary(s.Home.Binary()) // So would a relay that is already running.
	}
	if err := errors.Join(err, s.removeService(ctx)); err != nil {
		return err
	}
	if s.Record.Installed() {
		err = errors.Join(installer.RemoveBinary(s.Home.Binary()), os.RemoveAll(s.Home.Extension()),
			os.RemoveAll(managersPath(s.Home)), os.RemoveAll(s.Home.InstallRecord()))
	}
	if purge {
		err = errors.Join(err, os.RemoveAll(string(s.Home)))
	}
	if err != nil {
		return fmt.Errorf("the rest is uninstalled, but delete this yourself once the browser is closed: %w", err)
	}
	return nil
}

// checkPurge keeps a mistaken PILLION_HOME from deleting something else.
func (s *Setup) checkPurge() error {
	entries, _ := os.ReadDir(string(s.Home))
	marked := slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return slices.Contains([]string{"install.json", "service.lock", "packaged-skills"}, entry.Name())
	})
	userHome, _ := os.UserHomeDir()
	within, err := filepath.Rel(string(s.Home), userHome)
	if err == nil && filepath.IsLocal(within) || len(entries) > 0 && !marked && filepath.Base(string(s.Home)) != ".pillion" {
		return fmt.Errorf("%s may hold more than Pillion's files, so nothing was removed; uninstall without --purge, then delete it yourself", s.Home)
	}
	return nil
}
