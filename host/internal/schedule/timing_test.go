package schedule

import (
	"errors"
	"testing"
	"time"

	"github.com/pillion-browser/pillion/protocol"
)

func TestAnIdleSchedulerNeverWakes(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		for range 2 {
			w.set(func() { w.looks = 0 })
			w.pass(day)
			if looks := read(w, &w.looks); looks != 0 {
				t.Fatalf("it looked at the clock %d times", looks)
			}
			_, err := w.SetPaused(w.add(Schedule{Every: "1m"}), true)
			must(t, err)
		}
	})
}

func TestMissedSlotsRunOnce(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		id := w.add(Schedule{Every: "1h"})
		w.set(func() { w.skew = 5*time.Hour + 10*time.Minute }) // Sleep, which no timer counts.
		w.pass(50 * time.Minute)
		w.expect(id, "active", "1 05:10 ok", "1 06:00 ok")

		w.set(func() { w.hindrance = protocol.NoBrowser })
		w.pass(3*time.Hour + 20*time.Minute)
		w.restart()
		w.expect(id, "waiting_for_browser", "1 05:10 ok", "1 06:00 ok")
		w.set(func() { w.hindrance = "" })
		w.expect(id, "active", "1 05:10 ok", "1 06:00 ok", "1 09:20 ok")
	})
}

func TestTheClockIsSetBack(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		id := w.add(Schedule{Cron: "0 1 * * *"})
		w.pass(time.Hour)
		w.set(func() { w.skew = -10 * time.Minute })
		w.pass(time.Hour)
		w.expect(id, "active", "1 01:00 ok")
		w.set(func() { w.skew = -10*day - 2*time.Hour })
		w.pass(2 * time.Hour)
		w.expect(id, "active", "1 01:00 ok", "22 01:00 ok")
	})
}

func TestTheMachineChangesItsZone(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.pass(9 * time.Hour)
		byCron, byDays := w.add(Schedule{Cron: "0 9 * * *"}), w.add(Schedule{Every: "1d"})
		w.set(func() { w.zone = zoneNamed(t, "Asia/Tokyo") })
		w.pass(16 * time.Hour)
		w.expect(byCron, "active", "2 09:00 ok")
		w.expect(byDays, "active", "2 09:00 ok")
	})
}

func TestRunsNeverOverlap(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.set(func() { w.takes = 150 * time.Second })
		id := w.add(Schedule{Every: "1m"})
		w.pass(2 * time.Minute)
		w.expect(id, "running", "1 00:01 running")
		run, err := w.RunNow(t.Context(), id)
		if err != nil || run.Trigger != bySchedule {
			t.Fatalf("asking for a run gave %+v, %v", run, err)
		}
		w.pass(time.Minute)
		w.expect(id, "running", "1 00:01 ok", "1 00:04 running")
	})
}

func TestPauseOwesNothing(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		id := w.add(Schedule{Every: "1h"})
		_, err := w.SetPaused(id, true)
		must(t, err)
		w.restart()
		w.pass(150 * time.Minute)
		w.expect(id, "paused")
		_, err = w.SetPaused(id, false)
		must(t, err)
		w.pass(time.Hour)
		w.expect(id, "active", "1 03:00 ok")
	})
}

func TestStopHoldsARunUntilItIsReleased(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.set(func() { w.takes = time.Minute })
		id := w.add(Schedule{Every: "1d"})
		w.pass(day)
		w.set(func() { w.hindrance, w.failure = protocol.Stopped, protocol.Stopped })
		w.pass(time.Hour)
		_, err := w.RunNow(t.Context(), id)
		if refusal, _ := errors.AsType[*protocol.Error](err); refusal == nil || refusal.Code != protocol.Stopped {
			t.Fatalf("asking for a run gave %v", err)
		}
		w.expect(id, "stopped", "2 00:00 stopped")
		w.set(func() { w.hindrance, w.failure = "", "" })
		w.pass(time.Hour)
		w.expect(id, "active", "2 00:00 stopped", "2 01:00 ok")
		w.expectNotices("")
	})
}
