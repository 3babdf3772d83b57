package learn

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Validation is the outcome of a cross-validation, fold by fold.
type Validation []HeldOut

// HeldOut is what a model said of the rows of one fold, having been fitted to the others.
type HeldOut struct {
	Rows   []int
	Spec   Spec // as it was fitted: of a search, the one that it chose
	Status solver.Status
	// Predictions is empty unless Status is that of a solution.
	metric.Predictions
}

// Status returns the worst status of the folds. With no folds that is solver.Optimal.
func (v Validation) Status() solver.Status {
	status := solver.Optimal
	for _, fold := range v {
		status = solver.Worse(status, fold.Status)
	}
	return status
}

// Pooled returns the predictions of all folds together. It is empty if a fold has no solution,
// as a score of the others would flatter the model.
func (v Validation) Pooled() metric.Predictions {
	if slices.ContainsFunc(v, func(fold HeldOut) bool { return !fold.Status.Converged() }) {
		return metric.Predictions{}
	}
	parts := make([]metric.Predictions, len(v))
	for k, fold := range v {
		parts[k] = fold.Predictions
	}
	return metric.Join(parts...)
}

// Scores returns the score of each fold, or nil unless they all have one.
func (v Validation) Scores(m metric.Metric) []float64 {
	var scores []float64
	for _, fold := range v {
		score, ok := m.Score(fold.Predictions)
		if !ok {
			return nil
		}
		scores = append(scores, score)
	}
	return scores
}

// MeanScore returns the mean of Scores and their population deviation, and false if there are none.
func (v Validation) MeanScore(m metric.Metric) (mean, deviation float64, ok bool) {
	scores := v.Scores(m)
	if scores == nil {
		return 0, 0, false
	}
	if slices.Min(scores) == slices.Max(scores) {
		return scores[0], 0, true
	}
	mean, deviation = stat.PopMeanStdDev(scores, nil)
	return mean, deviation, true
}
