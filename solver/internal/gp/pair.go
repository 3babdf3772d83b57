package gp

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// pairSteps opens the projection phase with its cheapest kind of step: the gradient projected on
// two variables, one rising and one falling, with an exact line search. Such a step reads two rows
// of Q where a full one reads them all. The steps stop when they have cost about as much as face
// minimisation would, so a badly conditioned problem loses little by trying them.
func (s *Solver) pairSteps(ctx context.Context, tolerance float64) {
	if s.n < 2 || s.n > simd.MaxPairLength {
		return
	}
	free := 0
	for i := range s.n {
		free += s.markBounds(i)
	}
	g, flat := s.Gradient, max(1e-12*slices.Max(s.diagonal), 1e-100)
	i, most := simd.PairUpdate(0, g, s.diagonal, s.diagonal, s.noRise, s.noFall)
	for step := 0; step < s.pairBudget(free) && most-g[i]-s.noRise[i] > tolerance; step++ {
		if step%1024 == 0 && ctx.Err() != nil {
			return
		}
		j := simd.BestPartner(i, flat, g, s.row(i), s.diagonal, s.noFall)
		t := min(s.Upper[i]-s.X[i], s.X[j]-s.Lower[j])
		curvature := s.diagonal[i] + s.diagonal[j] - 2*s.row(i)[j]
		if curvature > 8*epsilon*math.Abs(s.diagonal[i]+s.diagonal[j]) {
			t = min(t, (g[j]-g[i])/curvature)
		}
		if !(t > 0 && t < hugeStep && g[j] > g[i]) {
			return
		}
		free -= s.markBounds(i) + s.markBounds(j)
		s.moveTo(i, s.X[i]+t)
		s.moveTo(j, s.X[j]-t)
		free += s.markBounds(i) + s.markBounds(j)
		i, most = simd.PairUpdate(t, g, s.row(i), s.row(j), s.noRise, s.noFall)
	}
}

// hugeStep leaves a problem that may be unbounded to the face phase, before anything overflows.
const hugeStep = 1e60

// pairBudget is the number of pair steps that cost as much as minimising over a face of so many free variables.
func (s *Solver) pairBudget(free int) int { return 4*s.n + free*free/16 }

// markBounds records which ways variable i is blocked, and returns 1 if it is free.
func (s *Solver) markBounds(i int) int {
	s.noRise[i], s.noFall[i] = 0, 0
	free := 1
	if s.X[i] >= s.Upper[i] {
		s.noRise[i], free = simd.Blocked, 0
	}
	if s.X[i] <= s.Lower[i] {
		s.noFall[i], free = simd.Blocked, 0
	}
	return free
}
