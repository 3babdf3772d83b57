package match

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

// family is the models that differ only in their free parameters.
type family struct {
	base       learn.Spec
	free       []Parameter // ascending
	complexity float64     // of choosing this family, in the units of Parameter.complexity
	flaw       *flaw       // nil if the boundary is drawn as it is
	isRare     bool        // it is searched only if the common ones fail
	isRelative bool        // it draws nearly what another family does
	sizes
}

// sizes describes the scaled rows, on which the useful values of the parameters depend.
type sizes struct {
	variance float64 // the mean squared distance from their mean
	square   float64 // the mean of ‖x‖²
	target   float64 // the deviation of a regression's target, as the solver sees it
	// gammaScale and gammaAuto are what the two rules give.
	gammaScale, gammaAuto float64
}

// measure sets the sizes of a family. It reports false if the rows cannot be scaled its way, or are all alike.
func (s *searcher) measure(f *family) bool {
	scale := f.base.Scale
	if _, known := s.sizes[scale]; !known {
		s.sizes[scale] = s.sizesAfter(scale)
	}
	f.sizes = s.sizes[scale]
	return f.variance > 0 && !math.IsInf(f.square, 0)
}

func (s *searcher) sizesAfter(scale learn.Scaling) sizes {
	// One step of a fit gives the scaler and the rule's γ, exactly as every other fit will have them.
	probe := learn.Spec{
		Formulation: solver.OneClass, Nu: 1 / float64(s.Train.Len()), MaxIterations: 1,
		Kernel: kernel.Kernel{Type: kernel.RBF}, GammaRule: learn.GammaScale, Impute: s.Spec.Impute, Scale: scale,
	}
	fit, err := probe.Fit(s.ctx, s.Train, s.Settings)
	if err != nil {
		return sizes{}
	}
	x := fit.Transform(s.Train.X)
	measured := sizes{target: 1, gammaScale: fit.Kernel.Gamma, gammaAuto: 1 / float64(fit.Inputs)}
	for j := range fit.Inputs {
		mean, variance := stat.PopMeanVariance(mat.Col(nil, j, x), nil)
		measured.variance += variance
		measured.square += variance + mean*mean
	}
	if s.Train.Target != nil && (!scale.Target || scale.Method == "") {
		measured.target = cmp.Or(stat.PopStdDev(s.Train.Target, nil), 1)
	}
	return measured
}

// gammaOf returns the γ of a spec, which may have a rule for it.
func (s sizes) gammaOf(spec learn.Spec) float64 {
	switch spec.GammaRule {
	case learn.GammaScale:
		return s.gammaScale
	case learn.GammaAuto:
		return s.gammaAuto
	}
	return spec.Kernel.Gamma
}

func (f *family) frees(p Parameter) bool { return slices.Contains(f.free, p) }

func (f *family) gammaLimits() interval {
	switch f.base.Kernel.Type {
	case kernel.Polynomial, kernel.Sigmoid:
		return interval{0.01 / f.square, 50 / f.square}
	case kernel.Laplacian:
		return interval{0.01 / math.Sqrt(f.variance), 30 / math.Sqrt(f.variance)}
	default:
		return interval{0.004 / f.variance, 500 / f.variance}
	}
}
