// Package dual solves the SVM dual at any size, in the signed variables β = α∘y:
//
//	minimise ½ βᵀKβ − targetᵀβ   subject to   Σβ unchanged,  lower ≤ β ≤ upper
//
// It hands package gp one working set of rows after another, and updates the gradient from the
// columns that changed. A small problem is one working set.
package dual

import (
	"context"
	"math"

	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/gram"
	"github.com/svmlab/svmlab/solver/internal/memory"
)

const (
	epsilon = 0x1p-52
	// Tolerances up to this ask for an exact answer: the last working set ends with face minimisation.
	exactTolerance = 1e-6
	// A working set is solved until its violation is this share of the whole problem's.
	innerShare = 0.1
)

// Settings say when to stop.
type Settings struct {
	Tolerance     float64
	MaxIterations int
	Progress      func(iterations int, violation float64) // may be nil
}

// Result describes the point that Solve left in Beta.
type Result struct {
	Status     gp.Status
	Iterations int // working sets
	Violation  float64
	Floor      float64   // the rounding error of the gradient, estimated
	Ray        []float64 // when the status is gp.Unbounded
}

// State is a problem and a feasible point of it. The caller may change Beta and the bounds between calls of Solve.
type State struct {
	Beta, Lower, Upper []float64
	Gradient           []float64 // Kβ − target, recomputed from Beta when Solve returns

	matrix  *gram.Matrix
	target  []float64
	sizes   []float64 // √|Kᵢᵢ|
	largest float64   // √max|Kᵢⱼ|
	mass    float64   // Σ βᵢ² Kᵢᵢ

	active []int // the rows that have not been shrunk away; only their gradient is current
	shrunk []int
	proof  checkpoint
	warm   bool // Scale has left a gradient for the next Solve to start from
	picker picker

	dense   gp.Solver
	sub     gp.Problem
	changed []int
	changes []float64
	product []float64
}

// New returns the state β = 0, with all bounds 0.
func New(matrix *gram.Matrix, target []float64) *State {
	n := len(target)
	s := &State{matrix: matrix, target: target, sizes: matrix.Diagonal(), largest: math.Sqrt(matrix.Largest())}
	for _, v := range []*[]float64{&s.Beta, &s.Lower, &s.Upper, &s.Gradient, &s.product} {
		*v = make([]float64, n)
	}
	for i, k := range s.sizes {
		s.sizes[i] = math.Sqrt(math.Abs(k))
	}
	return s
}

// Solve minimises from Beta. Its only error is the context's.
func (s *State) Solve(ctx context.Context, set Settings) (Result, error) {
	var result Result
	s.picker.reset(len(s.Beta))
	// fresh: the whole gradient has just been recomputed. Only then may the search end.
	fresh, refreshed, rounding := !s.warm, math.Inf(1), 0
	if s.warm = false; fresh {
		s.proof.valid = false
		s.refresh(ctx)
	}
	for ctx.Err() == nil {
		spread := s.spread()
		result.Violation, result.Floor = spread.violation(), s.floor()
		goal := max(set.Tolerance, result.Floor)
		limited := result.Iterations >= set.MaxIterations
		// A floor of 1 is as large as the margin itself: no digit is left to improve.
		done := limited || !(result.Violation > goal && result.Floor < 1)
		if fresh {
			if result.Violation > refreshed/2 && result.Violation < floorRange*result.Floor {
				rounding++
			}
			if refreshed = result.Violation; done || rounding > 2 {
				result.Status = status(result.Violation <= set.Tolerance, limited)
				return result, nil
			}
		} else if done || s.picker.stalled() && result.Violation < floorRange*result.Floor {
			s.snap(set.Tolerance)
			s.refresh(ctx)
			fresh = true
			continue
		}
		if set.Progress != nil {
			set.Progress(result.Iterations, result.Violation)
		}
		s.shrink(spread)
		result.Iterations++
		if result.Ray = s.step(ctx, spread, set.Tolerance); result.Ray != nil {
			result.Status = gp.Unbounded
			break
		}
		fresh = false
	}
	return result, ctx.Err()
}

func status(converged, limited bool) gp.Status {
	switch {
	case converged:
		return gp.Converged
	case limited:
		return gp.StepLimit
	}
	return gp.Floor
}

// step solves one working set and brings the active rows' gradient up to date. It returns a ray if there is no minimum.
func (s *State) step(ctx context.Context, spread spread, tolerance float64) (ray []float64) {
	set := s.picker.pick(s, spread)
	n, p := len(set), &s.sub
	p.Q, p.Balanced = memory.Resize(p.Q, n*n), true
	s.matrix.Block(ctx, p.Q, set)
	p.X, p.Gradient = gather(p.X, s.Beta, set), gather(p.Gradient, s.Gradient, set)
	p.Lower, p.Upper = gather(p.Lower, s.Lower, set), gather(p.Upper, s.Upper, set)

	// While rows outside the set still pull, solving it tightly is wasted.
	settings := gp.Settings{Tolerance: max(0.5*tolerance, innerShare*spread.violation()), MaxSteps: 1000 + 20*n}
	if n == len(s.active) {
		settings.Tolerance, settings.Polish = 0.5*tolerance, tolerance <= exactTolerance
	}
	result, err := s.dense.Solve(ctx, *p, settings)
	if err != nil {
		return nil
	}
	s.changed, s.changes = s.changed[:0], s.changes[:0]
	for k, i := range set {
		if change := p.X[k] - s.Beta[i]; change != 0 {
			s.mass -= s.massOf(i)
			s.changed, s.changes, s.Beta[i] = append(s.changed, i), append(s.changes, change), p.X[k]
			s.mass += s.massOf(i)
		}
	}
	if result.Status == gp.Unbounded {
		ray = make([]float64, len(s.Beta))
		for k, i := range set {
			ray[i] = result.Ray[k]
		}
		return ray
	}
	if n == len(s.active) {
		for k, i := range set {
			s.Gradient[i] = p.Gradient[k]
		}
		return nil
	}
	s.matrix.Multiply(ctx, s.product, s.active, s.changed, s.changes)
	for k, i := range s.active {
		s.Gradient[i] += s.product[k]
	}
	return nil
}

func gather(dst, from []float64, index []int) []float64 {
	dst = dst[:0]
	for _, i := range index {
		dst = append(dst, from[i])
	}
	return dst
}
