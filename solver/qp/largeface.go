package qp

import (
	"context"
	"math"

	"github.com/svmlab/svmlab/solver/qp/internal/dd"
)

const (
	// largeFace is the number of free nonbasic variables above which building their face in
	// double-double arithmetic costs more than bounding what it could gain.
	largeFace = 100
	// strong is the least eigenvalue, at a unit diagonal, of a Hessian that allows that bound.
	strong = 1e-9
)

// nearlyStationary applies to large faces. If h ⪰ strong·diag(h) on the variables that no bound
// holds firmly, then by duality residual costs r can gain at most Σ r²/(2·strong·hⱼⱼ).
// It returns those variables if that gain is of no account, and otherwise nil.
func (s *activeSet) nearlyStationary(reduced []dd.Number, y []float64) (free []int) {
	n := len(s.f)
	open := s.descentColumns(reduced)
	if len(open) <= largeFace || !s.convexity.convex || s.convexity.penalty > 0 {
		return nil
	}
	terms, gain := s.gradientTerms(y), 0.0
	for _, c := range open {
		k := s.nonbasic[c]
		if k >= n || !s.isWithin(1e-9, terms, k, reduced[c]) {
			return nil
		}
		gain += reduced[c].Size() * reduced[c].Size() / (2 * strong * math.Abs(s.h.at(k, k)))
	}
	if !(gain <= 1e-12*max(s.objective().Size(), dd.Dot(dd.Vector(s.f), s.x()).Size())) {
		return nil
	}
	for j := range n {
		if len(s.h.rows[j]) == 0 {
			continue // it has no residual, and no part in the curvature
		}
		// A step that gains so much changes the gradient's entry j by √(2·gain·hⱼⱼ) at most.
		cost := reduced[min(s.position[j], n-1)]
		if s.isBasic[j] || s.canDescend(j, cost.Float()) || cost.Size() <= math.Sqrt(2*gain*s.h.at(j, j)) {
			free = append(free, j)
		}
	}
	return free
}

func (s *activeSet) isStronglyConvex(ctx context.Context, variables []int) bool {
	return isDefinite(ctx, s.h, variables, func(j int) float64 { return -strong*s.h.at(j, j) - 0x1p-1000 })
}
