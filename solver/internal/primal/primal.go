// Package primal brings a large linear SVM close to its optimum in time linear in the data.
//
// It takes implicit projected-gradient steps, β⁺ = P(β − σ∇f(β⁺)), which are stable at any step
// length σ. The gradient at β⁺ is w·xᵢ − yᵢ, so
//
//	β⁺ᵢ = clip(βᵢ + σ(yᵢ − w·xᵢ − b)),   w = Σ β⁺ᵢxᵢ,   Σ β⁺ᵢ = 0:
//
// a piecewise linear equation in w and b alone, which Newton's method solves. Only the band of
// rows that are not clipped enters its Hessian. Package dual then finishes and proves the answer.
package primal

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
)

var (
	Growth, FirstStep, NewtonShare = 5.0, 1.0, 1e-2
	Trace                          func(stage, newton, band int, sigma, violation float64)
)

const (
	maxSteps  = 30
	maxNewton = 60
)

// Problem is a linear SVM dual in the signed variables β, with finite bounds.
type Problem struct {
	X               *table.Table
	Y, Lower, Upper []float64
	Threads         int
	Tolerance       float64
	Progress        func(violation float64) // called after each Newton step
}

type state struct {
	Problem
	sigma    float64
	beta     []float64 // clip(unclipped)
	free     []float64 // β⁺ before clipping
	margin   []float64 // w·x + b
	slope    []float64 // its rate of change along the Newton direction
	u, sum   []float64 // (w, b), and (Σβx, Σβ)
	residual []float64
	band     []int
	hessian  hessian
}

// Approach improves the feasible point beta in place. It stops early if ctx ends.
func Approach(ctx context.Context, p Problem, beta []float64) {
	n, d := p.X.Rows, p.X.Cols+1
	s := &state{Problem: p, beta: beta, hessian: newHessian(p.X)}
	s.free, s.margin, s.slope = make([]float64, n), make([]float64, n), make([]float64, n)
	s.u, s.sum, s.residual = make([]float64, d), make([]float64, d), make([]float64, d)
	for i, b := range beta {
		s.add(s.sum, b, i)
	}
	c := max(slices.Max(p.Upper), -slices.Min(p.Lower))
	s.sigma = FirstStep * min(c, 100*float64(n)/floats.Sum(p.X.SquaredNorms()))
	violation := 2.0
	for step := 0; step < maxSteps && violation > p.Tolerance/2 && ctx.Err() == nil; step++ {
		start := slices.Clone(beta)
		newton := s.implicitStep(ctx, violation, c)
		// β moved by σ times the projected gradient.
		violation = 2 * floats.Distance(beta, start, math.Inf(1)) / s.sigma
		if Trace != nil {
			Trace(step, newton, len(s.band), s.sigma, violation)
		}
		s.sigma *= Growth
	}
	s.balance()
}

// implicitStep solves for β⁺ by Newton's method.
func (s *state) implicitStep(ctx context.Context, violation, c float64) int {
	for i, b := range s.beta {
		s.free[i] = b + s.sigma*(s.Y[i]-s.margin[i])
	}
	s.clip()
	for k := range maxNewton {
		floats.SubTo(s.residual, s.sum, s.u)
		s.residual[s.X.Cols] = s.sum[s.X.Cols]
		direction := s.hessian.solve(ctx, s.band, s.sigma, s.residual)
		if direction == nil || ctx.Err() != nil {
			return k
		}
		w, b := direction[:s.X.Cols], direction[s.X.Cols]
		parallel.For(ctx, s.Threads, s.X.Rows, 16*s.X.Width(), func(_, from, to int) {
			for i := from; i < to; i++ {
				s.slope[i] = s.X.Dot(i, w) + b
			}
		})
		t := s.lineSearch(simd.Dot(w, w), simd.Dot(direction, s.residual))
		simd.Axpy(t, direction, s.u)
		simd.Axpy(t, s.slope, s.margin)
		simd.Axpy(-t*s.sigma, s.slope, s.free)
		crossed := s.clip()
		s.Progress(violation)
		if crossed == 0 && s.hessian.exact() || floats.Norm(s.slope, math.Inf(1)) < NewtonShare*min(violation, c/s.sigma) {
			return k + 1
		}
	}
	return maxNewton
}

// clip brings β, its sums and the band up to date, and returns how many rows entered or left the band.
func (s *state) clip() (crossed int) {
	s.band = s.band[:0]
	for i, v := range s.free {
		old, lower, upper := s.beta[i], s.Lower[i], s.Upper[i]
		switch {
		case v <= lower:
			v = lower
		case v >= upper:
			v = upper
		default:
			s.band = append(s.band, i)
		}
		if v != old {
			s.add(s.sum, v-old, i)
			if s.beta[i] = v; v == lower || v == upper || old == lower || old == upper {
				crossed++
			}
		}
	}
	return crossed
}

// add adds a·(xᵢ, 1) to v.
func (s *state) add(v []float64, a float64, i int) {
	s.X.AddRow(v, a, i)
	v[s.X.Cols] += a
}

// balance makes Σβ = 0 exact by projection, of the band alone if that has room.
func (s *state) balance() {
	x, lower, upper := make([]float64, len(s.band)), make([]float64, len(s.band)), make([]float64, len(s.band))
	for k, i := range s.band {
		x[k], lower[k], upper[k] = s.beta[i], s.Lower[i], s.Upper[i]
	}
	if !gp.Project(x, lower, upper, floats.Sum(x)-floats.SumCompensated(s.beta)) {
		gp.Project(s.beta, s.Lower, s.Upper, 0)
		return
	}
	for k, i := range s.band {
		s.beta[i] = x[k]
	}
}

// lineSearch finds the zero of the derivative along the Newton direction, which is piecewise linear
// and rising. It starts at −descent, and ‖Δw‖² is the part of its slope that no row adds.
func (s *state) lineSearch(wSquared, descent float64) float64 {
	low, high, t := 0.0, math.Inf(1), 1.0
	for range 40 {
		derivative, curvature := t*wSquared-descent, wSquared
		for i, rate := range s.slope {
			v := s.free[i] - t*s.sigma*rate
			switch {
			case v <= s.Lower[i]:
				v = s.Lower[i]
			case v >= s.Upper[i]:
				v = s.Upper[i]
			default:
				curvature += s.sigma * rate * rate
			}
			derivative -= (v - s.beta[i]) * rate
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
