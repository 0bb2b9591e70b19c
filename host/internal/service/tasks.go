package service

import (
	"crypto/rand"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
)

const taskIdleLimit = 15 * time.Minute

func taskMethods() []*method {
	return []*method{
		declare("task.begin", "Starts a task, and returns the instructions and tools of the packs that match its words.", beginTask),
		declare("task.end", "Ends the workspace's task.", endTask),
	}
}

// A task is what one workspace is working on. Work outside task.begin and
// task.end has a task with no id.
type task struct {
	id string
	// key ties grants to this task, with or without an id.
	key   string
	packs []string
	// runs holds each tool that has run: its artifact's id, or "" if it failed.
	runs     map[string]string
	lastUsed time.Time
}

type tasks struct {
	now     func() time.Time
	mu      sync.Mutex
	byOwner map[browser.Owner]*task
}

func newTasks() *tasks { return &tasks{now: time.Now, byOwner: map[browser.Owner]*task{}} }

// current returns a copy of the owner's task, and counts as a use of it.
func (t *tasks) current(owner browser.Owner) task {
	t.mu.Lock()
	defer t.mu.Unlock()
	return *t.use(owner)
}

func (t *tasks) use(owner browser.Owner) *task {
	if running := t.byOwner[owner]; running == nil || t.expired(running) {
		t.start(owner, task{})
	}
	t.byOwner[owner].lastUsed = t.now()
	return t.byOwner[owner]
}

func (t *tasks) expired(running *task) bool { return t.now().Sub(running.lastUsed) > taskIdleLimit }

// replace gives the owner a new task.
func (t *tasks) replace(owner browser.Owner, next task) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.start(owner, next)
}

func (t *tasks) start(owner browser.Owner, next task) {
	maps.DeleteFunc(t.byOwner, func(_ browser.Owner, running *task) bool { return t.expired(running) })
	next.key, next.lastUsed = rand.Text(), t.now()
	t.byOwner[owner] = &next
}

// liveKey returns the key of the owner's task, if it has one, and does not count as a use.
func (t *tasks) liveKey(owner browser.Owner) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if running := t.byOwner[owner]; running != nil && !t.expired(running) {
		return running.key
	}
	return ""
}

func (t *tasks) liveKeys() map[string]bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	keys := map[string]bool{}
	for _, running := range t.byOwner {
		keys[running.key] = !t.expired(running)
	}
	return keys
}

// dropEndedTasks forgets the grants that were given for a task that is over.
func (s *Service) dropEndedTasks() {
	live := s.tasks.liveKeys()
	// Nothing is written, so it fails only on a damaged store, which has no rules.
	_, _ = s.grants.Remove(func(rule access.Rule) bool { return rule.Task != "" && !live[rule.Task] })
}

func (t *tasks) recordRun(owner browser.Owner, tool, artifactID string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	running := t.use(owner)
	// A new map, because copies of the task are read without the lock.
	runs := map[string]string{}
	maps.Copy(runs, running.runs)
	runs[tool] = artifactID
	running.runs = runs
}

type beginTaskParams struct {
	common
	Text string `json:"text" jsonschema:"The task, in the user's words."`
}

type begunTask struct {
	Task  string     `json:"task"`
	Packs []packText `json:"packs"`
}

func beginTask(c *call, p beginTaskParams) (begunTask, error) {
	begun := task{id: "task-" + strings.ToLower(rand.Text()[:10])}
	result := begunTask{Task: begun.id, Packs: []packText{}}
	for _, matched := range c.packs.MatchText(p.Text) {
		if read, err := readSkill(c, readSkillParams{Name: matched.Name}); err == nil {
			begun.packs = append(begun.packs, matched.Name)
			result.Packs = append(result.Packs, read)
		}
	}
	c.tasks.replace(c.owner, begun)
	c.hub.Announce()
	return result, nil
}

type endTaskParams struct {
	common
	Task string `json:"task,omitempty" jsonschema:"End the task only if it is this one."`
}

type endedTask struct {
	Task string `json:"task,omitempty"`
}

func endTask(c *call, p endTaskParams) (endedTask, error) {
	if p.Task != "" && p.Task != c.task.id {
		return endedTask{}, nil
	}
	c.tasks.replace(c.owner, task{})
	c.dropEndedTasks()
	c.hub.Announce()
	return endedTask{c.task.id}, nil
}
