package main

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory. The collector counts it, which spares small runs many collections.
var ballast []byte //nolint:unused // holding it is its use

// collectSooner keeps the peak near what is in use. By default garbage may grow as large as the live heap,
// which here is mostly arrays of numbers: large, and nearly free to scan.
func collectSooner() {
	const ballastBytes, garbagePercent = 64 << 20, 12
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, ballastBytes)
		debug.SetGCPercent(garbagePercent)
	}
}
