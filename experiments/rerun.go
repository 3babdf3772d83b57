package experiments

import (
	"context"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/describe"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/verify"
)

// experiment returns the setting as the review of published numbers needs it.
func (j job) experiment(s setting) published.Experiment {
	cv, holdOut := s.cfg.CrossValidation, s.cfg.HoldOut()
	e := published.Experiment{
		Train: s.train(), Width: s.cfg.Kernel.Width(), Folds: len(s.folds),
		UnseededSplit: holdOut != nil && holdOut.Seed == nil,
		UnseededFolds: cv != nil && cv.Seed == nil && !cv.Folds.LeaveOneOut,
	}
	e.SupportRange = func(ctx context.Context) (least, most int, err error) {
		return verify.SupportRange(ctx, withoutProbability(s.spec), s.train(), j.settings)
	}
	var seedKeys []string
	if e.UnseededSplit {
		seedKeys = append(seedKeys, "data.split.seed")
	}
	if e.UnseededFolds {
		seedKeys = append(seedKeys, "cross_validation.seed")
	}
	e.Rerun = func(ctx context.Context, change published.Change) (*Result, error) {
		changed, err := s.seeded(seedKeys, change.Seed)
		if err != nil {
			return nil, err
		}
		changed.spec = change.Spec
		if !change.Folds {
			changed.folds = nil
		}
		run, err := j.fitSetting(ctx, changed)
		if err != nil {
			return nil, err
		}
		r, _, err := describe.Result(ctx, run)
		return &r, err
	}
	return e
}

// seeded returns the setting with its rows drawn anew, by a seed under each of the keys. seed may be nil.
func (s setting) seeded(keys []string, seed *int64) (_ setting, err error) {
	if seed == nil {
		return s, nil
	}
	for _, key := range keys {
		s.cfg, err = s.cfg.With(key, strconv.FormatInt(*seed, 10))
		if err != nil {
			return s, err
		}
	}
	s.data, err = split(s.whole, s.cfg.HoldOut())
	return s, err
}
