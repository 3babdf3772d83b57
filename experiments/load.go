package experiments

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// loaded is an experiment with everything that it names read and checked, so that bad input is found before any solving.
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

func parseOverrides(assignments []string) ([]config.Override, error) {
	var overrides []config.Override
	for _, assignment := range assignments {
		key, value, ok := strings.Cut(assignment, "=")
		key = strings.TrimSpace(key)
		if !ok || key == "" {
			message := "expected KEY=VALUE, such as C=10, found " + fault.Quote(assignment)
			return nil, &InputError{File: "--set", Message: message}
		}
		override, err := config.ParseOverride(key, value)
		if err != nil {
			return nil, &InputError{File: "--set", Message: err.Error()}
		}
		overrides = append(overrides, override)
	}
	return overrides, nil
}

func loadConfig(file config.File, overrides []config.Override) (*config.Config, error) {
	cfg, err := file.Load()
	if err != nil || len(overrides) == 0 {
		return cfg, err
	}
	cfg, err = cfg.Apply(overrides...)
	if bad, ok := errors.AsType[*InputError](err); ok { // the file alone was sound
		return nil, &InputError{File: bad.File + " with --set", Message: bad.Message}
	}
	return cfg, err
}

// load is the first stage.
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
	wholes, parts map[string]*dataset.Data
	folds         map[string][]resample.Fold
	claims        map[string]*published.Claims
}

func newLoader() loader {
	return loader{
		map[string]*dataset.Data{}, map[string]*dataset.Data{},
		map[string][]resample.Fold{}, map[string]*published.Claims{},
	}
}

// once returns what is known under key, making it if need be.
func once[T any](known map[string]T, key string, make func() (T, error)) (T, error) {
	if value, ok := known[key]; ok {
		return value, nil
	}
	value, err := make()
	if err == nil {
		known[key] = value
	}
	return value, err
}

func (l loader) setting(ctx context.Context, cfg *config.Config) (setting, error) {
	key := fmt.Sprintln(cfg.Task(), cfg.Kernel.Type == "precomputed", cfg.HoldOut() != nil, cfg.ReadingKey())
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
	return setting{cfg, spec, whole, data, folds, claims}, err
}

// loadClaims checks what cfg says was published, and finds the data in any picture.
func loadClaims(cfg *config.Config, data *dataset.Data) (*published.Claims, error) {
	spec, rows := cfg.Claims(), setting{data: data}
	if spec.Image == nil {
		return published.Load(spec, nil, rows.train(), rows.test())
	}
	if cfg.Kernel.Type == "precomputed" {
		return nil, cfg.Errorf("published.image", "a precomputed kernel has no features to plot")
	}
	source := cfg.Source("Published.Image.File", cfg.Published.Image.Source)
	contents, err := dataset.ReadFile(source, published.MaxPictureBytes)
	if err != nil {
		return nil, err
	}
	return published.Load(spec, contents, rows.train(), rows.test())
}

// split returns the data with some of its rows held out for testing. holdOut may be nil.
func split(whole *dataset.Data, holdOut *resample.HoldOut) (*dataset.Data, error) {
	if holdOut == nil {
		return whole, nil
	}
	folds, err := holdOut.Split(whole.Train.Rows())
	if err != nil {
		return nil, blameSplitter(err, "Data.Split")
	}
	parts := *whole
	parts.Train, parts.Test = whole.Train.Subset(folds[0].Train()), whole.Train.Subset(folds[0].Test)
	return &parts, nil
}

func drawFolds(cfg *config.Config, train *dataset.Set) ([]resample.Fold, error) {
	if cfg.CrossValidation == nil {
		return nil, nil
	}
	folds, err := cfg.Folds().Split(train.Rows())
	if err != nil || !cfg.Nested() {
		return folds, blameSplitter(err, "CrossValidation")
	}
	if folds, err = cfg.SettingFolds().Split(train.Rows()); err != nil {
		return nil, cfg.Errorf("cross_validation.nested", "%v", err)
	}
	return folds, nil
}

// blameSplitter points a splitter's error at the section that made the splitter. Their fields have the same names.
func blameSplitter(err error, section fault.Field) error {
	bad, ok := errors.AsType[*solver.FieldError](err)
	switch {
	case !ok:
		return err
	case bad.Field == "Count":
		return fault.Of(section, "%v", err)
	}
	return fault.Of(section.Sub(bad.Field), "%v", err)
}

// specOf returns the model that cfg asks for, on data with the given classes.
func specOf(cfg *config.Config, classes []string) (learn.Spec, error) {
	spec, byName := cfg.Spec(), cfg.ClassWeights.ByClass
	if len(byName) > 0 {
		spec.ClassWeights = slices.Repeat([]float64{1}, len(classes))
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		class := classNamed(name, classes, cfg.Data.Labels)
		if class < 0 {
			shown := classes[:min(len(classes), 20)]
			return spec, cfg.Errorf("class_weights."+name, "there is no such class; the classes are %q", shown)
		}
		spec.ClassWeights[class] = byName[name]
	}
	return spec, nil
}

// classNamed finds a class by its name, or by the other side of its entry in labels. It returns −1 for none.
func classNamed(name string, classes []string, labels config.Labels) int {
	same := func(a, b string) bool { return dataset.LabelKey(a) == dataset.LabelKey(b) }
	names := []string{name}
	for _, entry := range labels {
		if same(entry.Label, name) {
			names = append(names, entry.Class)
		} else if same(entry.Class, name) {
			names = append(names, entry.Label)
		}
	}
	for _, name := range names {
		if class := slices.IndexFunc(classes, func(class string) bool { return same(class, name) }); class >= 0 {
			return class
		}
	}
	return -1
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
