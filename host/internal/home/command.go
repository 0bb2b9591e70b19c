package home

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"unicode"
)

// Command returns what the user can type to run this program with args.
func Command(args string) string {
	self, err := os.Executable()
	if err != nil || isOnPath(self) {
		return "pillion " + args
	}
	needsQuotes := strings.ContainsFunc(self, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-:"+string(os.PathSeparator), r)
	})
	switch {
	case needsQuotes && runtime.GOOS == "windows":
		self = "& '" + strings.ReplaceAll(self, "'", "''") + "'" // For PowerShell.
	case needsQuotes:
		self = "'" + strings.ReplaceAll(self, "'", `'\''`) + "'"
	}
	return self + " " + args
}

func isOnPath(program string) bool {
	path, _ := exec.LookPath("pillion")
	found, errFound := os.Stat(path)
	own, errOwn := os.Stat(program)
	return errFound == nil && errOwn == nil && os.SameFile(found, own)
}
