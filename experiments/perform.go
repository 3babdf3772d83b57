package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/experiments/internal/model"
	"github.com/svmlab/svmlab/experiments/internal/parallel"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/report"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/solver"
)

// An experiment is one config on its way to a result. perform fills it in as far as it gets.
type experiment struct {
	Outcome
	source   config.File
	settings solver.Settings // its share of the cache
	progress func(Progress)  // never nil

	cfg    *config.Config // as written, with the overrides; nil if it does not load
	data   *dataset.Data  // of a sweep: that of the best setting
	claims *published.Claims
	plan   *sweep.Plan // nil without a sweep

	solved   *config.Config // cfg, or the best setting of its sweep
	fit      *model.Fitted
	compared published.Outcome
	files    map[string][]byte // result.json, figures and tables by name: what a baseline holds
	entry    *report.Entry     // only Run makes it
}

// eachExperiment calls do for every config, side by side. do must keep its errors in the experiment,
// so that one failure stops no other. The error is that of ctx.
func eachExperiment(ctx context.Context, files []config.File, options Options, do func(ctx context.Context, i int, e *experiment)) error {
	err := parallel.Each(ctx, len(files), solver.Settings{CacheBytes: options.CacheBytes}, func(ctx context.Context, i int, share solver.Settings) error {
		// Experiments differ greatly in size. Letting each ask for all cores keeps them busy when one is left.
		e := &experiment{source: files[i], settings: solver.Settings{CacheBytes: share.CacheBytes}, progress: func(Progress) {}}
		e.Name = files[i].Name()
		if options.Progress != nil {
			e.progress = func(p Progress) {
				p.Name = e.Name
				options.Progress(p)
			}
			e.settings.Progress = func(p solver.Progress) {
				e.progress(Progress{Violation: p.Violation, SupportVectors: p.SupportVectors})
			}
		}
		e.progress(Progress{})
		do(ctx, i, e)
		e.progress(Progress{Finished: true})
		return nil
	})
	return cmp.Or(err, ctx.Err())
}

// perform runs the experiment in memory: it reads its files and writes none.
func (e *experiment) perform(ctx context.Context) {
	err := e.loadConfig(nil)
	if err == nil {
		err = e.loadInputs(ctx)
	}
	if err == nil {
		err = e.solve(ctx, sweep.Store{})
	}
	e.end(err)
}

// end records why the experiment stopped, if err is not nil.
func (e *experiment) end(err error) {
	if err == nil {
		return
	}
	if errors.Is(err, solver.ErrOverflow) {
		err = e.cfg.Errorf("kernel", "%v", err)
	}
	_, absent := errors.AsType[*dataset.AbsentError](err)
	e.Err, e.Skipped = err, absent || errors.Is(err, errNoSweep)
	e.Result, e.files, e.compared = nil, nil, published.Outcome{}
}

func (e *experiment) loadConfig(overrides []config.Override) error {
	cfg, err := e.source.Load()
	if err == nil && len(overrides) > 0 {
		cfg, err = cfg.Apply(overrides...)
		if fault, ok := errors.AsType[*InputError](err); ok { // the file alone was sound
			fault.File, fault.Line = fault.File+" with --set", 0
		}
	}
	if err == nil {
		e.cfg = cfg
	}
	return err
}

// loadInputs reads and checks everything that the config names, so that bad input is found before any solving.
func (e *experiment) loadInputs(ctx context.Context) (err error) {
	if e.cfg.Sweep != nil {
		e.plan, err = sweep.NewPlan(ctx, e.cfg)
		return err
	}
	if e.data, err = dataset.Load(ctx, e.cfg); err != nil {
		return err
	}
	e.claims, err = published.Load(e.cfg)
	return err
}

// solve makes the result and the files, of the best setting if there is a sweep.
func (e *experiment) solve(ctx context.Context, store sweep.Store) (err error) {
	e.files = map[string][]byte{}
	if e.plan != nil {
		err = e.solveBest(ctx, store)
	} else {
		err = e.solveSetting(ctx, e.cfg, nil)
	}
	if err != nil {
		return err
	}
	if e.compared, err = e.claims.Check(ctx, e.Result, e.data.Train, e.fit.Model); err != nil {
		return err
	}
	e.Result.Published = e.compared.Detail
	e.files[result.FileName], err = e.Result.JSON()
	return err
}

// solveSetting fits, scores and draws cfg. folds is its cross-validation, if that is already known.
func (e *experiment) solveSetting(ctx context.Context, cfg *config.Config, folds []result.Fold) error {
	fit, err := model.Fit(ctx, cfg, e.data.Train, e.settings)
	if err != nil {
		return err
	}
	if e.Result, err = result.New(ctx, fit, e.data.Train, e.data.Test); err != nil {
		return err
	}
	e.solved, e.fit = cfg, fit
	e.warn(e.data.Warnings)
	if cfg.CrossValidation != nil && e.Result.Solved() {
		if folds == nil {
			if folds, err = result.CrossValidate(ctx, cfg, e.data.Train, e.settings); err != nil {
				return err
			}
		}
		result.AddFolds(e.Result, folds)
	}
	return e.keep(figure.Draw(ctx, e.subject(cfg), fit))
}

func (e *experiment) solveBest(ctx context.Context, store sweep.Store) (err error) {
	if err := e.solveSweep(ctx, store, Shard{}); err != nil {
		return err
	}
	best := e.plan.Rank()
	e.data, e.claims = best.Data, best.Claims
	if err := e.solveSetting(ctx, best.Config, best.Folds()); err != nil {
		return err
	}
	e.plan.Describe(best, e.Result)
	if e.files[sweep.TableName], err = e.plan.Table(); err != nil {
		return err
	}
	return e.keep(figure.DrawSweep(ctx, e.subject(best.Config), e.plan.Chart(best)))
}

func (e *experiment) solveSweep(ctx context.Context, store sweep.Store, shard Shard) error {
	tally, err := e.plan.Solve(ctx, store, shard, e.settings, func(t sweep.Tally) {
		e.progress(Progress{PartsDone: t.Done, Parts: t.Parts})
	})
	if err == nil && (tally.Reused > 0 || shard != Shard{}) {
		e.Note = fmt.Sprintf("parts of the sweep: %d solved, %d reused from earlier runs", tally.Done-tally.Reused, tally.Reused)
	}
	return err
}

// subject is the experiment as the figures see it, under the setting cfg.
func (e *experiment) subject(cfg *config.Config) figure.Experiment {
	refit := func(ctx context.Context, cfg *config.Config, set *dataset.Set) (*model.Fitted, error) {
		return model.Fit(ctx, cfg, set, e.settings)
	}
	return figure.Experiment{Config: cfg, Train: e.data.Train, Refit: refit}
}

// keep adds what was drawn to the experiment.
func (e *experiment) keep(drawn figure.Output, err error) error {
	maps.Copy(e.files, drawn.Files)
	e.warn(drawn.Warnings)
	return err
}

func (e *experiment) warn(warnings []string) {
	for _, warning := range warnings {
		if !slices.Contains(e.Result.Warnings, warning) {
			e.Result.Warnings = append(e.Result.Warnings, warning)
		}
	}
}
