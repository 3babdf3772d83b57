package match

import (
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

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

func (s setting) isLinear() bool { return s.family.base.Kernel.IsLinear() }

// in returns the member of a related family that draws about the same.
func (s setting) in(f *family) setting {
	unit, size := f.target/s.family.target, s.kernelSize()
	s.family = f
	c := rounded(s.values[C]*unit*size/s.kernelSize(), 3)
	epsilon := rounded(s.values[Epsilon]*unit, 3)
	return s.with(C, c).with(Epsilon, epsilon)
}
