package qp

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// exact is the relative error at which polishing a solution stops.
	exact = 1e-14
	// acceptable is the largest relative error that counts as optimal when rounding error
	// keeps a tighter tolerance out of reach.
	acceptable = 5e-7
	// patience is how many iterations may pass without halving the error, and
	// patienceNearEnd how many once the error is acceptable.
	patience, patienceNearEnd = 40, 10
)

// search is the state of one solve. The methods propose points and directions of the reduced
// program, and it keeps those that stand up on the original.
type search struct {
	*reduction
	convexity  convexity
	settings   Settings
	algorithm  string
	iterations int

	best       point      // of the reduced program
	conditions conditions // at best
	// The error last fell to half of milestone, or less, in iteration milestoneAt.
	milestone   float64
	milestoneAt int

	ray        []float64 // an endless ray of descent of the original
	infeasible bool
}

func newSearch(r *reduction, c convexity, settings Settings, x0 []float64) *search {
	return &search{
		reduction: r, convexity: c, settings: settings,
		best: r.start(x0), conditions: conditions{primal: math.Inf(1)}, milestone: math.Inf(1),
	}
}

// solved reports whether the best point meets the tolerances.
func (s *search) solved() bool { return s.conditions.shortfall(s.settings) <= 1 }

// nearlySolved reports whether the best point meets the tolerances or has an acceptable error.
func (s *search) nearlySolved() bool {
	relaxed := s.settings
	relaxed.OptimalityTolerance = max(relaxed.OptimalityTolerance, acceptable)
	relaxed.ConstraintTolerance = max(relaxed.ConstraintTolerance, acceptable)
	return s.conditions.shortfall(relaxed) <= 1
}

// stalled reports whether the error has stopped falling.
func (s *search) stalled() bool {
	idle := s.iterations - s.milestoneAt
	return idle >= patience || idle >= patienceNearEnd && s.nearlySolved()
}

// goOn reports whether another iteration is worth taking. Past the tolerances the active set
// has settled and each iteration gains several digits, so it polishes while that lasts.
func (s *search) goOn() bool {
	switch {
	case s.infeasible || s.ray != nil || s.iterations >= s.settings.MaxIterations:
		return false
	case s.solved():
		return s.conditions.worst() > exact && s.milestoneAt == s.iterations
	}
	return !s.stalled()
}

// offer judges a point and keeps it if it is the best so far. It must satisfy the conditions
// in the original's units and also in the scaled ones, where tiny units cannot hide an error.
func (s *search) offer(at point) conditions {
	c := s.measure(at).worse(s.original.measure(s.restore(at)))
	shortfall := c.shortfall(s.settings)
	if shortfall < s.conditions.shortfall(s.settings) {
		s.best, s.conditions = at, c
	}
	if shortfall < s.milestone/2 {
		s.milestone, s.milestoneAt = shortfall, s.iterations
	}
	return c
}

// offerRay keeps a direction from x if it proves that the objective has no lower bound.
func (s *search) offerRay(x, direction []float64) {
	from := s.restoreX(x)
	ray := findCertificate(direction, func(d []float64) bool {
		d = s.restoreX(d)
		return s.original.provesUnbounded(from, d) || s.original.provesNonConvex(d)
	})
	if ray != nil {
		s.ray = s.restoreX(ray)
		floats.Scale(1/largest(s.ray), s.ray)
	}
}

// offerCombination notes if a combination of the rows proves that no point would pass offer.
func (s *search) offerCombination(y []float64) {
	s.infeasible = nil != findCertificate(s.cut(y), func(y []float64) bool {
		combination := s.restoreCombination(y)
		size := min(floats.Norm(y, 1)/s.cost, floats.Norm(combination, 1))
		return s.original.provesInfeasible(combination, s.settings.ConstraintTolerance*size)
	})
}
