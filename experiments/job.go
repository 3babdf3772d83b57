package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/internal/jobs"
	"github.com/svmlab/svmlab/solver"
)

// Every command drives an experiment through the same stages, each of which returns a value:
//
//	load (load.go) → fit (fit.go) → describe (describe.go) → write (run.go)
//
// A job is one experiment's share of the machine.
type job struct {
	name     string
	settings solver.Settings
	progress func(Progress) // never nil
}

func newJob(name string, options Options) job {
	j := job{name: name, settings: solver.Settings{CacheBytes: options.CacheBytes}, progress: func(Progress) {}}
	if options.Progress == nil {
		return j
	}
	j.progress = func(p Progress) {
		p.Name = name
		options.Progress(p)
	}
	j.settings.Progress = func(p solver.Progress) {
		j.progress(Progress{Violation: p.Violation, SupportVectors: p.SupportVectors})
	}
	return j
}

// eachExperiment returns what do makes of every config, working on them side by side.
// do must keep its errors in what it returns, so that one failure stops no other. The error is that of ctx.
func eachExperiment[T any](
	ctx context.Context, files []config.File, options Options, do func(context.Context, job, config.File) T,
) ([]T, error) {
	made, total := make([]T, len(files)), solver.Settings{CacheBytes: options.CacheBytes}
	err := jobs.Each(ctx, len(files), total, func(ctx context.Context, i int, share solver.Settings) error {
		// Experiments differ greatly in size. Letting each ask for all cores keeps them busy when one is left.
		j := newJob(files[i].Name(), Options{CacheBytes: share.CacheBytes, Progress: options.Progress})
		j.progress(Progress{})
		made[i] = do(ctx, j, files[i])
		j.progress(Progress{Finished: true})
		return nil
	})
	return made, cmp.Or(err, ctx.Err())
}

// perform fits and describes a loaded experiment. It writes nothing but a sweep's parts, to the store.
func (j job) perform(ctx context.Context, e *loaded, store sweep.Store) (*described, error) {
	f, err := j.fit(ctx, e, store)
	if err != nil {
		return nil, err
	}
	return j.describe(ctx, f)
}

// failure is the outcome of an experiment that stopped at err. cfg is nil if it did not load.
func (j job) failure(file config.File, cfg *config.Config, err error) Outcome {
	_, absent := errors.AsType[*dataset.AbsentError](err)
	if absent { // its advice ends with the command
		return Outcome{Name: j.name, Err: fmt.Errorf("%w %s", err, file.Argument()), Skipped: true}
	}
	return Outcome{Name: j.name, Err: cfg.Explain(err), Skipped: errors.Is(err, errNoSweep)}
}
