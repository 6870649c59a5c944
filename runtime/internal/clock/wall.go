package clock

import (
	"sync"
	"time"
)

// Wall is the real time, counted from the Unix epoch. Goroutines enter it with
// Do, so that its callbacks still run one at a time.
type Wall struct {
	mutex sync.Mutex
	queue Virtual
	// began carries the monotonic clock, which a change of the date does not move.
	began   time.Time
	alarm   *time.Timer
	alarmAt time.Duration
	stopped bool
}

// NewWall returns a running clock.
func NewWall() *Wall {
	w := &Wall{began: time.Now(), alarmAt: never}
	w.alarm = time.AfterFunc(never, func() { w.Do(func() { w.alarmAt = never }) })
	return w
}

// Now implements Clock.
func (w *Wall) Now() time.Duration { return time.Duration(w.began.UnixNano()) + time.Since(w.began) }

// After implements Clock.
func (w *Wall) After(d time.Duration, run func()) *Timer {
	w.queue.now = w.Now()
	return w.queue.After(d, run)
}

// Do runs work as a callback, and then the callbacks that are due. After Stop it
// does nothing.
func (w *Wall) Do(work func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.stopped {
		return
	}
	defer w.setAlarm()
	work()
	// Callbacks that keep adding more must let the other goroutines in.
	const turn = 256
	for i := 0; i < turn && len(w.queue.timers) > 0 && w.queue.Step(w.Now()); i++ {
		continue
	}
}

func (w *Wall) setAlarm() {
	if len(w.queue.timers) > 0 && w.queue.timers[0].due < w.alarmAt {
		w.alarmAt = w.queue.timers[0].due
		w.alarm.Reset(w.alarmAt - w.Now())
	}
}

// Stop ends the clock. No callback runs once it has returned.
func (w *Wall) Stop() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.stopped = true
	w.alarm.Stop()
}
