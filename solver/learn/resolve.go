package learn

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// resolve fills in the settings that come from the data. x is the prepared rows.
func (s Spec) resolve(x mat.Matrix, d *Data) Spec {
	if usesGamma, _, _ := s.Kernel.Type.Uses(); usesGamma && s.GammaRule != "" {
		s.Kernel.Gamma = s.GammaRule.gamma(x)
	}
	if TaskOf(s.Formulation) != metric.Regression {
		s.CFromTarget, s.EpsilonFromTarget = false, false
	}
	if !s.CFromTarget && !s.EpsilonFromTarget {
		return s
	}
	// For normal data this is the deviation. MATLAB takes 1 where the quartiles are equal.
	targets := slices.Clone(d.Target)
	spread := cmp.Or((quantile(targets, 0.75)-quantile(targets, 0.25))/1.349, 1)
	if s.CFromTarget {
		s.C = Bound{Value: spread}
	}
	if s.EpsilonFromTarget {
		s.Epsilon = spread / 10
	}
	return s
}

func (r GammaRule) gamma(x mat.Matrix) float64 {
	_, features := x.Dims()
	auto := 1 / float64(max(features, 1))
	if r == GammaAuto {
		return auto
	}
	if gamma := auto / variance(x); gamma > 0 && !math.IsInf(gamma, 0) {
		return gamma
	}
	return 1 // for constant data, as in scikit-learn
}

// variance returns the variance of all the elements of x taken together.
func variance(x mat.Matrix) float64 {
	rows, cols := x.Dims()
	// mean averages f over the elements, in a time that grows only with those that are stored.
	mean := func(f func(float64) float64) (total float64) {
		for i := range rows {
			_, stored := matrices.StoredRow(x, i)
			total += float64(cols-len(stored)) * f(0)
			for _, v := range stored {
				total += f(v)
			}
		}
		return total / (float64(rows) * float64(cols))
	}
	centre := mean(func(v float64) float64 { return v })
	return mean(func(v float64) float64 { return (v - centre) * (v - centre) })
}
