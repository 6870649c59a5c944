package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// heap paces the garbage collector. Most of what a command allocates stays in use
// until it ends, so early cycles free little. A nil heap leaves it all to GOGC.
type heap struct {
	mutex sync.Mutex
	// room is how large the heap may get before a cycle, and pace the GOGC for a heap beyond that.
	room, pace int
	// live is what the last cycle left.
	live int
	// sized is set once it is settled whether the project is large.
	sized bool
}

const (
	// Few runs pass smallRoom. A large project gets what its files usually take, between two bounds.
	smallRoom, roomPerFile = 16 << 20, 20 << 10
	leastRoom, mostRoom    = 64 << 20, 256 << 20
	// With fewer files, making room takes longer than it saves.
	manyFiles = 400
	// leastGoal is the heap at which Go first collects under GOGC=100.
	leastGoal = 4 << 20
)

func newHeap() *heap {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	h := &heap{room: smallRoom, pace: 100}
	debug.SetGCPercent(h.percent())
	h.awaitCycle()
	return h
}

// percent returns the GOGC under which the next cycle waits for both the room and the pace.
func (h *heap) percent() int {
	toFill := 100 * (h.room / leastGoal)
	if h.live > 0 {
		toFill = min(toFill, (h.room-h.live)/max(h.live/100, 1))
	}
	return max(h.pace, toFill)
}

func (h *heap) awaitCycle() {
	runtime.AddCleanup(new([64]byte), func(h *heap) {
		h.awaitCycle()
		live := liveBytes()
		if h.change(func() { h.live = live }); live > smallRoom/2 {
			h.makeRoom(leastRoom)
		}
	}, h)
}

func (h *heap) change(edit func()) {
	if h == nil {
		return
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	edit()
	debug.SetGCPercent(h.percent())
}

func liveBytes() int {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

// expect is told how many files are about to be read.
func (h *heap) expect(files int) {
	if files >= manyFiles {
		h.makeRoom(max(leastRoom, min(files, mostRoom/roomPerFile)*roomPerFile))
	}
}

func (h *heap) makeRoom(room int) {
	h.change(func() {
		if !h.sized {
			h.room, h.sized = room, true
			offerHugePages()
			h.live = liveBytes()
		}
	})
}

// keepSmall is for a process that stays, and so should not hold on to room.
func (h *heap) keepSmall() { h.change(func() { h.room, h.sized = leastGoal, true }) }

// collectRarely is for the time after reading, when the input has passed the limits.
func (h *heap) collectRarely() { h.change(func() { h.pace = 150 }) }

// growStack has the stack copied once, while it is shallow. Doubling it each time that the readers
// go deeper takes a thirtieth of a run on one file.
//
//go:noinline
func growStack() {
	var frame [40 << 10]byte
	runtime.KeepAlive(&frame)
}
