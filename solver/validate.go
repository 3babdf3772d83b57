package solver

import (
	"cmp"
	"math"
	"runtime"

	"github.com/svmlab/svmlab/internal/matrices"
)

// maxMagnitude bounds kernel values, weights, targets and α, so that the products of a few cannot overflow.
const maxMagnitude = 1e70

// withDefaults spells out the zero values.
func (p Problem) withDefaults() Problem {
	p.Formulation = cmp.Or(p.Formulation, CSVC)
	p.Loss = cmp.Or(p.Loss, Hinge)
	p.Bias = cmp.Or(p.Bias, FreeBias)
	return p
}

// validate checks all but C and Rule, after withDefaults.
func (p Problem) validate() error {
	if matrices.IsNil(p.X) {
		return fieldErrorf("X", "the problem has no data: X is nil")
	}
	for _, check := range []func() error{p.validateKinds, p.validateY, p.validateWeights, p.validateNu} {
		if err := check(); err != nil {
			return err
		}
	}
	if p.Formulation == EpsilonSVR && !(0 <= p.Epsilon && p.Epsilon <= maxMagnitude) {
		return fieldErrorf("Epsilon", "ε is %g: the tube's half-width must lie between 0 and %g",
			p.Epsilon, maxMagnitude)
	}
	if err := p.Kernel.Validate(); err != nil {
		return fieldErrorf("Kernel", "%v", err)
	}
	return nil
}

func (p Problem) validateKinds() error {
	switch f := p.Formulation; {
	case !f.classifies() && !f.regresses() && f != OneClass:
		return fieldErrorf("Formulation", "unknown formulation %q: use %s, %s, %s, %s or %s",
			f, CSVC, NuSVC, EpsilonSVR, NuSVR, OneClass)
	case p.Loss != Hinge && p.Loss != SquaredHinge:
		return fieldErrorf("Loss", "unknown loss %q: use %s or %s", p.Loss, Hinge, SquaredHinge)
	case p.Bias != FreeBias && p.Bias != PenalisedBias && p.Bias != NoBias:
		return fieldErrorf("Bias", "unknown bias %q: use %s, %s or %s", p.Bias, FreeBias, PenalisedBias, NoBias)
	case f.usesNu() && p.Loss != Hinge:
		return fieldErrorf("Loss", "%s cannot have the squared hinge: that removes the bound on α, "+
			"which is what makes ν a share of the rows", f)
	case f == OneClass && p.Bias != FreeBias:
		return fieldErrorf("Bias",
			"%s needs a free bias: it is the threshold that leaves out the share ν of the rows", f)
	case f.usesNu() && p.Bias != FreeBias:
		return fieldErrorf("Bias",
			"%s needs a free bias: ν is shared equally by the two sides only if b costs nothing", f)
	}
	return nil
}

func (p Problem) validateY() error {
	rows, _ := p.X.Dims()
	switch {
	case p.Formulation != OneClass && len(p.Y) != rows:
		return fieldErrorf("Y", "there are %d labels in Y for %d rows in X", len(p.Y), rows)
	case p.Formulation.classifies():
		return validateClasses(p.Y)
	case rows == 0:
		return fieldErrorf("X", "training needs at least one row")
	case p.Formulation.regresses():
		return validateTargets(p.Y)
	}
	return nil
}

func validateClasses(labels []float64) error {
	positive := 0
	for i, y := range labels {
		if y != 1 && y != -1 {
			return fieldErrorf("Y", "label Y[%d] is %g, not +1 or -1", i, y)
		}
		if y == 1 {
			positive++
		}
	}
	if positive == 0 || positive == len(labels) {
		return fieldErrorf("Y", "training needs rows of both classes")
	}
	return nil
}

func validateTargets(targets []float64) error {
	var largest float64
	for i, y := range targets {
		if !(math.Abs(y) <= maxMagnitude) {
			return fieldErrorf("Y", "target Y[%d] is %g: it must lie between %g and %g",
				i, y, -maxMagnitude, maxMagnitude)
		}
		largest = max(largest, math.Abs(y))
	}
	if largest != 0 && !inRange(largest) {
		return fieldErrorf("Y", "no target is larger than %g, which is too small to compute with: change their unit",
			largest)
	}
	return nil
}

