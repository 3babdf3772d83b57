package experiments

import (
	"context"
	"fmt"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// chooseRanking returns the score that cfg names. Otherwise it is the first that all settings have of: the distance to
// a picture, and the usual metric in cross-validation, on the test rows and on the training rows.
func chooseRanking(cfg *config.Config, settings []*config.Config) (score.Key, error) {
	lacking := func(key score.Key) string {
		for _, s := range settings {
			if need := needs(key, s); need != "" {
				return need
			}
		}
		return ""
	}
	if key, named := score.Parse(cfg.Sweep.RankBy); named {
		if need := lacking(key); need != "" {
			return key, cfg.Errorf("sweep.rank_by", "ranking by %s needs %s", key, need)
		}
		return key, nil
	}
	first := settings[0]
	usual := score.Key{Rows: score.CV, Metric: score.Headline(first.Task())[0]}
	// GridSearchCV averages the folds, and takes R² for a regression, which one row alone does not have.
	if first.Conventions.Random == resample.ScikitLearn && first.Folds() != (resample.LeaveOneOut{}) {
		usual.Statistic = score.Mean
		if first.Task() == metric.Regression {
			usual.Metric = metric.R2()
		}
	}
	for _, key := range []score.Key{score.PictureDistance(), usual, {Rows: score.Test, Metric: usual.Metric}} {
		if lacking(key) == "" {
			return key, nil
		}
	}
	return score.Key{Rows: score.Train, Metric: usual.Metric}, nil
}

// needs says what a config lacks for a score to be measured, or returns "".
func needs(key score.Key, cfg *config.Config) string {
	switch {
	case key.Rows == score.Picture && (cfg.Published == nil || cfg.Published.Image == nil):
		return "published.image"
	case key.Rows == score.CV && cfg.CrossValidation == nil:
		return "cross_validation"
	case key.Rows == score.Test && cfg.Data.Test == nil && cfg.Data.Split == nil:
		return "data.test or data.split"
	case key.Rows != score.Picture && key.Metric.Task != cfg.Task():
		return fmt.Sprintf("a model for %s, and this is %s", key.Metric.Task, cfg.Model)
	}
	return ""
}

// distance measures a fit of the setting against its published picture.
func (s setting) distance(ctx context.Context, fit *learn.Fitted) (pixels float64, measured bool, err error) {
	model := published.Model{Fit: fit, Spec: s.spec}
	model.Spec.C = fit.Spec.C // one setting measures the fits for all values of C
	claim, _, err := s.claims.Picture().Judge(ctx, model)
	if err != nil || claim.DistancePixels == nil {
		return 0, false, err
	}
	if claim.Verdict != result.Match { // it must not outrank a match by a part that does agree
		return max(*claim.DistancePixels, claim.TolerancePixels), true, nil
	}
	return min(*claim.DistancePixels, claim.TolerancePixels), true, nil
}

// scoredLike reports whether two settings face the same test, so that the better score means the better model.
// They do not if another seed, file, label or picture gives them other rows, folds or answers.
func (s setting) scoredLike(other setting) bool {
	a, b := s.data, other.data
	sameFold := func(a, b resample.Fold) bool { return slices.Equal(a.Test, b.Test) }
	// Most settings share one list of folds, which then need not be compared row by row.
	sharedList := len(s.folds) > 0 && len(other.folds) > 0 && &s.folds[0] == &other.folds[0]
	sameFolds := sharedList || slices.EqualFunc(s.folds, other.folds, sameFold)
	sameFiles := a.Hash == b.Hash && a.TestHash == b.TestHash
	return sameFiles && sameAnswers(a.Train, b.Train) && sameAnswers(a.Test, b.Test) &&
		sameFolds && s.claims.Picture().Hash() == other.claims.Picture().Hash()
}

func sameAnswers(a, b *dataset.Set) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	return slices.Equal(a.Lines, b.Lines) && slices.Equal(a.Class, b.Class) && slices.Equal(a.Target, b.Target)
}
