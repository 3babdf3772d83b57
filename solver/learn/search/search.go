// Package search chooses among models by cross-validation. A search can itself be fitted,
// so nested cross-validation is learn.CrossValidate of a Grid.
package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/svmlab/svmlab/internal/jobs"
	"github.com/svmlab/svmlab/internal/tuning"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// Grid tries each of some models on the same folds.
type Grid struct {
	Specs    []learn.Spec
	Splitter resample.Splitter
	Metric   metric.Metric
	// Pooled scores all held-out rows together, as LIBSVM does. Otherwise the folds' scores are averaged.
	Pooled bool
}

// Fit fits the best of Specs to all of d. Of equal scores the smaller C wins, and then the earlier spec.
// If none has a score it fits the first, whose status or error says why.
func (g Grid) Fit(ctx context.Context, d *learn.Data, settings solver.Settings) (*learn.Fitted, error) {
	scores, err := g.Scores(ctx, d, settings)
	if err != nil {
		return nil, err
	}
	best := 0
	if ranking := tuning.Rank(g.Specs, scores, g.Metric); len(ranking) > 0 {
		best = ranking[0]
	}
	return g.Specs[best].Fit(ctx, d, settings)
}

// Scores cross-validates each of Specs. The score is NaN for one that has none: where a fold has no solution,
// the kernel overflows or ν is infeasible.
func (g Grid) Scores(ctx context.Context, d *learn.Data, settings solver.Settings) ([]float64, error) {
	if len(g.Specs) == 0 || g.Splitter == nil || g.Metric.Formula == nil || d.Len() == 0 {
		return nil, errors.New("a grid needs Specs, a Splitter, a Metric and data")
	}
	if task := learn.TaskOf(g.Specs[0].Formulation); task != g.Metric.Task {
		return nil, &solver.FieldError{
			Field: "Metric", Problem: fmt.Sprintf("%s is no score of %s", g.Metric.Title, task),
		}
	}
	folds, err := g.Splitter.Split(d.Rows())
	if err != nil {
		return nil, err
	}
	scores := slices.Repeat([]float64{math.NaN()}, len(g.Specs))
	paths := tuning.Paths(g.Specs, nil)
	err = jobs.Each(ctx, len(paths), settings, func(ctx context.Context, k int, share solver.Settings) error {
		path := paths[k]
		validations, err := path.Spec.ValidatePath(ctx, d, path.Bounds, folds, share)
		if tuning.Unusable(err) {
			return nil
		}
		if err != nil {
			return err
		}
		for step, validation := range validations {
			if score, ok := g.score(validation); ok {
				scores[path.Members[step]] = score
			}
		}
		return nil
	})
	return scores, err
}

func (g Grid) score(v learn.Validation) (float64, bool) {
	if g.Pooled {
		return g.Metric.Score(v.Pooled())
	}
	mean, _, ok := v.MeanScore(g.Metric)
	return mean, ok
}
