package qp

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// growth is the most by which one iteration lengthens the steps, or shifts their length.
	// Starting short keeps the changes of active set in each step few.
	growth = 10.0
	// maxCondition is the largest ratio of the weights, which leaves a step four good digits.
	maxCondition = 1e12
)

// weights set the length of a step: a larger penalty lets y move further, and a smaller
// proximal weight lets x. Their ratio is the condition number of the step's problem.
type weights struct{ penalty, proximal float64 }

// augmentedLagrangian iterates from the best point until something is proved or progress ends.
func (s *search) augmentedLagrangian(ctx context.Context) error {
	s.algorithm = "augmented-lagrangian"
	at := s.best
	stepper := stepper{program: s.program}
	step := stepper.step
	if s.isWide() {
		step = stepper.stepWide
	}
	w := weights{penalty: 1, proximal: 1e-2}
	least := weights{penalty: 2 * s.convexity.penalty}
	for s.shouldContinue() {
		s.iterations++
		w = weights{max(w.penalty, least.penalty), max(w.proximal, least.proximal)}
		m, err := step(ctx, at, w)
		if err != nil {
			return err
		}
		if m.unbounded {
			s.offerRay(at.x, m.dx)
			least.proximal = 100 * w.proximal
			continue
		}
		c := s.offer(m.to)
		if !s.solved() {
			s.offerCombination(m.dy)
			s.offerRay(m.to.x, m.dx)
		}
		at = m.to
		w = w.next(m, c, s.settings)
	}
	return nil
}

// next lengthens the steps as far as float64 allows, and shifts the length towards x or y.
func (w weights) next(m move, c conditions, settings Settings) weights {
	// While both sides are short of their tolerance, favour the one that has further to go. After
	// that its movement may be noise, so favour the one with the larger error.
	primal, dual := c.sides(settings)
	shift := math.Sqrt(primal / dual)
	if primal > 1 && dual > 1 {
		shift = floats.Norm(m.dy, 2) / floats.Norm(m.dx, 2) / math.Sqrt(w.penalty*w.proximal)
	}
	if math.IsNaN(shift) {
		shift = 1
	}
	shift = min(max(shift, 1/growth), growth)
	balance := min(max(math.Sqrt(w.penalty*w.proximal)*shift, 1/maxMagnitude), maxMagnitude)
	length := min(math.Sqrt(w.penalty/w.proximal)*growth, math.Sqrt(maxCondition))
	return weights{penalty: balance * length, proximal: balance / length}
}
