// Package gp minimises a dense quadratic over a box, with or without fixed sums:
//
//	minimise ½ xᵀQx + fᵀx   subject to   lower ≤ x ≤ upper  [and Σx unchanged, in one group or in each of two]
//
// It alternates two phases, after Moré and Toraldo. Gradient projection finds which variables
// sit at a bound; face minimisation then solves for the others exactly. Q may be singular or
// indefinite: a direction without positive curvature is followed to the next bound, and if there
// is none it proves the problem unbounded.
package gp

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// epsilon is the spacing of float64 at 1.
const epsilon = 0x1p-52

// Problem is a quadratic programme and a point in it. Solve changes X and Gradient, and nothing else.
type Problem struct {
	Q            []float64 // n×n, symmetric, row-major
	X            []float64 // a feasible start; then the solution, exactly on its bounds where they are active
	Gradient     []float64 // Q·X + f
	Lower, Upper []float64 // may be infinite
	Balanced     bool      // keep ΣX as it is
	Split        int       // if Balanced and not 0: keep the sums of X[:Split] and X[Split:] each as it is
}

// Settings say when to stop.
type Settings struct {
	Tolerance float64 // on Violation
	MaxSteps  int     // 0 means a limit that grows with n
	Polish    bool    // end with face minimisation even if the tolerance is met sooner
	Budget    int     // if not 0, limits the steps of all kinds together, pair steps included
	// Observe, if not nil, is called after each step, with their number so far. X and Gradient are then current.
	Observe func(steps int, violation float64)
}

// Status says why Solve stopped.
type Status int

// The reasons to stop.
const (
	Converged Status = iota
	Floor            // the violation is down to the gradient's rounding error, but above the tolerance
	Unbounded
	StepLimit
)

// Result describes the point that Solve left in X.
type Result struct {
	Status    Status
	Steps     int // gradient projections and face steps
	PairSteps int
	Violation float64
	Ray       []float64 // when Unbounded: a feasible descent direction without positive curvature
}

// Solver holds working memory, which later calls reuse. The zero value is ready.
type Solver struct {
	Problem
	set             Settings
	groups          []Group
	n, steps, pairs int
	diagonal        []float64
	size            []float64 // √|Qᵢᵢ|, which bounds row i when Q is semidefinite

	pair          pairs[float64]
	trial, change []float64 // a trial point, and the gradient's change along a direction
	basis         basis
}

// Solve minimises p. Its only error is the context's.
func (s *Solver) Solve(ctx context.Context, p Problem, set Settings) (Result, error) {
	s.reset(p)
	s.set = set
	if set.MaxSteps == 0 {
		s.set.MaxSteps = 1000 + 200*s.n
	}
	mayStop := !set.Polish
	for ctx.Err() == nil {
		if s.Balanced {
			s.pairSteps(ctx, s.reachable(set.Tolerance))
		}
		violation, goal := s.violation(), s.reachable(set.Tolerance)
		result := Result{Steps: s.steps, PairSteps: s.pairs, Violation: violation}
		switch {
		case mayStop && violation <= set.Tolerance:
			return result, nil
		case mayStop && violation <= goal || math.IsNaN(violation):
			result.Status = Floor
			return result, nil
		case s.steps >= s.set.MaxSteps || s.spent():
			result.Status = StepLimit
			return result, nil
		}
		if violation > goal {
			s.projectionSteps(ctx)
		}
		if ray := s.faceSteps(ctx); ray != nil {
			return Result{
				Status: Unbounded, Steps: s.steps, PairSteps: s.pairs, Violation: s.violation(), Ray: ray,
			}, nil
		}
		mayStop = true
	}
	return Result{}, ctx.Err()
}

func (s *Solver) spent() bool { return s.set.Budget > 0 && s.steps+s.pairs >= s.set.Budget }

func (s *Solver) observe() {
	if s.set.Observe != nil {
		s.set.Observe(s.steps+s.pairs, s.violation())
	}
}

func (s *Solver) reset(p Problem) {
	s.Problem = p
	s.n = len(p.X)
	s.steps = 0
	s.pairs = 0
	s.groups = Groups(s.n, p.Split)
	for _, v := range []*[]float64{&s.diagonal, &s.size, &s.trial, &s.change} {
		*v = resize(*v, s.n)
	}
	for i := range s.n {
		s.diagonal[i] = s.Q[i*s.n+i]
		s.size[i] = math.Sqrt(math.Abs(s.diagonal[i]))
	}
}

func resize[T any](v []T, n int) []T { return slices.Grow(v[:0], n)[:n] }

func (p *Problem) row(i int) []float64 { return p.Q[i*len(p.X):][:len(p.X)] }

func (p *Problem) free(i int) bool { return p.Lower[i] < p.X[i] && p.X[i] < p.Upper[i] }

// canDescend reports whether variable i is free to move against a slope.
func (p *Problem) canDescend(i int, slope float64) bool {
	return slope < 0 && p.X[i] < p.Upper[i] || slope > 0 && p.X[i] > p.Lower[i]
}

// violation is zero at a stationary point. With a fixed sum it is LIBSVM's measure,
// and without one the largest element of the projected gradient.
func (p *Problem) violation() (worst float64) {
	for _, group := range Groups(len(p.X), p.Split) {
		least, most := p.Extremes(group)
		if p.Balanced {
			worst = max(worst, most-least)
		} else {
			worst = max(worst, most, -least)
		}
	}
	return worst
}

// reachable raises a tolerance to the change in the gradient that rounding X would cause.
func (s *Solver) reachable(tolerance float64) float64 {
	var largest, sum float64
	for i, size := range s.size {
		largest = max(largest, size)
		sum += size * s.X[i] * size * s.X[i]
	}
	return max(tolerance, epsilon*largest*math.Sqrt(sum))
}

// moveTo sets variable i, within its bounds. A value within rounding of a bound lands on it.
func (p *Problem) moveTo(i int, x float64) {
	slack := 4 * epsilon * math.Abs(x-p.X[i])
	switch {
	case x >= p.Upper[i]-slack:
		x = p.Upper[i]
	case x <= p.Lower[i]+slack:
		x = p.Lower[i]
	}
	p.X[i] = x
}

// addRow adds a times row i of Q to the gradient's change.
func (s *Solver) addRow(a float64, i int) { simd.Axpy(a, s.row(i), s.change) }
