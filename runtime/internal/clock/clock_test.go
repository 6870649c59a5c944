package clock

import (
	"math"
	"slices"
	"testing"
	"time"
)

func TestCallbacksRunInTimeOrderThenInTheOrderGiven(t *testing.T) {
	var v Virtual
	var ran []string
	note := func(name string) func() { return func() { ran = append(ran, name+"@"+v.Now().String()) } }
	v.After(2*time.Second, note("late"))
	v.After(time.Second, func() { v.After(0, note("nested")) })
	v.After(time.Second, note("first"))
	v.After(time.Second, note("second"))
	v.After(time.Second, note("stopped")).Stop()
	v.After(-time.Hour, note("overdue"))
	(*Timer)(nil).Stop()
	for v.Step(time.Minute) {
	}
	if want := []string{"overdue@0s", "first@1s", "second@1s", "nested@1s", "late@2s"}; !slices.Equal(ran, want) {
		t.Errorf("ran %v, want %v", ran, want)
	}
}

func TestStepStopsAtTheDeadlineAndNeverGoesBack(t *testing.T) {
	var v Virtual
	v.After(2*time.Second, func() {})
	for _, step := range []struct {
		deadline, now time.Duration
		ran           bool
	}{
		{time.Second, time.Second, false},
		{0, time.Second, false},
		{2 * time.Second, 2 * time.Second, true},
		{time.Minute, time.Minute, false},
	} {
		if ran := v.Step(step.deadline); ran != step.ran || v.Now() != step.now {
			t.Errorf("Step(%v) = %v at %v, want %v at %v", step.deadline, ran, v.Now(), step.ran, step.now)
		}
	}
}

func TestHugeDelayDoesNotWrapAround(t *testing.T) {
	var v Virtual
	v.Step(time.Hour)
	v.After(Millis(math.MaxInt64), func() {})
	if v.Step(100 * 365 * 24 * time.Hour) {
		t.Errorf("the callback ran at %v", v.Now())
	}
}
