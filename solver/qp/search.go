package qp

import "math"

const (
	// exact is the relative error at which polishing a solution stops.
	exact = 1e-14
	// acceptable is the largest relative error that counts as optimal when rounding error
	// keeps a tighter tolerance out of reach.
	acceptable = 5e-7
	// patience is how many iterations may pass without halving the error, and
	// patienceNearEnd how many once the error is acceptable.
	patience, patienceNearEnd = 40, 10
	// handOver is the iteration after which the active-set method takes over in any case.
	handOver = 150
)

// search is the state of one solve. The methods propose points and directions of the reduced
// program, and it keeps the best as a start for the active-set method.
type search struct {
	*reduction
	convexity  convexity
	settings   Settings
	algorithm  string
	iterations int

	best       point      // of the reduced program
	conditions conditions // at best
	// The error last halved in iteration lastHalvedAt, when it fell to lastHalved.
	lastHalved   float64
	lastHalvedAt int

	// These hold to ten digits, which is reason to stop but no proof.
	ray             []float64 // of descent, in the original
	seemsInfeasible bool
}

func newSearch(r *reduction, c convexity, settings Settings, x0 []float64) *search {
	return &search{
		reduction: r, convexity: c, settings: settings,
		best: r.start(x0), conditions: conditions{primal: math.Inf(1)}, lastHalved: math.Inf(1),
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
	idle := s.iterations - s.lastHalvedAt
	return idle >= patience || idle >= patienceNearEnd && s.nearlySolved()
}

// shouldContinue reports whether another iteration is worth taking. Past the tolerances the active set
// has settled and each iteration gains several digits, so it polishes while that lasts.
func (s *search) shouldContinue() bool {
	switch {
	case s.seemsInfeasible || s.ray != nil || s.iterations >= min(s.settings.MaxIterations, handOver):
		return false
	case s.solved():
		return s.conditions.worst() > exact && s.lastHalvedAt == s.iterations
	}
	return !s.stalled()
}

// judge measures a point in the original's units and also in the scaled ones, where tiny units
// cannot hide an error.
func (s *search) judge(at point) conditions {
	return s.measure(at).worse(s.original.measure(s.restore(at)))
}

// offer judges a point and keeps it if it is the best so far.
func (s *search) offer(at point) conditions {
	c := s.judge(at)
	shortfall := c.shortfall(s.settings)
	if shortfall < s.conditions.shortfall(s.settings) {
		s.best, s.conditions = at, c
	}
	if shortfall < s.lastHalved/2 {
		s.lastHalved, s.lastHalvedAt = shortfall, s.iterations
	}
	return c
}

// offerRay notes if the objective seems to have no lower bound along a direction from x.
func (s *search) offerRay(x, direction []float64) {
	if s.ray == nil {
		s.ray = s.rayFrom(x, direction, nearlyCancelled)
	}
}

// offerCombination notes if a combination of the rows seems to rule out every point.
func (s *search) offerCombination(y []float64) {
	s.seemsInfeasible = s.refutedBy(y, s.settings.ConstraintTolerance, nearlyCancelled)
}
