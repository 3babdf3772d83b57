package gp

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// On a ray, elements below this share of the largest are rounding error and meet no bound.
const rayNoise = 1e-11

// direction is a sparse search direction.
type direction struct {
	index  []int
	values []float64
}

// balance lets the anchor, if there is one, keep the sum fixed.
func (d *direction) balance(anchor int) {
	if anchor >= 0 {
		d.index, d.values = append(d.index, anchor), append(d.values, -floats.Sum(d.values))
	}
}

// ray returns d as a dense vector, without its rounding error.
func (d *direction) ray(n int) []float64 {
	ray, noise := make([]float64, n), rayNoise*floats.Norm(d.values, math.Inf(1))
	for k, i := range d.index {
		if math.Abs(d.values[k]) > noise {
			ray[i] = d.values[k]
		}
	}
	return ray
}

// lineSearch moves to the minimum along d within the bounds, and returns the curvature along d,
// at least its rounding error. It takes that from Q, not from the factor, so that a poor factor
// can slow the descent but not reverse it. A Newton direction is never taken for a ray.
func (s *Solver) lineSearch(d direction, newton bool) (curvature float64, unbounded bool) {
	clear(s.change)
	level := s.level()
	var slope, size float64
	for k, i := range d.index {
		s.addRow(d.values[k], i)
		slope += d.values[k] * (s.Gradient[i] - level)
		size += math.Abs(d.values[k]) * s.size[i]
	}
	for k, i := range d.index {
		curvature += d.values[k] * s.change[i]
	}
	noise := 2 * epsilon * size * size
	t, blocker, solid := s.room(d)
	switch {
	case !(slope < 0):
		return max(curvature, noise, math.SmallestNonzeroFloat64), false
	case curvature > noise || newton:
		if best := -slope / max(curvature, noise); best < t {
			t, blocker = best, -1
		}
	case !solid:
		return curvature, true
	case curvature > -noise && -slope < t*noise:
		// Going further would gain less than rounding could lose.
		t, blocker = -slope/noise, -1
	}
	for k, i := range d.index {
		x := s.X[i] + t*d.values[k]
		if k == blocker {
			x = s.boundAhead(i, d.values[k])
		}
		s.moveTo(i, x)
	}
	simd.Axpy(t, s.change, s.Gradient)
	return max(curvature, noise), false
}

// room returns the longest feasible step along d and the element of d that limits it.
// solid reports whether any element that is more than rounding error meets a bound.
func (s *Solver) room(d direction) (t float64, blocker int, solid bool) {
	t, blocker = math.Inf(1), -1
	noise := rayNoise * floats.Norm(d.values, math.Inf(1))
	for k, i := range d.index {
		v := d.values[k]
		bound := s.boundAhead(i, v)
		if v == 0 || math.IsInf(bound, 0) {
			continue
		}
		solid = solid || math.Abs(v) > noise
		if reach := (bound - s.X[i]) / v; reach < t {
			t, blocker = reach, k
		}
	}
	return t, blocker, solid
}

func (p *Problem) boundAhead(i int, velocity float64) float64 {
	if velocity > 0 {
		return p.Upper[i]
	}
	return p.Lower[i]
}
