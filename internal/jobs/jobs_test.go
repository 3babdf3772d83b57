package jobs

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/svmlab/svmlab/solver"
)

func TestNestedSharesStayWithinTheTotal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		total := solver.Settings{Threads: 8, CacheBytes: 1000}
		for outer := 1; outer <= 10; outer++ {
			var threads, bytes, done atomic.Int64
			err := Each(t.Context(), outer, total, func(ctx context.Context, _ int, share solver.Settings) error {
				return Each(ctx, 3, share, func(_ context.Context, _ int, share solver.Settings) error {
					if threads.Add(int64(share.Threads)) > 8 ||
						bytes.Add(share.CacheBytes) > 1000 || share.Threads < 1 {
						t.Errorf("%d jobs hold %d threads and %d bytes", outer, threads.Load(), bytes.Load())
					}
					time.Sleep(time.Second) // of the fake clock: every job that can start does
					threads.Add(-int64(share.Threads))
					bytes.Add(-share.CacheBytes)
					done.Add(1)
					return nil
				})
			})
			if err != nil || done.Load() != int64(3*outer) {
				t.Errorf("%d of %d jobs ran: %v", done.Load(), 3*outer, err)
			}
		}
	})
}
