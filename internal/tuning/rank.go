package tuning

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Unusable reports whether err spoils only the model that was tried, so that a search can go on without it:
// its kernel overflows on the data, or the classes are too uneven for its ν.
func Unusable(err error) bool {
	bad, ok := errors.AsType[*solver.FieldError](err)
	return errors.Is(err, solver.ErrOverflow) || ok && bad.Field == "Nu"
}

// tableDigits is the precision of a sweep's table. Rounded to it, models that are the same have equal scores.
const tableDigits = 10

// Rank returns the indices of the specs whose score is not NaN, from the best down.
// Of equal scores the smaller C wins, being the smoother model, and then the earlier spec.
func Rank(specs []learn.Spec, scores []float64, m metric.Metric) []int {
	var ranking []int
	scores = slices.Clone(scores)
	for i, score := range scores {
		if m.Task == metric.Regression { // any other score comes from counts, and has no solver's rounding in it
			scores[i] = digits.Round(score, tableDigits)
		}
		if !math.IsNaN(score) {
			ranking = append(ranking, i)
		}
	}
	slices.SortStableFunc(ranking, func(a, b int) int {
		return cmp.Or(m.Compare(scores[a], scores[b]), specs[a].C.Compare(specs[b].C))
	})
	return ranking
}
