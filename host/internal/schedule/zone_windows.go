package schedule

import (
	"syscall"
	"time"
)

// localZone asks for the offset anew, because time.Local stays as it was when the program started.
func localZone() *time.Location {
	const inStandardTime, inDaylightTime = 1, 2
	var info syscall.Timezoneinformation
	season, err := syscall.GetTimeZoneInformation(&info)
	minutesWest := info.Bias
	switch season {
	case inStandardTime:
		minutesWest += info.StandardBias
	case inDaylightTime:
		minutesWest += info.DaylightBias
	}
	offset := -60 * int(minutesWest)
	if _, known := time.Now().Zone(); err != nil || known == offset {
		return time.Local
	}
	return time.FixedZone("", offset)
}
