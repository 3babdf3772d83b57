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
	return map[learn.GammaRule]float64{
		"": spec.Kernel.Gamma, learn.GammaScale: s.gammaScale, learn.GammaAuto: s.gammaAuto,
	}[spec.GammaRule]
}

// setting is one member of a family.
type setting struct {
	family *family
	values [parameters]float64 // of the free ones
}

func (s setting) with(p Parameter, value float64) setting {
	s.values[p] = value
	return s
}

// spec returns the model. A γ that one of the rules gives is named by that rule, unless it is round.
func (s setting) spec() learn.Spec {
	f, spec := s.family, s.family.base
	for _, p := range f.free {
		*p.of(&spec) = s.values[p]
	}
	if f.frees(C) {
		spec.C.Rule, spec.CFromTarget = solver.Fixed, false
	}
	if f.frees(Epsilon) {
		spec.EpsilonFromTarget = false
	}
	if f.frees(Gamma) {
		spec.GammaRule = ""
		if gamma := s.values[Gamma]; gamma == f.gammaScale && math.Abs(gamma/rounded(gamma, 1)-1) > 1e-9 {
			spec.GammaRule = learn.GammaScale
		} else if gamma == f.gammaScale {
			spec.Kernel.Gamma = rounded(gamma, 1)
		}
	}
	return spec
}

func (f *family) frees(p Parameter) bool { return slices.Contains(f.free, p) }

func (s setting) complexityOf(p Parameter) float64 {
	value := s.values[p]
	if p != Gamma {
		return p.complexity(value)
	}
	if value == s.family.gammaScale || value == s.family.gammaAuto {
		return 0
	}
	return 0.5 + p.complexity(value)
}

func (s setting) complexity() float64 {
	total := s.family.complexity
	for _, p := range s.family.free {
		total += s.complexityOf(p)
	}
	return total
}

// isRound reports whether every value is one that people commonly choose.
func (s setting) isRound() bool {
	return !slices.ContainsFunc(s.family.free, func(p Parameter) bool { return s.complexityOf(p) > roundComplexity })
}

// isPlausible is isRound, but lets one value be any single digit or power of two, such as γ = 0.7.
func (s setting) isPlausible() bool {
	odd := slices.DeleteFunc(slices.Clone(s.family.free), func(p Parameter) bool {
		return s.complexityOf(p) <= roundComplexity
	})
	return len(odd) == 0 || len(odd) == 1 && s.complexityOf(odd[0]) < twoDigitComplexity
}

// limits returns the values of a parameter beyond which the boundary hardly changes, or is of no use.
// Those of C depend on the other parameters.
func (s setting) limits(p Parameter) interval {
	f := s.family
	switch p {
	case Gamma:
		return f.gammaLimits()
	case Coef0:
		return interval{0.05, 200}
	case Epsilon:
		return interval{min(0.005*f.target, p.usual()), max(2*f.target, p.usual())}
	case Nu:
		return interval{0.005, 0.95}
	case C:
		unit := f.target / s.kernelSize()
		return interval{5e-4 * unit, 2e6 * unit}
	}
	panic("match: unknown parameter")
}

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

// kernelSize returns about how much the kernel's values vary. C matters only through its product with that.
func (s setting) kernelSize() float64 {
	f, spec := s.family, s.spec()
	k := spec.Kernel
	k.Gamma = f.gammaOf(spec)
	switch {
	case k.IsLinear():
		return f.variance
	case k.Type == kernel.Polynomial:
		return math.Pow(k.Gamma*f.square+math.Abs(k.Coef0), float64(k.Degree-1)) * k.Gamma * f.variance
	default:
		return min(k.Gamma*f.variance, 1)
	}
}

// defaults returns the values that tools start from, which are tried whatever the limits.
func (f *family) defaults(p Parameter) []float64 {
	if p == Gamma {
		return []float64{f.gammaScale, f.gammaAuto, p.usual()}
	}
	return []float64{p.usual()}
}

// An offer gives the values of a parameter to try, once those before it are set.
type offer func(setting, Parameter) []float64

// surveyed returns the values of a parameter on the family's grid, which is the finer the fewer are free.
func (s setting) surveyed(p Parameter) []float64 {
	f, limits := s.family, s.limits(p)
	var values []float64
	switch {
	case p == Epsilon && len(f.free) > 2 && !limits.around(0.15*f.target, 4).contains(p.usual()):
		values = decades.in(limits.around(0.15*f.target, 3.2))
	case p == Epsilon && len(f.free) > 2: // the default alone, as ε moves the curve far less than the others do
	case p == Epsilon:
		values = halfDecades.in(limits)
	case len(f.free) == 1:
		values = fineValues.in(limits)
	case p == Nu:
		values = append(roundValues.in(limits), 0.4, 0.7)
	case p == Gamma && f.base.Kernel.Type == kernel.RBF:
		values = series{1, 2, 5}.in(limits)
	case p == C:
		limits.high /= 20 // the slowest to solve, and left to the descents
		values = ascending(decades.in(limits), halfDecades.in(limits.around(10, 40)))
	default:
		values = halfDecades.in(limits)
	}
	return ascending(values, f.defaults(p))
}

// refined returns a finer grid than surveyed, for the narrow minima that a small branch or island makes.
func (s setting) refined(p Parameter) []float64 {
	limits := s.limits(p)
	switch p {
	case Gamma:
		return ascending(roundValues.in(limits), s.family.defaults(p))
	case C:
		return roundValues.in(limits.around(10, 100))
	default:
		return s.surveyed(p)
	}
}

// nearby returns the round values of a parameter near that of s, and s's own to one and two digits.
func (s setting) nearby(p Parameter) []float64 {
	value, limits := s.values[p], s.limits(p)
	reach := limits.around(value, [parameters]float64{Gamma: 2.6, Coef0: 2.6, Epsilon: 1.7, Nu: 1.7, C: 6}[p])
	defaults := slices.DeleteFunc(s.family.defaults(p), func(v float64) bool { return !reach.contains(v) })
	own := append(oneDigit.in(limits.around(value, 1.2)), rounded(value, 2))
	return ascending(roundValues.in(reach), defaults, own)
}

// grid returns every combination of the values that are offered for the free parameters, starting from s.
// Each list holds settings that differ only in C, which ascends.
func (s setting) grid(offer offer) [][]setting {
	paths := [][]setting{{s}}
	for _, p := range s.family.free {
		var longer [][]setting
		for _, path := range paths {
			var along []setting
			for _, value := range offer(path[0], p) {
				along = append(along, path[0].with(p, value))
			}
			if p == C {
				longer = append(longer, along)
			} else {
				longer = slices.AppendSeq(longer, slices.Chunk(along, 1))
			}
		}
		paths = longer
	}
	return paths
}
