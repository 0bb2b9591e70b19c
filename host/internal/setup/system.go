package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/installer"
)

// A System is an administrator's view of one user's system service. The
// administrator touches only the service manager: whatever is in the user's
// folders is done by a process of that user, so no link there can mislead root.
type System struct {
	machine installer.Machine
	account *user.User
	home    home.Dir
}

// OpenSystem checks that this process can manage a system service for the named user.
func OpenSystem(name string) (*System, error) {
	machine, err := installer.This()
	if err = errors.Join(err, machine.CheckSystem()); err != nil {
		return nil, err
	}
	account, err := user.Lookup(name)
	if err != nil {
		return nil, fmt.Errorf("there is no user %q; give --user the login name of whoever uses the browser", name)
	}
	if os.Geteuid() != 0 {
		return nil, errors.New("--system needs an administrator; run it with sudo")
	}
	dir := home.Default(account.HomeDir)
	if os.Getenv(home.Env) != "" {
		dir, err = home.Locate()
	}
	return &System{machine, account, dir}, err
}

func (s *System) service() installer.Service {
	return installer.Service{Kind: installer.System, Binary: s.home.Binary(), User: s.account.Username}
}

// InstallService installs and starts the service, once the user's files are in place.
func (s *System) InstallService() error { return s.machine.InstallService(s.service()) }

// RemoveService stops the service and takes it away.
func (s *System) RemoveService() error { return s.machine.RemoveService(s.service()) }

// AsUser runs this program as the user, on this terminal.
func (s *System) AsUser(ctx context.Context, args ...string) error {
	// The user may not be able to reach the place that the administrator runs this from.
	folder, err := os.MkdirTemp("/tmp", "pillion-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "pillion")
	if err := errors.Join(copySelf(program), os.Chmod(folder, 0o755), os.Chmod(program, 0o755)); err != nil {
		return err
	}
	return s.runAsUser(ctx, program, args)
}

// InstalledAsUser runs the user's installed program as the user, on this terminal.
func (s *System) InstalledAsUser(ctx context.Context, args ...string) error {
	return s.runAsUser(ctx, s.home.Binary(), args)
}

func (s *System) runAsUser(ctx context.Context, program string, args []string) (err error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.Dir, command.Stdin, command.Stdout, command.Stderr = "/", os.Stdin, os.Stdout, os.Stderr
	command.Env = []string{
		"HOME=" + s.account.HomeDir, "USER=" + s.account.Username, "PATH=" + os.Getenv("PATH"),
		"XDG_RUNTIME_DIR=/run/user/" + s.account.Uid, home.Env + "=" + string(s.home),
	}
	if command.SysProcAttr, err = runAs(s.account); err != nil {
		return err
	}
	return command.Run()
}

func copySelf(target string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	from, err := os.Open(self)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.Create(target)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
