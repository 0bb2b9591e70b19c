package schedule

import (
	"slices"
	"strings"
	"testing"
	"time"
)

const slotLayout = "2006-01-02 15:04 -07"

func zoneNamed(t *testing.T, name string) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func TestSlots(t *testing.T) {
	for name, c := range map[string]struct {
		Schedule
		zone, from string
		want       []string
	}{
		"a skipped time runs when the clocks jump": {Schedule{Cron: "30 2 * * *"}, "Europe/Berlin", "2027-03-27 12:00 +01",
			[]string{"2027-03-28 03:00 +02", "2027-03-29 02:30 +02"}},
		"two skipped times run once": {Schedule{Cron: "0,30 2,3 * * *"}, "America/New_York", "2027-03-14 00:00 -05",
			[]string{"2027-03-14 03:00 -04", "2027-03-14 03:30 -04", "2027-03-15 02:00 -04"}},
		"a skipped midnight": {Schedule{Cron: "@daily"}, "America/Santiago", "2027-09-04 12:00 -04",
			[]string{"2027-09-05 01:00 -03", "2027-09-06 00:00 -03"}},
		"a repeated time runs once": {Schedule{Cron: "30 2 * * *"}, "Europe/Berlin", "2027-10-30 12:00 +02",
			[]string{"2027-10-31 02:30 +02", "2027-11-01 02:30 +01"}},
		"nor again from within the repeat": {Schedule{Cron: "30 2 * * *"}, "Europe/Berlin", "2027-10-31 02:10 +01",
			[]string{"2027-11-01 02:30 +01"}},
		"every hour includes the repeated one": {Schedule{Cron: "@hourly"}, "Europe/Berlin", "2027-10-31 01:30 +02",
			[]string{"2027-10-31 02:00 +02", "2027-10-31 02:00 +01", "2027-10-31 03:00 +01"}},
		"hours elapse": {Schedule{Every: "2h"}, "Europe/Berlin", "2027-03-28 01:15 +01",
			[]string{"2027-03-28 04:15 +02", "2027-03-28 06:15 +02"}},
		"days keep their time":  {Schedule{Every: "1d"}, "Europe/Berlin", "2027-03-27 09:00 +01", []string{"2027-03-28 09:00 +02"}},
		"weeks keep their time": {Schedule{Every: "1W"}, "Europe/Berlin", "2027-10-25 09:00 +02", []string{"2027-11-01 09:00 +01"}},
		"mixed units":           {Schedule{Every: "1d 12h"}, "UTC", "2027-01-01 00:00 +00", []string{"2027-01-02 12:00 +00"}},
		"7 is Sunday": {Schedule{Cron: "0 9 * * 6-7"}, "UTC", "2027-01-01 00:00 +00",
			[]string{"2027-01-02 09:00 +00", "2027-01-03 09:00 +00", "2027-01-09 09:00 +00"}},
		"pasted spaces": {Schedule{Cron: "0\u00a09\t* *  MON"}, "Asia/Shanghai", "2027-01-01 00:00 +08", []string{"2027-01-04 09:00 +08"}},
	} {
		at, err := time.Parse(slotLayout, c.from)
		if err != nil {
			t.Fatal(err)
		}
		at = at.In(zoneNamed(t, c.zone))
		c.Created = at
		slots, err := c.timetable()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var got []string
		for range c.want {
			at = slots(at)
			got = append(got, at.Format(slotLayout))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEveryDayHasOneSlot(t *testing.T) {
	for _, zone := range []string{"Europe/London", "America/Havana", "Australia/Lord_Howe", "Africa/Casablanca", "Pacific/Kiritimati"} {
		for _, line := range []string{"0 0 * * *", "30 1 * * *", "15 2 * * *", "59 23 * * *"} {
			at := time.Date(2026, 12, 31, 23, 59, 30, 0, zoneNamed(t, zone))
			slots, _ := parseCron(line, at)
			for want := 1; want <= 365; want++ {
				if at = slots(at); at.YearDay() != want {
					t.Fatalf("%q in %s: slot %d is %v", line, zone, want, at)
				}
			}
		}
	}
}

func TestTimetablesAsPeopleSpellThem(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"30min": 30 * time.Minute, "5 Minutes": 5 * time.Minute, "hour": time.Hour, "1 hr 30 mins": 90 * time.Minute, "2 days": 2 * day, "week": 7 * day,
	} {
		if got, err := parseInterval(text); got != want {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
	saturday := time.Date(2027, 3, 27, 10, 0, 0, 0, time.UTC)
	slots, err := parseCron("0 9 * * SAT-SUN", saturday)
	must(t, err)
	if next := slots(saturday); next.Day() != 28 || slots(next).Weekday() != time.Saturday {
		t.Errorf("the weekend's slots are %v and %v", next, slots(next))
	}
}

func TestBadTimetablesAreNamed(t *testing.T) {
	for _, c := range []struct{ every, cron, want string }{
		{"", "", "exactly one"}, {"1h", "@daily", "exactly one"},
		{"60", "", "not an interval"}, {"daily", "", "not an interval"}, {"1d-1h", "", "not an interval"}, {"1M", "", "minutes or months"},
		{"59s", "", "one minute"}, {"0d", "", "one minute"}, {"9999w9999d", "", "366 days"},
		{"", "0 9 * *", "5 fields"}, {"", "0 0 9 * * *", "5 fields"}, {"", "0 25 * * *", "maximum"}, {"", "0 0 30 2 *", "never comes"},
		{"", "TZ=UTC", "time zone"}, {"", "@every 1s", "--every"}, {"", "@reboot", "not a cron line"},
	} {
		_, err := Schedule{Every: c.every, Cron: c.cron, Created: time.Now()}.timetable()
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q %q gave %v, want %q", c.every, c.cron, err, c.want)
		}
	}
}
