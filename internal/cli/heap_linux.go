package cli

import (
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// offerHugePages frees blocks that the kernel may back with huge pages, for the heap to grow into. Many
// systems give them only on request, and faults on small pages then take a fifth of the time.
func offerHugePages() {
	var addresses unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &addresses) != nil || addresses.Cur != unix.RLIM_INFINITY {
		return // the blocks might not fit
	}
	// Go clears the whole of a block that has any page in it which was used before. The others are never touched, and take no memory.
	const block = 4 << 20
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // or a cycle would free the first blocks for the next
	for range mostRoom / block {
		_ = unix.Madvise(make([]byte, block), unix.MADV_HUGEPAGE) // without them it is only slower
	}
	runtime.GC()
}
