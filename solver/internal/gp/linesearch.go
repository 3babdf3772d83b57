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

func (d *direction) add(i int, value float64) {
	d.index = append(d.index, i)
	d.values = append(d.values, value)
}

// balance lets each anchor keep its group's sum fixed along d.
func (s *Solver) balance(d *direction) {
	var sums [MaxGroups]float64
	var moves [MaxGroups]bool
	for k, i := range d.index {
		g := s.groupOf(i)
		sums[g] += d.values[k]
		moves[g] = true
	}
	for g, anchor := range s.basis.anchors {
		if anchor >= 0 && moves[g] {
			d.add(anchor, -sums[g])
		}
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
	levels := s.levels()
	var slope, size float64
	for k, i := range d.index {
		s.addRow(d.values[k], i)
		slope += d.values[k] * (s.Gradient[i] - levels[s.groupOf(i)])
		size += math.Abs(d.values[k]) * s.size[i]
	}
	for k, i := range d.index {
		curvature += d.values[k] * s.change[i]
	}
	noise := 2 * epsilon * size * size
	t, blocker, bounded := s.ratioTest(d)
	switch {
	case !(slope < 0):
		return max(curvature, noise, math.SmallestNonzeroFloat64), false
	case curvature > noise || newton:
		if best := -slope / max(curvature, noise); best < t {
			t, blocker = best, -1
		}
	case !bounded:
		return curvature, true
	case curvature > -noise && -slope < t*noise:
		// Going further would gain less than rounding could lose.
		t, blocker = -slope/noise, -1
	}
	s.advance(d, t, blocker)
	if newton && !s.Balanced {
		s.projectedSearch(d, noise)
	}
	return max(curvature, noise), false
}

// advance takes the step t along d, which puts the element blocker, unless that is −1, on its bound.
func (s *Solver) advance(d direction, t float64, blocker int) {
	for k, i := range d.index {
		x := s.X[i] + t*d.values[k]
		if k == blocker {
			x = s.boundAhead(i, d.values[k])
		}
		s.moveTo(i, x)
	}
	simd.Axpy(t, s.change, s.Gradient)
}

// projectedSearch goes on from a Newton step that met a bound, along the projection of d on the box,
// for as long as the objective falls. Each further bound then costs one row of Q, not a new direction.
func (s *Solver) projectedSearch(d direction, noise float64) {
	for {
		stopped := s.stopAtBounds(d)
		if !stopped {
			return
		}
		var slope, curvature float64
		for k, i := range d.index {
			slope += d.values[k] * s.Gradient[i]
			curvature += d.values[k] * s.change[i]
		}
		if !(slope < 0 && curvature > 32*noise) {
			return
		}
		t, blocker, _ := s.ratioTest(d)
		if best := min(-slope/curvature, 1); best < t {
			t, blocker = best, -1
		}
		s.advance(d, t, blocker)
	}
}

// stopAtBounds zeroes the elements of d that press on a bound, and reports whether there were any.
func (s *Solver) stopAtBounds(d direction) (stopped bool) {
	for k, i := range d.index {
		if v := d.values[k]; v != 0 && s.X[i] == s.boundAhead(i, v) {
			s.addRow(-v, i)
			d.values[k] = 0
			stopped = true
		}
	}
	return stopped
}

// ratioTest returns the longest feasible step along d and the element of d that limits it.
// bounded reports whether any element that is more than rounding error meets a bound.
func (s *Solver) ratioTest(d direction) (t float64, blocker int, bounded bool) {
	t, blocker = math.Inf(1), -1
	noise := rayNoise * floats.Norm(d.values, math.Inf(1))
	for k, i := range d.index {
		v := d.values[k]
		bound := s.boundAhead(i, v)
		if v == 0 || math.IsInf(bound, 0) {
			continue
		}
		bounded = bounded || math.Abs(v) > noise
		if reach := (bound - s.X[i]) / v; reach < t {
			t, blocker = reach, k
		}
	}
	return t, blocker, bounded
}

func (p *Problem) boundAhead(i int, velocity float64) float64 {
	if velocity > 0 {
		return p.Upper[i]
	}
	return p.Lower[i]
}
