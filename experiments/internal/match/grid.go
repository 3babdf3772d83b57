package match

import (
	"slices"

	"github.com/svmlab/svmlab/solver/kernel"
)

// defaults returns the values that tools start from, which are tried whatever the limits.
func (f *family) defaults(p Parameter) []float64 {
	if p == Gamma {
		return []float64{f.gammaScale, f.gammaAuto, p.usual()}
	}
	return []float64{p.usual()}
}

// A valueSource gives the values of a parameter to try, once those before it are set.
type valueSource func(setting, Parameter) []float64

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
func (s setting) grid(values valueSource) [][]setting {
	paths := [][]setting{{s}}
	for _, p := range s.family.free {
		var longer [][]setting
		for _, path := range paths {
			var along []setting
			for _, value := range values(path[0], p) {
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
