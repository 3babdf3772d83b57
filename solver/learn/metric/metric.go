// Package metric scores predictions against the truth. Each metric knows which way is better.
// The definitions are those of scikit-learn.
package metric

import (
	"cmp"
	"math"
	"slices"
)

// Task is what a model predicts.
type Task string

// The tasks.
const (
	Classification Task = "classification"
	Regression     Task = "regression"
	Novelty        Task = "novelty" // whether a row lies inside the region of a one-class model
)

// Predictions is what a model said of some rows, beside the truth. Lists that do not apply are nil.
// The others have an entry for each row, and classes count from 0. [Metric.Score] checks that; the methods assume it.
type Predictions struct {
	Task    Task
	Classes int       // their number
	Class   []int     // the true class of each row
	Target  []float64 // the true value of each row

	// Predicted is the predicted class of each row. For Novelty it is 1 inside the region and 0 outside.
	Predicted []int
	// Decision is g(x) of each row: the predicted value, or a number that is positive for class 1 of two.
	Decision []float64
}

// Len returns the number of rows.
func (p Predictions) Len() int { return max(len(p.Predicted), len(p.Decision)) }

// isComplete reports whether each row has its truth and its prediction, which may be a decision value or a class.
func (p Predictions) isComplete(byDecision bool) bool {
	rows := p.Len()
	if (byDecision || p.Task == Regression) && len(p.Decision) != rows {
		return false
	}
	switch p.Task {
	case Classification:
		unknown := func(class int) bool { return class < 0 || class >= p.Classes }
		predicted := len(p.Predicted) == rows || byDecision && p.Predicted == nil
		return predicted && len(p.Class) == rows &&
			!slices.ContainsFunc(p.Class, unknown) && !slices.ContainsFunc(p.Predicted, unknown)
	case Regression:
		return len(p.Target) == rows
	case Novelty: // it has no truth
	}
	return true
}

// Join returns the rows of several predictions of one task, one after another.
func Join(parts ...Predictions) Predictions {
	var all Predictions
	for _, p := range parts {
		all.Task, all.Classes = p.Task, p.Classes
		all.Class = append(all.Class, p.Class...)
		all.Target = append(all.Target, p.Target...)
		all.Predicted = append(all.Predicted, p.Predicted...)
		all.Decision = append(all.Decision, p.Decision...)
	}
	return all
}

// Metric is one measure of predictions.
type Metric struct {
	Name  string // such as balanced_accuracy
	Title string // for people, such as "balanced accuracy"
	Task  Task
	// LowerIsBetter is set for a loss.
	LowerIsBetter bool
	// Share is set if the score lies between 0 and 1, and is often printed as a percentage.
	Share bool
	// NeedsDecision is set if Formula reads Predictions.Decision.
	NeedsDecision bool
	// Formula returns the score, or NaN where it is not defined. Score calls it only on rows of the right Task.
	Formula func(Predictions) float64
}

// All returns every metric, in the order in which results list them.
func All() []Metric {
	return []Metric{
		Accuracy(), ErrorRate(), Precision(), Recall(), F1(), MCC(), BalancedAccuracy(), AUC(),
		MSE(), RMSE(), MAE(), R2(), SquaredCorrelation(),
		OutlierRate(),
	}
}

// Named returns the metric of All that has the given name.
func Named(name string) (Metric, bool) {
	all := All()
	at := slices.IndexFunc(all, func(m Metric) bool { return m.Name == name })
	if at < 0 {
		return Metric{}, false
	}
	return all[at], true
}

// Score returns the score of p, and false if there is none: for another task, for lists that do not fit together,
// or as for AUC with one class only.
func (m Metric) Score(p Predictions) (float64, bool) {
	if m.Formula == nil || p.Task != m.Task || p.Len() == 0 || !p.isComplete(m.NeedsDecision) {
		return 0, false
	}
	score := m.Formula(p)
	if math.IsNaN(score) || math.IsInf(score, 0) {
		return 0, false
	}
	return score, true
}

// Compare orders scores from the best to the worst, as slices.SortFunc takes it.
func (m Metric) Compare(a, b float64) int {
	if m.LowerIsBetter {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(b, a)
}
