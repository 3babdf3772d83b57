package match

import (
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver"
)

// Range is the values of one parameter that fit the picture. Both ends pass the verdict.
// Low is 0, or High is +Inf, if the boundary no longer changes in that direction.
type Range struct {
	Parameter Parameter
	Low, High float64
}

// ranges returns the range of each free parameter around a setting that passes.
func (s *searcher) ranges(best setting) ([]Range, error) {
	type direction struct {
		p  Parameter
		up bool
	}
	var directions []direction
	for _, p := range best.family.free {
		directions = append(directions, direction{p, false}, direction{p, true})
	}
	ends, err := inParallel(s, directions, func(d direction, share solver.Settings) float64 {
		return s.farthest(best, d.p, d.up, share)
	})
	var ranges []Range
	for k, p := range best.family.free {
		ranges = append(ranges, Range{p, ends[2*k], ends[2*k+1]})
	}
	return ranges, err
}

// farthest returns the last round value of a parameter that passes in one direction.
// It triples its stride until one fails, and then bisects.
func (s *searcher) farthest(best setting, p Parameter, up bool, share solver.Settings) float64 {
	value, limits := best.values[p], best.limits(p)
	values := ascending(fineValues.in(interval{value, limits.high}), []float64{value})
	if !up {
		values = ascending(fineValues.in(interval{limits.low, value}), []float64{value})
		slices.Reverse(values)
	}
	good, bad := 0, len(values)
	for stride := 1; bad-good > 1; stride *= 3 {
		next := (good + bad) / 2
		if bad == len(values) {
			next = min(good+stride, bad-1)
		}
		if s.passes(best.with(p, values[next]), share) {
			good = next
		} else {
			bad = next
		}
	}
	switch {
	case p != C || bad < len(values):
		return values[good]
	case !up:
		return 0
	}
	if fit := s.solve(best.with(p, values[good]), share); fit != nil && isHardMargin(fit) {
		return math.Inf(1)
	}
	return values[good]
}
