// Package dual solves the dual of every formulation at any size, in signed variables such as β = α∘y:
//
//	minimise ½ βᵀ(K + diag ridge)β − targetᵀβ   subject to   lower ≤ β ≤ upper,  a fixed Σβ in each group
//
// It hands package gp one working set of variables after another, and updates the gradient from the
// columns that changed. A small problem is one working set.
package dual

import (
	"context"
	"math"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/gram"
)

const epsilon = 0x1p-52

// Settings say when to stop.
type Settings struct {
	// Tolerance is the largest violation, as a share of Unit.
	Tolerance float64
	// Unit returns the difference of gradients that Tolerance is a share of. If it is nil, that is 1.
	Unit func(Levels) float64
	// Margin is the size of the gradients that matter. When rounding is as large, no digit is left to improve.
	Margin float64
	// MaxIterations limits the working sets, and MaxSteps, if it is not 0, the steps within each.
	MaxIterations, MaxSteps int
	// Progress, if not nil, is called before each working set and, if EveryStep is set, after each step within one.
	Progress  func(Progress)
	EveryStep bool
}

// Goal returns the violation at which to stop, at these levels.
func (set *Settings) Goal(levels Levels) float64 {
	if set.Unit == nil {
		return set.Tolerance
	}
	return set.Tolerance * set.Unit(levels)
}

// Progress describes a search that is under way.
type Progress struct {
	Iterations int // working sets
	Steps      int // within them
	Violation  float64
	Objective  float64
}

// Result describes the point that Solve left in Beta.
type Result struct {
	Progress
	Status gp.Status
	Floor  float64   // the rounding error of the gradient, estimated
	Ray    []float64 // when the status is gp.Unbounded
}

// State is a problem and a feasible point of it. Between calls of Solve the caller may change
// Beta and all of the problem but its Rows and Split.
type State struct {
	Problem
	Beta              []float64
	Product, Gradient []float64 // Kβ and the objective's gradient, recomputed from Beta when Solve returns

	kernel    kernelView
	diagonal  []float64 // of K
	sizes     []float64 // √|Qᵥᵥ|, where Q is K and the ridge
	largest   float64   // √max|Qᵢⱼ|
	squares   float64   // Σ βᵥ² Qᵥᵥ
	objective float64

	every  []int
	all    []int // every variable, less the twins while they are merged
	twins  twins
	rough  roughSearch
	active []int // the variables that have not been shrunk away; only their gradient is current
	shrunk []int
	proof  checkpoint
	warm   bool // Scale has left a Product for the next Solve to start from
	picker picker

	dense   gp.Solver
	sub     gp.Problem
	outside []int
	changed []int
	changes []float64
	update  []float64
}

// New returns the state β = 0 of p, whose slices it shares.
func New(matrix *gram.Matrix, p Problem) *State {
	s := &State{Problem: p, kernel: newKernelView(matrix, p.Rows), every: matrix.All()}
	if len(p.Rows) != len(s.every) {
		s.every = indices.Sequence(len(p.Rows))
	}
	s.all = s.every
	for _, v := range []*[]float64{&s.Beta, &s.Product, &s.Gradient, &s.sizes, &s.update} {
		*v = make([]float64, len(p.Rows))
	}
	s.diagonal = s.kernel.diagonal()
	return s
}

// Solve minimises from Beta. Its only error is the context's.
func (s *State) Solve(ctx context.Context, set Settings) (Result, error) {
	var result Result
	s.picker.reset(len(s.Beta), set.Margin)
	s.measure()
	s.chooseRough(set)
	s.fold()
	defer s.unfold()
	// The search may end only when the whole gradient is fresh: just recomputed.
	fresh := s.begin(ctx)
	lastFresh, setbacks := math.Inf(1), 0
	for ctx.Err() == nil {
		spread := s.spread()
		result.Violation = spread.violation()
		result.Objective = s.objective
		result.Floor = s.floor(spread)
		goal := set.Goal(spread.levels())
		limited := result.Iterations >= set.MaxIterations
		if !limited && s.drifted(spread, goal, set) {
			s.correct(ctx, result.Violation)
			continue
		}
		doubt := 2 * s.rough.drift()
		done := limited || !(result.Violation > max(goal-doubt, result.Floor) && result.Floor < set.Margin)
		nearFloor := result.Violation < floorRange*result.Floor
		if fresh {
			if nearFloor && result.Violation > lastFresh/2 {
				setbacks++
			}
			lastFresh = result.Violation
			if done || setbacks > maxSetbacks {
				result.Status = status(result.Violation <= goal, limited)
				return result, nil
			}
		} else if done || s.picker.stalled() && nearFloor {
			s.snap(goal)
			if rough := s.kernel.rough; rough != nil && rough.Dear() && !limited {
				s.refreshNearMargin(ctx, goal)
			} else {
				s.refresh(ctx)
			}
			fresh = true
			continue
		}
		if set.Progress != nil {
			set.Progress(result.Progress)
		}
		s.shrink(spread)
		if s.drifted(spread, goal, set) {
			continue
		}
		result.Iterations++
		solved := s.step(ctx, spread, set, result.Progress)
		result.Steps += solved.Steps + solved.PairSteps
		if solved.Status == gp.Unbounded {
			result.Status, result.Ray = gp.Unbounded, solved.Ray
			break
		}
		fresh = false
	}
	return result, ctx.Err()
}

// Examine computes Product and Gradient for Beta as it is, which need not be feasible, and describes that point.
func (s *State) Examine(ctx context.Context) (Result, error) {
	s.warm = false
	s.measure()
	s.leaveRough()
	s.begin(ctx)
	spread := s.spread()
	progress := Progress{Violation: spread.violation(), Objective: s.objective}
	return Result{Progress: progress, Floor: s.floor(spread)}, ctx.Err()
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
