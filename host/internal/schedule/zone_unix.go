//go:build !windows

package schedule

import (
	"os"
	"time"
)

// localZone reads the zone anew, because time.Local stays as it was when the program started.
func localZone() *time.Location {
	if _, pinned := os.LookupEnv("TZ"); pinned {
		return time.Local
	}
	return zoneIn("/etc/localtime")
}

func zoneIn(path string) *time.Location {
	data, _ := os.ReadFile(path)
	zone, err := time.LoadLocationFromTZData("Local", data)
	if err != nil {
		return time.Local
	}
	return zone
}
