//go:build unix

package shortcut

import (
	"io"
	"os"
	"slices"
	"syscall"

	"github.com/pillion-browser/pillion/host/internal/version"
)

// A longer greeting would have to be split into parts.
const maxGreetingBytes = 1 << 20

func init() {
	if len(os.Args) < 2 || !Suits(os.Args[1:]) {
		return
	}
	if outcome, taken := handOver(os.Args[1:]); taken {
		_, err := os.Stdout.Write(outcome.Stdout)
		_, _ = os.Stderr.Write(outcome.Stderr)
		if err != nil && len(outcome.Stdout) > 0 {
			_, _ = os.Stderr.WriteString("pillion: " + err.Error() + "\n")
			os.Exit(1)
		}
		os.Exit(int(outcome.Status))
	}
}

func handOver(args []string) (_ Outcome, taken bool) {
	request := Request{Version: version.Runtime, Token: os.Getenv("PILLION_TOKEN"), Workspace: os.Getenv("PILLION_WORKSPACE"), Args: args}
	home := os.Getenv("PILLION_HOME")
	if home == "" {
		user, err := os.UserHomeDir()
		if err == nil {
			request.Executable, err = os.Executable()
		}
		if err != nil {
			return Outcome{}, false
		}
		home = user + "/.pillion"
	}
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return Outcome{}, false
	}
	socket := os.NewFile(uintptr(fd), "service.sock")
	defer socket.Close()
	greeting := request.greeting()
	if len(greeting) > maxGreetingBytes || syscall.Connect(fd, &syscall.SockaddrUnix{Name: home + "/service.sock"}) != nil {
		return Outcome{}, false
	}
	if _, err := socket.Write(greeting); err != nil {
		return Outcome{}, false
	}
	answer, _ := io.ReadAll(socket)
	if len(answer) == 0 {
		return Outcome{}, false
	}
	if outcome, whole := decodeOutcome(answer[len(Taken):]); whole {
		return outcome, true
	}
	return cutOff(args), true
}

// cutOff is the outcome of a command that may have acted, and so must not be run again.
func cutOff(args []string) Outcome {
	const message = "The Pillion service stopped during the call, which may have taken effect."
	if args[0] == "call" || slices.Contains(args, "--json") {
		return Outcome{Status: 1, Stdout: []byte(`{"ok": false, "error": {"code": "outcome_unknown", "message": "` + message + "\"}}\n")}
	}
	return Outcome{Status: 1, Stderr: []byte("outcome_unknown: " + message + "\n")}
}
