package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// heap paces the garbage collector. Most of what a command allocates stays in use
// until it ends, so early cycles free little. A nil heap leaves it all to GOGC.
type heap struct {
	sized sync.Once

	mutex sync.Mutex
	// pace is the GOGC to go on with, and putOff the end of the wait for the next cycle.
	pace   int
	putOff *runtime.Cleanup
}

const (
	// leastGoal is the heap at which Go would first collect.
	leastGoal = 4 << 20
	// Few runs pass smallRoom. A large project gets what its files usually take, between two bounds.
	smallRoom, roomPerFile = 16 << 20, 20 << 10
	leastRoom, mostRoom    = 64 << 20, 256 << 20
	// With fewer files, making room takes longer than it saves.
	manyFiles = 400
)

func newHeap() *heap {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	h := &heap{pace: 100}
	h.collectAfter(smallRoom, 0)
	return h
}

// collectAfter puts the next cycle off until room more bytes are allocated than are live.
func (h *heap) collectAfter(room, live uint64) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.putOff != nil {
		h.putOff.Stop()
	}
	debug.SetGCPercent(max(h.pace, int(100*room/max(live, leastGoal))))
	h.putOff = new(runtime.AddCleanup(new([64]byte), (*heap).resume, h))
}

func (h *heap) resume() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.putOff = nil
	debug.SetGCPercent(h.pace)
}

// expect makes room for a large project, the first time that one is about to be read.
func (h *heap) expect(files int) {
	if h == nil || files < manyFiles {
		return
	}
	h.sized.Do(func() {
		h.mutex.Lock()
		if h.putOff != nil {
			h.putOff.Stop()
		}
		debug.SetGCPercent(-1)
		h.mutex.Unlock()
		offerHugePages()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		h.collectAfter(min(max(leastRoom, uint64(files)*roomPerFile), mostRoom), stats.HeapAlloc)
	})
}

// keepSmall is for a process that stays, and so should not hold on to room.
func (h *heap) keepSmall() {
	if h != nil {
		h.sized.Do(func() {})
	}
}

// collectRarely is for the time after reading, when the input has passed the limits.
func (h *heap) collectRarely() {
	if h == nil {
		return
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.pace = 300; h.putOff == nil {
		debug.SetGCPercent(h.pace)
	}
}

// growStack has the stack copied once, while it is shallow. Doubling it each time that the readers
// go deeper takes a thirtieth of a run on one file.
//
//go:noinline
func growStack() {
	var frame [40 << 10]byte
	runtime.KeepAlive(&frame)
}
