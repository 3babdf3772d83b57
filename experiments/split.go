package experiments

import (
	"errors"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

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

// drawFolds returns the folds that score one setting, which are the inner ones if there are two kinds.
func drawFolds(cfg *config.Config, train *dataset.Set) ([]resample.Fold, error) {
	if cfg.CrossValidation == nil {
		return nil, nil
	}
	folds, err := cfg.Folds().Split(train.Rows())
	if err != nil || !cfg.Nested() {
		return folds, blameSplitter(err, "CrossValidation")
	}
	folds, err = cfg.SettingFolds().Split(train.Rows())
	if err != nil {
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
