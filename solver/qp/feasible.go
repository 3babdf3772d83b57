package qp

import (
	"context"

	"github.com/svmlab/svmlab/solver/qp/internal/dd"
)

// findFeasible is the simplex method's first phase: it minimises the sum of the violations.
func (s *activeSet) findFeasible(ctx context.Context) outcome {
	for s.mayStep(ctx) {
		cost := make([]dd.Number, len(s.value))
		for _, k := range s.basic {
			cost[k] = dd.Of(s.side(k))
		}
		if length(cost) == 0 {
			return reached
		}
		reduced := s.reducedCosts(cost)
		y := dd.Floats(s.multipliers(reduced))
		for i := range y {
			y[i] += cost[len(s.f)+i].Float()
		}
		moved := s.reduceViolation(cost, reduced, y)
		if moved {
			continue
		}
		if s.refutes(y) {
			return refuted
		}
		return s.relax(reduced, y)
	}
	return undecided
}

// reduceViolation follows the steepest edge whose slope is more than rounding error, if there is one.
func (s *activeSet) reduceViolation(cost, reduced []dd.Number, y []float64) (moved bool) {
	scores := s.steepness(reduced)
	for {
		column := takeBest(scores)
		if column < 0 {
			return false
		}
		d := s.edge(column, reduced[column].Float())
		descent := -dd.Dot(cost, d).Float()
		if size := length(d); descent <= negligible*size && descent <= dd.Residue*size+s.slopeError(d, y) {
			continue
		}
		b := s.ratioTest(d)
		if b.variable < 0 {
			continue
		}
		s.moveTo(d, b)
		if s.isBasic[b.variable] {
			s.pivot(s.position[b.variable], column)
		}
		return true
	}
}

// refutes reports whether a combination of the rows proves that no point is within the tolerance.
func (s *activeSet) refutes(y []float64) bool { return s.refutedBy(y, s.tolerance, negligible) }

// relax widens the bounds that cannot be met, if all are missed by less than the tolerance.
// Rounding alone does this to a degenerate vertex or a redundant row.
func (s *activeSet) relax(reduced []dd.Number, y []float64) outcome {
	for _, k := range s.basic {
		if s.side(k) == 0 {
			continue
		}
		bound := &s.ceiling[k]
		if s.side(k) < 0 {
			bound = &s.floor[k]
		}
		s.relaxation = max(s.relaxation, s.value[k].Sub(*bound).Size())
		if s.floor[k] == s.ceiling[k] {
			s.floor[k], s.ceiling[k] = s.value[k], s.value[k]
		}
		*bound = s.value[k]
	}
	size, tolerance := length(s.value), max(s.tolerance, negligible)
	if s.relaxation > tolerance*size+epsilon {
		return unreachable
	}
	// With nearly dependent rows, a slight miss of one constraint stands for a wide miss of another.
	for c, cost := range reduced {
		if cost.IsZero() || s.relaxation/cost.Size() <= 100*(tolerance*size+epsilon) {
			continue
		}
		if d := s.edge(c, 0); cost.Size() > 64*(epsilon*length(d)+s.slopeError(d, y)) {
			return unreachable
		}
	}
	return reached
}
