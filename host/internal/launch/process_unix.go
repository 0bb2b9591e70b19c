//go:build unix

package launch

import (
	"os"
	"os/exec"
	"syscall"
)

// detached keeps a process alive when its parent's terminal or process group ends.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// passPipes hands the browser its DevTools pipes, as descriptors 3 and 4.
func passPipes(browser *exec.Cmd, in, out *os.File) error {
	browser.ExtraFiles = []*os.File{in, out}
	return nil
}
