package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Descendants returns the ids of the processes under p whose command lines hold part. It reads /proc.
func (p *Process) Descendants(part string) (found []int) {
	for queue := []int{p.Command.Process.Pid}; len(queue) > 0; queue = queue[1:] {
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", queue[0]))
		for _, list := range lists {
			children, _ := os.ReadFile(list) // A process may end at any moment.
			for _, child := range strings.Fields(string(children)) {
				pid, _ := strconv.Atoi(child)
				queue = append(queue, pid)
				if line, _ := os.ReadFile("/proc/" + child + "/cmdline"); strings.Contains(string(line), part) {
					found = append(found, pid)
				}
			}
		}
	}
	return found
}

// RelayPID waits for the browser's relay, and returns its process id.
func (b *Browser) RelayPID(t testing.TB) int {
	t.Helper()
	var relays []int
	Eventually(t, "the relay runs", func() bool {
		relays = b.Descendants("chrome-extension://")
		return len(relays) > 0
	})
	return relays[0]
}
