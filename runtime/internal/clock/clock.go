// Package clock is the time that broker and client run on. All their code runs
// in callbacks of one clock, one at a time, so none of it needs a lock.
package clock

import (
	"container/heap"
	"time"
)

// Clock runs callbacks in time order, and those due together in the order in
// which they were given.
type Clock interface {
	// Now is the time since the clock's epoch.
	Now() time.Duration
	After(d time.Duration, run func()) *Timer
}

// Timer is a callback that has not run yet.
type Timer struct {
	due   time.Duration
	order uint64
	run   func()
}

// Stop keeps the callback from running. It does nothing on a nil Timer.
func (t *Timer) Stop() {
	if t != nil {
		t.run = nil
	}
}

// Virtual is a clock that jumps from one callback to the next.
type Virtual struct {
	now    time.Duration
	given  uint64
	timers timerHeap
}

// Now implements Clock.
func (v *Virtual) Now() time.Duration { return v.now }

// After implements Clock.
func (v *Virtual) After(d time.Duration, run func()) *Timer {
	v.given++
	t := &Timer{due: v.now + min(max(d, 0), never-v.now), order: v.given, run: run}
	heap.Push(&v.timers, t)
	return t
}

const never = time.Duration(1<<63 - 1)

// Step runs the next callback that is due by deadline. When there is none it
// moves to the deadline and returns false.
func (v *Virtual) Step(deadline time.Duration) bool {
	for len(v.timers) > 0 && v.timers[0].due <= deadline {
		if t := heap.Pop(&v.timers).(*Timer); t.run != nil {
			v.now = t.due
			t.run()
			return true
		}
	}
	v.now = max(v.now, deadline)
	return false
}

// Millis returns a count of milliseconds as a duration, without overflow.
func Millis(ms int64) time.Duration {
	return time.Duration(min(ms, int64(never/time.Millisecond))) * time.Millisecond
}

type timerHeap []*Timer

func (h timerHeap) Len() int      { return len(h) }
func (h timerHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h timerHeap) Less(i, j int) bool {
	return h[i].due < h[j].due || h[i].due == h[j].due && h[i].order < h[j].order
}
func (h *timerHeap) Push(t any) { *h = append(*h, t.(*Timer)) }
func (h *timerHeap) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return t
}
