package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// backToUsual gives the collector its usual pace after its first cycle.
var backToUsual runtime.Cleanup

// putOffFirstCollection lets the heap reach 16 MB in place of 4, which most runs never do.
func putOffFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(400)
		backToUsual = runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}

// collectRarely is for the time after reading. The input has passed the limits by
// then and stays in use, so a cycle would find little to free.
func collectRarely() {
	if os.Getenv("GOGC") == "" {
		backToUsual.Stop()
		debug.SetGCPercent(300)
	}
}
