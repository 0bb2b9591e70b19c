//go:build !windows

package schedule

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestTheZoneIsReadAnew(t *testing.T) {
	link := filepath.Join(t.TempDir(), "localtime")
	for name, want := range map[string]int{"Asia/Tokyo": 9, "Asia/Dubai": 4} {
		must(t, os.RemoveAll(link))
		must(t, os.Symlink("/usr/share/zoneinfo/"+name, link))
		if hour := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC).In(zoneIn(link)).Hour(); hour != want {
			t.Errorf("%s is %d hours ahead, want %d", name, hour, want)
		}
	}
}
