// Package installer registers Pillion with browsers and with the operating
// system's service manager.
package installer

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/kardianos/service"
)

// A Machine is one user's view of a computer. Everything that differs between
// systems goes through it, so that any system's steps can be tested on any other.
type Machine struct {
	os       string
	home     string
	getenv   func(string) string
	lookPath func(string) (string, error)
	registry registry
	// manager is the service library's name for the service manager.
	manager    string
	newService func(*service.Config) (managed, error)
	run        func(program string, args ...string) error
}

// registry is the current user's part of the Windows registry.
type registry interface {
	get(key, name string) string
	set(key, name, value string) error
	// remove takes away a value, or with no name the whole key.
	remove(key, name string) error
}

// This returns the machine and the user that this process runs on and as.
func This() (Machine, error) {
	home, err := os.UserHomeDir()
	return Machine{
		os: runtime.GOOS, home: home, getenv: os.Getenv, lookPath: exec.LookPath, registry: userRegistry(),
		manager:    service.Platform(),
		newService: func(config *service.Config) (managed, error) { return service.New(nil, config) },
		run:        run,
	}, err
}

func run(program string, args ...string) error {
	if said, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, strings.TrimSpace(string(said)))
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
