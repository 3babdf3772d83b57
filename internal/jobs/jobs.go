// Package jobs divides threads and the kernel cache among jobs that solve side by side.
package jobs

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/svmlab/svmlab/solver"
)

// Job does one of several jobs, within its share of the threads and the cache.
type Job func(ctx context.Context, job int, share solver.Settings) error

// Each calls do for the jobs 0 to n−1, starting them in order. The shares of the jobs that run at
// one time add up to no more than total, so a lone job gets it all and calls may nest.
// The first error cancels the other jobs and is returned.
func Each(ctx context.Context, n int, total solver.Settings, do Job) error {
	threads := cmp.Or(total.Threads, runtime.GOMAXPROCS(0))
	workers := max(min(threads, n), 1)
	share := total
	share.Threads = threads / workers
	share.CacheBytes = max(cmp.Or(total.CacheBytes, solver.DefaultCacheBytes)/int64(workers), 1)

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for job := range n {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return do(ctx, job, share)
		})
	}
	return group.Wait()
}
