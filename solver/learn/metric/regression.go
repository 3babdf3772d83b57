package metric

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// MSE is the mean squared error.
func MSE() Metric { return loss("mse", "MSE", meanSquaredError) }

// RMSE is the root of the mean squared error.
func RMSE() Metric {
	return loss("rmse", "RMSE", func(p Predictions) float64 { return math.Sqrt(meanSquaredError(p)) })
}

// MAE is the mean absolute error.
func MAE() Metric {
	return loss("mae", "MAE", func(p Predictions) float64 {
		return floats.Distance(p.Target, p.Decision, 1) / float64(p.Len())
	})
}

// R2 is the share of the targets' variance that the predictions explain. Equal targets have none.
func R2() Metric {
	return agreement("r2", "R²", func(p Predictions) float64 {
		if constant(p.Target) {
			return math.NaN()
		}
		return 1 - meanSquaredError(p)/stat.PopVariance(p.Target, nil)
	})
}

// SquaredCorrelation is the square of Pearson's r between targets and predictions, which LIBSVM and e1071 print.
func SquaredCorrelation() Metric {
	return agreement("squared_correlation", "squared correlation", func(p Predictions) float64 {
		if constant(p.Target) || constant(p.Decision) {
			return math.NaN()
		}
		r := stat.Correlation(p.Target, p.Decision, nil)
		return r * r
	})
}

func meanSquaredError(p Predictions) float64 {
	distance := floats.Distance(p.Target, p.Decision, 2)
	return distance * distance / float64(p.Len())
}

func constant(values []float64) bool { return slices.Min(values) == slices.Max(values) }

func agreement(name, title string, formula func(Predictions) float64) Metric {
	return Metric{Name: name, Title: title, Task: Regression, NeedsDecision: true, Formula: formula}
}

func loss(name, title string, formula func(Predictions) float64) Metric {
	m := agreement(name, title, formula)
	m.LowerIsBetter = true
	return m
}
