package solver

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
)

// A gap above this share of the objective is worth a second look for a better primal point.
const wideGap = 1e-6

// gap returns the primal objective of r's machine less the dual objective of the state.
// It is a sum of complementarity terms, none negative, so nothing cancels.
func (t *Trainer) gap(r *Result, levels dual.Levels, wSquared float64) (gap float64) {
	s := t.state
	for v, gradient := range s.Gradient {
		gap += t.complementarity(v, gradient-levels[s.GroupOf(v)])
	}
	if t.w != nil && t.solved {
		// Refinement leaves w slightly apart from Σβx, and the gap pays for that.
		apart := floats.Distance(t.w, t.combine(s.Beta), 2)
		gap += apart * apart / 2
	}
	if t.problem.Bias == PenalisedBias {
		// So does b from the sum of the coefficients.
		apart := r.Model.B - floats.Sum(r.Coef)
		gap += apart * apart / 2
	}
	if t.problem.Formulation == CSVC && t.solved && finite(r.C) && !(gap <= wideGap*math.Abs(r.Objective)) {
		gap = min(gap, t.gapWithoutSlack(r, wSquared))
	}
	return gap
}

// complementarity returns the most that the Lagrangian can fall by moving variable v alone, with w and b held.
// excess is its slope there.
func (t *Trainer) complementarity(v int, excess float64) float64 {
	s := t.state
	move := t.bestResponse(v, excess) - s.Beta[v]
	if !finite(move) {
		// With a hard margin any slack would cost infinitely much. This is the cost of stretching w to remove it.
		return math.Abs(s.Beta[v] * excess)
	}
	return max(0, -move*(excess+s.Ridge[v]*move/2))
}

// bestResponse returns the value of variable v at which the Lagrangian is least, given its slope at the present value.
func (t *Trainer) bestResponse(v int, excess float64) float64 {
	s := t.state
	if excess == 0 {
		return s.Beta[v]
	}
	return min(max(s.Beta[v]-excess/s.Ridge[v], s.Lower[v]), s.Upper[v])
}

// gapWithoutSlack returns the gap of the machine stretched until every row has its margin, or +Inf if one is on the
// wrong side. At a very large C that is far cheaper than the slack which rounding leaves.
func (t *Trainer) gapWithoutSlack(r *Result, wSquared float64) float64 {
	least := math.Inf(1)
	for i, g := range r.Decision {
		least = min(least, t.problem.Y[i]*g)
	}
	if !(least > 0) || !t.semidefinite {
		return math.Inf(1)
	}
	if t.problem.Bias == PenalisedBias {
		wSquared += r.Model.B * r.Model.B
	}
	return math.Abs(wSquared/(2*least*least) + r.Objective)
}
