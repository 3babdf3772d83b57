package experiments

import (
	"context"
	"fmt"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// loaded is an experiment with all its files read and checked, so that bad input is found before any solving.
type loaded struct {
	cfg      *config.Config // as written, with the overrides
	settings []setting      // one, or one for each row of the sweep
	plan     *sweep.Plan    // nil without a sweep
}

// setting is one model to fit, with its rows and its claims.
type setting struct {
	cfg    *config.Config
	spec   learn.Spec
	whole  *dataset.Data   // as it was read
	data   *dataset.Data   // after data.split
	folds  []resample.Fold // of cfg.SettingFolds; nil without cross-validation
	claims *published.Claims
}

// load is the first stage: it reads the data and the published claims, and draws the split and the folds.
func load(ctx context.Context, cfg *config.Config) (*loaded, error) {
	if cfg.Sweep != nil {
		return loadSweep(ctx, cfg)
	}
	if cfg.Nested() {
		return nil, cfg.Errorf("cross_validation.nested", "needs a sweep, whose settings the inner folds choose among")
	}
	s, err := newLoader().setting(ctx, cfg)
	if err != nil {
		return nil, err
	}
	return &loaded{cfg: cfg, settings: []setting{s}}, nil
}

// A loader reads each file, and draws each split, once for all the settings that ask for the same.
type loader struct {
	wholes map[string]*dataset.Data // as they were read
	parts  map[string]*dataset.Data // after data.split
	folds  map[string][]resample.Fold
	claims map[string]*published.Claims
}

func newLoader() loader {
	return loader{
		wholes: map[string]*dataset.Data{}, parts: map[string]*dataset.Data{},
		folds: map[string][]resample.Fold{}, claims: map[string]*published.Claims{},
	}
}

// once returns what is known under key, making it if need be.
func once[T any](known map[string]T, key string, create func() (T, error)) (T, error) {
	if value, ok := known[key]; ok {
		return value, nil
	}
	value, err := create()
	if err == nil {
		known[key] = value
	}
	return value, err
}

func (l loader) setting(ctx context.Context, cfg *config.Config) (setting, error) {
	key := fmt.Sprintln(cfg.Task(), cfg.Kernel.Type == kernel.Precomputed, cfg.HoldOut() != nil, cfg.ReadingKey())
	whole, err := once(l.wholes, key, func() (*dataset.Data, error) { return dataset.Load(ctx, cfg.DataSpec()) })
	if err != nil {
		return setting{}, err
	}
	if holdOut := cfg.HoldOut(); holdOut != nil {
		key += fmt.Sprintln(cfg.Canonical("data.split"), holdOut.Tool, holdOut.Stratified)
	}
	data, err := once(l.parts, key, func() (*dataset.Data, error) { return split(whole, cfg.HoldOut()) })
	if err != nil {
		return setting{}, err
	}
	folds, err := once(l.folds, key+fmt.Sprintln(cfg.Canonical("cross_validation"), cfg.Conventions.Random),
		func() ([]resample.Fold, error) { return drawFolds(cfg, data.Train) })
	if err != nil {
		return setting{}, err
	}
	claims, err := once(l.claims, key+cfg.Canonical("published"),
		func() (*published.Claims, error) { return loadClaims(cfg, data) })
	if err != nil {
		return setting{}, err
	}
	spec, err := specOf(cfg, data.Train.Classes)
	return setting{cfg: cfg, spec: spec, whole: whole, data: data, folds: folds, claims: claims}, err
}

// loadClaims checks what cfg says was published, and finds the data in any picture.
func loadClaims(cfg *config.Config, data *dataset.Data) (*published.Claims, error) {
	spec, rows := cfg.Claims(), setting{data: data}
	if spec.Image == nil {
		return published.Load(spec, nil, rows.train(), rows.test())
	}
	if cfg.Kernel.Type == kernel.Precomputed {
		return nil, cfg.Errorf("published.image", "a precomputed kernel has no features to plot")
	}
	source := cfg.Source("Published.Image.File", cfg.Published.Image.Source)
	contents, err := dataset.ReadFile(source, published.MaxPictureBytes)
	if err != nil {
		return nil, err
	}
	return published.Load(spec, contents, rows.train(), rows.test())
}

// train returns the training rows.
func (s setting) train() *learn.Data { return &s.data.Train.Data }

// test returns the test rows, or nil.
func (s setting) test() *learn.Data {
	if s.data.Test == nil {
		return nil
	}
	return &s.data.Test.Data
}
