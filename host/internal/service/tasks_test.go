package service

import (
	"testing"
	"time"

	"github.com/pillion-browser/pillion/host/internal/browser"
)

func TestATaskExpiresOnlyWhenIdle(t *testing.T) {
	now := time.Unix(0, 0)
	running := newTasks()
	running.now = func() time.Time { return now }
	owner := browser.Owner{Agent: "a", Workspace: "w"}
	running.replace(owner, task{id: "one"})
	for range 3 {
		now = now.Add(taskIdleLimit)
		if running.current(owner).id != "one" {
			t.Fatal("a task in use expired")
		}
	}
	now = now.Add(taskIdleLimit + 1)
	if running.current(owner).id != "" {
		t.Error("an idle task did not expire")
	}
}
