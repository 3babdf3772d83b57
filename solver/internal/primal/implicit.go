package primal

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
)

const (
	maxSteps, maxNewton = 30, 60
	stepGrowth          = 5
	// Newton's method stops when it moves no margin by more than this share of the band's width.
	newtonShare = 1e-2
	// Below this violation the face is all but known, and working sets finish sooner.
	handOver = 1e-4
)

type implicit struct {
	Problem
	sigma     float64
	beta      []float64
	unclipped []float64 // β⁺ before clipping
	margin    []float64 // w·x + b
	slope     []float64 // its rate of change along the Newton direction
	u, sum    []float64 // (w, b), and (Σβx, Σβ)
	band      []int     // the rows that are not clipped
	hessian   *hessian
}

// implicitSteps takes projected-gradient steps β⁺ = P(β − σ∇f(β⁺)), with the gradient at the new point.
// They are stable at any length σ and at any scale of the features. Written out,
//
//	β⁺ᵢ = clip(βᵢ + σ(yᵢ − w·xᵢ − b)),   w = Σ β⁺ᵢxᵢ,   Σ β⁺ᵢ = 0
//
// is a piecewise linear equation in w and b alone, which Newton's method solves.
func implicitSteps(ctx context.Context, p Problem, beta, norms []float64) {
	n := p.X.Rows
	s := &implicit{Problem: p, beta: beta, sum: p.sums(beta), u: make([]float64, p.X.Cols+1), hessian: newHessian(p.X)}
	s.unclipped, s.margin, s.slope = make([]float64, n), make([]float64, n), make([]float64, n)
	c := max(floats.Max(p.Upper), -floats.Min(p.Lower))
	s.sigma = min(c, 100*float64(n)/floats.Sum(norms))
	violation, start := 2.0, slices.Clone(beta)
	for step := 0; step < maxSteps && violation > p.Tolerance/2; step++ {
		if !s.step(ctx, violation, newtonShare*min(violation, c/s.sigma)) {
			copy(beta, start)
			return
		}
		// β moved by σ times the projected gradient.
		violation = 2 * floats.Distance(beta, start, math.Inf(1)) / s.sigma
		s.sigma *= stepGrowth
		copy(start, beta)
		if violation < handOver && len(s.band) < fewFree {
			return
		}
	}
}

// step solves for β⁺. It fails if ctx ends or rounding spoils the Hessian.
func (s *implicit) step(ctx context.Context, violation, tolerance float64) (ok bool) {
	for i, b := range s.beta {
		s.unclipped[i] = b + s.sigma*(s.Y[i]-s.margin[i])
	}
	s.clip()
	bias := s.X.Cols
	for range maxNewton {
		residual := slices.Clone(s.sum)
		floats.Sub(residual[:bias], s.u[:bias])
		direction := s.hessian.solve(ctx, s.band, s.sigma, residual)
		if direction == nil || ctx.Err() != nil {
			return false
		}
		w := direction[:bias]
		parallel.For(ctx, s.Threads, s.X.Rows, 16*s.X.Width(), func(_, from, to int) {
			for i := from; i < to; i++ {
				s.slope[i] = s.X.Dot(i, w) + direction[bias]
			}
		})
		t := s.lineSearch(simd.Dot(w, w), simd.Dot(direction, residual))
		simd.Axpy(t, direction, s.u)
		simd.Axpy(t, s.slope, s.margin)
		simd.Axpy(-t*s.sigma, s.slope, s.unclipped)
		s.Progress(violation)
		if s.clip() == 0 || max(floats.Max(s.slope), -floats.Min(s.slope)) < tolerance {
			break
		}
	}
	return ctx.Err() == nil && !math.IsNaN(s.sum[bias])
}

// clip brings β, its sums and the band up to date, and returns how many rows met or left a bound.
func (s *implicit) clip() (crossed int) {
	s.band = s.band[:0]
	for i, unclipped := range s.unclipped {
		old, lower, upper := s.beta[i], s.Lower[i], s.Upper[i]
		v := min(max(unclipped, lower), upper)
		if v == unclipped {
			s.band = append(s.band, i)
		}
		if v != old {
			s.add(s.sum, v-old, i)
			if s.beta[i] = v; v != unclipped || old == lower || old == upper {
				crossed++
			}
		}
	}
	return crossed
}

// lineSearch finds the zero of the derivative along the Newton direction, which is piecewise linear
// and rising. It starts at −descent, and ‖Δw‖² is the part of its slope that no row adds.
func (s *implicit) lineSearch(wSquared, descent float64) float64 {
	low, high, t := 0.0, math.Inf(1), 1.0
	for range 40 {
		derivative, curvature := t*wSquared-descent, wSquared
		for i, rate := range s.slope {
			unclipped := s.unclipped[i] - t*s.sigma*rate
			v := min(max(unclipped, s.Lower[i]), s.Upper[i])
			if derivative -= (v - s.beta[i]) * rate; v == unclipped {
				curvature += s.sigma * rate * rate
			}
		}
		if !(math.Abs(derivative) > 0.05*descent) {
			break
		}
		if derivative < 0 {
			low = t
		} else {
			high = t
		}
		if t -= derivative / curvature; !(low < t && t < high) {
			t = min((low+high)/2, 4*max(low, 1))
		}
	}
	return t
}
