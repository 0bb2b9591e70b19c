package installer

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kardianos/service"
)

// A recorder stands in for a system's registry, service manager and programs.
type recorder struct {
	values    map[string]string
	calls     []string
	config    *service.Config
	installed bool
	failStart error
}

func (r *recorder) get(key, name string) string { return r.values[key+"|"+name] }

func (r *recorder) set(key, name, value string) error {
	r.values[key+"|"+name] = value
	return nil
}

func (r *recorder) remove(key, name string) error {
	delete(r.values, key+"|"+name)
	return nil
}

func (r *recorder) Install() error {
	if r.installed {
		return fs.ErrExist
	}
	r.calls, r.installed = append(r.calls, "install"), true
	return nil
}

func (r *recorder) Uninstall() error {
	if !r.installed {
		return fs.ErrNotExist
	}
	r.calls, r.installed = append(r.calls, "uninstall"), false
	return nil
}

func (r *recorder) Start() error {
	r.calls = append(r.calls, "start")
	return r.failStart
}

func (r *recorder) Stop() error {
	r.calls = append(r.calls, "stop")
	return nil
}

// recorded returns a machine that has only the given programs, and the path of a binary on it.
func recorded(t *testing.T, goos, manager string, programs ...string) (Machine, *recorder, string) {
	r := &recorder{values: map[string]string{}}
	m := Machine{
		os: goos, home: t.TempDir(), manager: manager, registry: r,
		getenv: func(name string) string { return map[string]string{"ProgramFiles": `C:\Programs`}[name] },
		lookPath: func(name string) (string, error) {
			if !slices.Contains(programs, name) {
				return "", exec.ErrNotFound
			}
			return name, nil
		},
		newService: func(config *service.Config) (managed, error) {
			r.config = config
			return r, nil
		},
		run: func(program string, args ...string) error {
			r.calls = append(r.calls, filepath.Base(program)+" "+strings.Join(args, " "))
			return nil
		},
	}
	return m, r, write(t, filepath.Join(m.home, ".pillion", "bin", "pillion.exe"), "a program")
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o700))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func fails(t *testing.T, err error, part string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}
