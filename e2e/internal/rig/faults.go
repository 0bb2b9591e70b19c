package rig

import (
	"os"
	"slices"
	"testing"
)

// StopWorker stops the extension's service worker, and leaves its process.
func (b *Browser) StopWorker(t testing.TB) {
	t.Helper()
	devTools := b.DevTools(t)
	devTools.Send("Target.closeTarget", P{"targetId": devTools.Target("/background/main.js").Get("targetId").Str})
}

// KillExtension kills the process in which the browser runs the extension.
func (b *Browser) KillExtension(t testing.TB) {
	t.Helper()
	Kill(t, b.Descendants("--extension-process")...)
}

// Renderers returns the ids of the processes that run pages. A page whose process is killed shows "Aw, Snap!".
func (b *Browser) Renderers() []int {
	extensions := b.Descendants("--extension-process")
	return slices.DeleteFunc(b.Descendants("--type=renderer"), func(pid int) bool { return slices.Contains(extensions, pid) })
}

// Kill ends processes that a rig started. Some may have ended by themselves.
func Kill(t testing.TB, pids ...int) {
	t.Helper()
	if len(pids) == 0 || slices.Min(pids) <= 0 {
		t.Fatalf("there is no process to kill: %v", pids)
	}
	for _, pid := range pids {
		if process, err := os.FindProcess(pid); err == nil {
			_ = process.Kill()
		}
	}
}

// Detach lets go of the target of [DevTools.Attach].
func (d *DevTools) Detach() {
	d.t.Helper()
	browser := *d
	browser.session = ""
	browser.Try("Target.detachFromTarget", P{"sessionId": d.session})
}
