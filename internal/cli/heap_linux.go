package cli

import (
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// offerHugePages frees a block that the kernel may back with huge pages, for the heap to grow into. Many
// systems give them only on request, and faults on small pages then take a fifth of the time.
// The block is never touched, so it takes no memory.
func offerHugePages() {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))             // or a cycle would find the block in use
	_ = unix.Madvise(make([]byte, mostRoom), unix.MADV_HUGEPAGE) // without them it is only slower
	runtime.GC()
}
