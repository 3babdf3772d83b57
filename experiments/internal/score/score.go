// Package score names the scores of a result, such as test_f1 and cv_accuracy_sd, and computes them by name.
package score

import (
	"slices"

	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Rows says what a score is measured on.
type Rows string

// The values of Rows, which start the names.
const (
	Train   Rows = "train"
	Test    Rows = "test"
	CV      Rows = "cv"
	Nested  Rows = "nested"
	Picture Rows = "picture"
)

// Statistic says how folds are summed up.
type Statistic string

// The values of Statistic, which end the names.
const (
	Pooled    Statistic = ""      // over all held-out rows together
	Mean      Statistic = "_mean" // of the folds' scores
	Deviation Statistic = "_sd"   // their population standard deviation
)

// Key names one score.
type Key struct {
	Rows      Rows
	Metric    metric.Metric
	Statistic Statistic
}

// PictureDistance is how far the boundary lies from a published one.
func PictureDistance() Key {
	return Key{Rows: Picture, Metric: metric.Metric{Name: "distance", Title: "distance (px)", LowerIsBetter: true}}
}

// All returns the key of every score that a result may hold, in the order of result.json.
func All() []Key {
	var keys []Key
	for _, rows := range []Rows{Train, Test, CV, Nested} {
		for _, m := range metric.All() {
			keys = append(keys, Key{rows, m, Pooled})
			if rows == CV || rows == Nested {
				keys = append(keys, Key{rows, m, Mean}, Key{rows, m, Deviation})
			}
		}
	}
	return keys
}

// Parse returns the key of All, or PictureDistance, that has the given name.
func Parse(name string) (Key, bool) {
	keys := append(All(), PictureDistance())
	at := slices.IndexFunc(keys, func(k Key) bool { return k.String() == name })
	if at < 0 {
		return Key{}, false
	}
	return keys[at], true
}

// String returns the name, such as cv_f1_mean.
func (k Key) String() string { return string(k.Rows) + "_" + k.Metric.Name + string(k.Statistic) }

// With returns the same score under another statistic.
func (k Key) With(statistic Statistic) Key { return Key{k.Rows, k.Metric, statistic} }

// Title returns the name in words, such as "mean cross-validation F1".
func (k Key) Title() string {
	if k.Rows == Picture {
		return "distance to the picture (px)"
	}
	rows := map[Rows]string{Train: "training", Test: "test", CV: "cross-validation", Nested: "nested cross-validation"}
	statistic := map[Statistic]string{Mean: "mean ", Deviation: "deviation of "}
	return statistic[k.Statistic] + rows[k.Rows] + " " + k.Metric.Title
}

// Headline returns the metrics that people quote for a task, the most usual first.
func Headline(task metric.Task) []metric.Metric {
	return map[metric.Task][]metric.Metric{
		metric.Classification: {metric.Accuracy()},
		metric.Regression:     {metric.MSE(), metric.R2()},
		metric.Novelty:        {metric.OutlierRate()},
	}[task]
}

// Scores holds scores by name. One that is not defined is absent.
type Scores map[string]float64

// Of scores some predictions by each of the metrics.
func Of(rows Rows, p metric.Predictions, metrics []metric.Metric) Scores {
	scores := Scores{}
	for _, m := range metrics {
		if value, ok := m.Score(p); ok {
			scores[Key{rows, m, Pooled}.String()] = value
		}
	}
	return scores
}

// OfFolds scores a cross-validation by each of the metrics, under each statistic.
func OfFolds(rows Rows, v learn.Validation, metrics []metric.Metric) Scores {
	scores := Of(rows, v.Pooled(), metrics)
	for _, m := range metrics {
		if mean, deviation, ok := v.MeanScore(m); ok {
			scores[Key{rows, m, Mean}.String()] = mean
			scores[Key{rows, m, Deviation}.String()] = deviation
		}
	}
	return scores
}
