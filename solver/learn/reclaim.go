package learn

import (
	"runtime"
	"sync/atomic"
)

// abandoned bounds the bytes in the kernel caches of finished solves since the last collection.
// The collector would let them pile up to the size of the live heap, and so double the memory setting.
// It belongs to the process, as the heap does.
var abandoned atomic.Int64

// abandonCache records that a solve has finished with its cache.
func abandonCache(rows int, cacheBytes int64) {
	abandoned.Add(min(8*int64(rows)*int64(rows), cacheBytes))
}

// reclaimCaches frees earlier caches before a new one is filled, unless they are small beside it.
func reclaimCaches(cacheBytes int64) {
	const negligible = 8 << 20
	if abandoned.Load() > max(cacheBytes/4, negligible) {
		abandoned.Store(0)
		runtime.GC()
	}
}
