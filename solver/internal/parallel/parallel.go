// Package parallel spreads a loop over cores.
package parallel

import (
	"context"
	"sync"
	"sync/atomic"
)

// grain is the work in one piece, in multiply-adds or their like: enough to be worth waking a core for.
const grain = 1 << 19

// For cuts 0…n into pieces and calls do for each, on up to threads goroutines numbered from 0.
// cost is the work for one index. Pieces go to whichever worker is free, so what do computes must
// not depend on the worker. When ctx ends, For skips the remaining pieces; the caller must check ctx.
func For(ctx context.Context, threads, n, cost int, do func(worker, from, to int)) {
	size := max(1, grain/max(1, cost))
	var next atomic.Int64
	work := func(worker int) {
		for ctx.Err() == nil {
			from := int(next.Add(int64(size))) - size
			if from >= n {
				return
			}
			do(worker, from, min(from+size, n))
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(threads, n/size); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}
