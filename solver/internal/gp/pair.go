package gp

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// hugeStep leaves a problem that may be unbounded to the face phase, before anything overflows.
const hugeStep = 1e60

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
	i, violation := s.pairUpdate(0, s.diagonal, s.diagonal)
	for step := 0; step < s.pairBudget(free) && violation > tolerance && !s.pairsSpent(); step++ {
		if step%1024 == 0 && ctx.Err() != nil {
			return
		}
		j := s.partner(i, flat)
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
		i, violation = s.pairUpdate(t, s.row(i), s.row(j))
		s.pairs++
		s.observe()
	}
}

// pairUpdate adds t·(qi − qj) to the gradient. It returns the violation, and the variable that most
// wants to rise in the group that has it.
func (s *Solver) pairUpdate(t float64, qi, qj []float64) (rising int, violation float64) {
	for _, g := range s.groups {
		at, most := simd.PairUpdate(t, g.Of(s.Gradient), g.Of(qi), g.Of(qj), g.Of(s.noRise), g.Of(s.noFall))
		i := g.From + at
		if v := most - s.Gradient[i] - s.noRise[i]; v > violation {
			rising, violation = i, v
		}
	}
	return rising, violation
}

// partner returns the variable of i's group whose fall, as i rises, gains most.
func (s *Solver) partner(i int, flat float64) int {
	g := s.groups[s.groupOf(i)]
	return g.From + simd.BestPartner(i-g.From, flat, g.Of(s.Gradient), g.Of(s.row(i)), g.Of(s.diagonal), g.Of(s.noFall))
}

// pairBudget is the number of pair steps that cost as much as minimising over a face of so many free variables.
func (s *Solver) pairBudget(free int) int { return 4*s.n + free*free/16 }

// pairsSpent keeps half of the caller's budget for the steps that a badly conditioned problem needs.
func (s *Solver) pairsSpent() bool { return s.spent() || s.set.Budget > 0 && 2*s.pairs >= s.set.Budget }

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
