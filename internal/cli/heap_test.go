package cli

import "testing"

func TestTheNextCycleWaitsForTheRoomAndThePace(t *testing.T) {
	const mib = 1 << 20
	for _, c := range []struct{ room, pace, live, goal int }{
		{16, 100, 0, 16}, {96, 100, 1, 96}, {96, 100, 30, 96}, {96, 100, 70, 140}, {96, 300, 70, 280}, {16, 100, 500, 1000},
	} {
		percent := (&heap{room: c.room * mib, pace: c.pace, live: c.live * mib}).percent()
		// This is how Go's collector sets its goal.
		if goal := max(c.live+c.live*percent/100, leastGoal/mib*percent/100); goal != c.goal {
			t.Errorf("%+v: GOGC=%d gives %d MiB", c, percent, goal)
		}
	}
}
