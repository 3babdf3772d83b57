package experiments

import (
	"context"

	"github.com/svmlab/svmlab/experiments/internal/describe"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/search"
)

// fitted is an experiment with all its solving done.
type fitted struct {
	*loaded
	chosen setting      // the only one, or the best of the sweep
	run    describe.Run // its fit and cross-validation
	table  *sweep.Table // nil without a sweep
	reused string       // how much of the sweep came from the store, if any
}

// fit is the second stage: it solves the only setting, or a sweep and then its best setting.
func (j job) fit(ctx context.Context, e *loaded, store sweep.Store) (*fitted, error) {
	if e.plan == nil {
		run, err := j.fitSetting(ctx, e.settings[0])
		return &fitted{loaded: e, chosen: e.settings[0], run: run}, err
	}
	table, reused, err := j.solveSweep(ctx, e, store, Shard{})
	if err != nil {
		return nil, err
	}
	chosen := e.settings[table.Shown()]
	run, err := j.fitSetting(ctx, chosen)
	if err == nil && chosen.cfg.Nested() && run.Fit.Solved() {
		run.Nested, err = j.nest(ctx, e.plan, chosen)
	}
	return &fitted{loaded: e, chosen: chosen, run: run, table: table, reused: reused}, err
}

// fitSetting fits one setting to all its training rows, and cross-validates it.
func (j job) fitSetting(ctx context.Context, s setting) (describe.Run, error) {
	fit, err := s.spec.Fit(ctx, s.train(), j.settings)
	if err != nil {
		return describe.Run{}, err
	}
	var validation learn.Validation
	if s.folds != nil && fit.Solved() {
		spec := withoutProbability(s.spec)
		validation, err = learn.CrossValidate(ctx, spec, s.train(), s.cfg.SettingFolds(), j.settings)
	}
	return describe.Run{
		Fit: fit, Train: s.train(), Lines: s.data.Train.Lines, Test: s.test(),
		Validation: validation, SparseW: s.cfg.Output.W == "sparse",
	}, err
}

// nest cross-validates the sweep itself, which chooses its setting anew in each outer fold.
func (j job) nest(ctx context.Context, plan *sweep.Plan, s setting) (learn.Validation, error) {
	specs := plan.Specs()
	for i, spec := range specs {
		specs[i] = withoutProbability(spec)
	}
	grid := search.Grid{
		Specs: specs, Splitter: s.cfg.SettingFolds(),
		Metric: plan.Score.Metric, Pooled: plan.Score.Statistic == score.Pooled,
	}
	return learn.CrossValidate(ctx, grid, s.train(), s.cfg.Folds(), solver.Settings{CacheBytes: j.settings.CacheBytes})
}

// withoutProbability spares a model that is only scored the five fits of its sigmoid, which change no score.
func withoutProbability(spec learn.Spec) learn.Spec {
	spec.Probability = false
	return spec
}