func (p Problem) validateWeights() error {
	if rows, _ := p.X.Dims(); p.Weights != nil && len(p.Weights) != rows {
		return fieldErrorf("Weights", "there are %d Weights for %d rows in X", len(p.Weights), rows)
	}
	for i, w := range p.Weights {
		if !inRange(w) {
			return fieldErrorf("Weights", "weight %d is %g: it must lie between %g and %g",
				i, w, 1/maxMagnitude, maxMagnitude)
		}
	}
	return nil
}

func (p Problem) validateNu() error {
	if !p.Formulation.usesNu() {
		return nil
	}
	if !(1/maxMagnitude <= p.Nu && p.Nu <= 1) {
		return fieldErrorf("Nu", "ν is %g: it is a share of the rows, above 0 and at most 1", p.Nu)
	}
	if p.Formulation != NuSVC {
		return nil
	}
	negative, positive := p.classWeights()
	if limit := 2 * min(negative, positive) / (negative + positive); p.Nu > limit*(1+sumRounding) {
		// The figure is rounded down, so that it can be used as it is printed.
		scale := math.Pow10(5 - int(math.Floor(math.Log10(limit))))
		return fieldErrorf("Nu", "ν = %g is infeasible: each class must supply the share ν/2 of the rows, "+
			"and the smaller has %.6g of %.6g, so the largest feasible ν is %.6g",
			p.Nu, min(negative, positive), negative+positive, math.Floor(limit*scale*(1+1e-15))/scale)
	}
	return nil
}

// validateBound checks the arguments of Trainer.Solve, for a formulation that has a C.
func (p Problem) validateBound(c float64, rule Rule) error {
	switch {
	case rule != Fixed && rule != MaxAlpha && rule != MeanAlpha:
		return fieldErrorf("Rule", "unknown rule %d for C", rule)
	case rule != Fixed && p.Formulation != CSVC:
		return fieldErrorf("Rule", "a rule for C starts from the hard margin, which %s has not: give C as a number",
			p.Formulation)
	case rule != Fixed && p.Loss != Hinge:
		return fieldErrorf("Rule",
			"a rule for C chooses a bound on α, which the squared hinge has not: give C as a number")
	case rule != Fixed:
		return nil
	case !(c >= 1/maxMagnitude):
		return fieldErrorf("C", "the bound C is %g: it must be at least %g", c, 1/maxMagnitude)
	case !finite(c) && p.Formulation != CSVC:
		return fieldErrorf("C", "an infinite C asks for the hard margin, which %s has not: give C as a number",
			p.Formulation)
	}
	return nil
}

func (s Settings) withDefaults(rows int) (Settings, error) {
	switch {
	case s.Tolerance < 0 || !finite(s.Tolerance):
		return s, fieldErrorf("Tolerance", "the tolerance is %g: it must be finite and not negative", s.Tolerance)
	case s.MaxIterations < 0:
		return s, fieldErrorf("MaxIterations", "the limit of iterations is %d: it must not be negative",
			s.MaxIterations)
	case s.Threads < 0:
		return s, fieldErrorf("Threads", "the number of threads is %d: it must not be negative", s.Threads)
	case s.CacheBytes < 0:
		return s, fieldErrorf("CacheBytes", "the size of the cache is %d: it must not be negative", s.CacheBytes)
	}
	s.Tolerance = cmp.Or(s.Tolerance, DefaultTolerance)
	s.MaxIterations = cmp.Or(s.MaxIterations, 10_000+rows)
	s.Threads = cmp.Or(s.Threads, runtime.GOMAXPROCS(0))
	s.CacheBytes = cmp.Or(s.CacheBytes, DefaultCacheBytes)
	return s, nil
}

func inRange(v float64) bool { return 1/maxMagnitude <= v && v <= maxMagnitude }

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
