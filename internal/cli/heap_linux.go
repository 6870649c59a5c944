package cli

import "golang.org/x/sys/unix"

// offerHugePages leaves garbage that the kernel may back with huge pages, for the heap to grow into once it
// is collected. Many systems give them only on request, and faults on small pages then take a fifth of the time.
// The block is never touched, so it takes no memory.
func offerHugePages() {
	_ = unix.Madvise(make([]byte, 256<<20), unix.MADV_HUGEPAGE) // without them it is only slower
}
