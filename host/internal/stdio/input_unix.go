//go:build unix

package stdio

import (
	"io/fs"
	"os"
	"syscall"
)

// Input returns standard input for a process that spends its life waiting on it. While a
// thread is blocked in a read, Go's runtime polls, which takes more CPU than a call does.
func Input() *os.File {
	// A terminal is shared with the shell, which does not expect it to change.
	info, err := os.Stdin.Stat()
	if err != nil || info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) == 0 || syscall.SetNonblock(syscall.Stdin, true) != nil {
		return os.Stdin
	}
	return os.NewFile(uintptr(syscall.Stdin), os.Stdin.Name())
}
