package qp

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

var Trace bool
var Rho0, Sig0, Grow, Ratio, Tol = 1.0, 1e-2, 10.0, 1e12, 1e-14

// weights set the length of a step: a larger penalty lets y move further, and a smaller
// proximal weight lets x. Their ratio is the condition number of the step's problem.
type weights struct{ penalty, proximal float64 }

// augmentedLagrangian iterates from the best point until something is proved or progress ends.
func (s *search) augmentedLagrangian(ctx context.Context) error {
	s.algorithm = "augmented-lagrangian"
	at, stepper := s.best, newStepper(s.program)
	w, least := weights{Rho0, Sig0}, weights{penalty: 2 * s.convexity.penalty}
	for s.goOn() {
		s.iterations++
		w = weights{max(w.penalty, least.penalty), max(w.proximal, least.proximal)}
		m, err := stepper.step(ctx, at, w, Tol*largest(s.f, s.h.times(at.x)))
		if err != nil {
			return err
		}
		if m.runaway {
			s.offerRay(at.x, m.dx)
			least.proximal = 100 * w.proximal
			continue
		}
		c := s.offer(m.to)
		if Trace {
			fmt.Printf("%3d rho %.0e sig %.0e  p %.1e %.1e d %.1e %.1e  x %.1e y %.1e dx %.1e dy %.1e steps %d solves %d size %d obj %.10g\n", s.iterations, w.penalty, w.proximal, c.primal, c.primalGap, c.dual, c.dualGap, largest(m.to.x), largest(m.to.y), largest(m.dx), largest(m.dy), Steps, Solves, Size, s.measure(m.to).objective)
		}
		if !s.solved() {
			s.offerCombination(m.dy)
			s.offerRay(m.to.x, m.dx)
		}
		at, w = m.to, w.next(m, c, s.settings)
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
	shift = min(max(shift, 1/Grow), Grow)
	growth := min(Grow, math.Sqrt(Ratio*w.proximal/w.penalty))
	balance := min(max(math.Sqrt(w.penalty*w.proximal)*shift, 1e-30), 1e30)
	spread := math.Sqrt(w.penalty/w.proximal) * growth
	return weights{balance * spread, balance / spread}
}
