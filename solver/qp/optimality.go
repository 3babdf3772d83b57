package qp

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// conditions measures how far a point is from satisfying the optimality conditions.
type conditions struct {
	// primal and dual are the residuals, and primalGap and dualGap their shares of the duality gap.
	// Each is relative to the terms that make it up, or to 1 if that is larger.
	primal, dual, primalGap, dualGap float64
	// violation and firstOrder are absolute.
	violation, firstOrder float64

	objective    float64
	lower, upper []float64 // the multipliers of the bounds
}

// measure evaluates the optimality conditions at a point, from scratch.
func (p *program) measure(at point) conditions {
	hx, ax := p.h.times(at.x), p.a.times(at.x)
	quadratic, linear := simd.Dot(hx, at.x), simd.Dot(p.f, at.x)
	c := conditions{objective: quadratic/2 + linear}

	residual := p.gradient(at)
	c.lower, c.upper = p.boundMultipliers(at.x, residual)
	floats.Sub(residual, c.lower)
	floats.Add(residual, c.upper)
	c.firstOrder = largest(residual)
	c.dual = c.firstOrder / max(1, largest(hx, p.f))

	// The primal objective less the dual one is x·residual + y·(b − a·x). The rows' terms are
	// added by size, so that their errors cannot cancel.
	size, objectiveSize := largest(ax, at.x), max(1, math.Abs(quadratic), math.Abs(linear))
	c.dualGap = math.Abs(simd.Dot(at.x, residual)) / objectiveSize
	for i, row := range p.a {
		excess := p.excess(i, ax[i]-p.b[i])
		c.violation = max(c.violation, excess)
		if excess != 0 {
			c.primal = max(c.primal, excess/max(1, min(size, absDot(row, at.x))))
		}
		if at.y[i] != 0 {
			product := math.Abs(at.y[i] * (ax[i] - p.b[i]))
			c.primalGap += product / objectiveSize
			if i >= p.equalities {
				c.firstOrder = max(c.firstOrder, product)
			}
		}
	}
	return c
}

// boundMultipliers gives each active bound the part of the gradient that presses against it.
func (p *program) boundMultipliers(x, gradient []float64) (lower, upper []float64) {
	lower, upper = make([]float64, len(x)), make([]float64, len(x))
	for j, g := range gradient {
		switch {
		case g > 0 && x[j] == p.lower[j]:
			lower[j] = g
		case g < 0 && x[j] == p.upper[j]:
			upper[j] = -g
		}
	}
	return lower, upper
}

// worse returns the larger of each relative measure of c and other.
func (c conditions) worse(other conditions) conditions {
	return conditions{
		primal: max(c.primal, other.primal), primalGap: max(c.primalGap, other.primalGap),
		dual: max(c.dual, other.dual), dualGap: max(c.dualGap, other.dualGap),
	}
}

// sides returns the worst ratio of a measure to its tolerance, for the measures that a larger
// penalty improves and for those that a smaller proximal weight does.
func (c conditions) sides(s Settings) (primal, dual float64) {
	return max(c.primal/s.ConstraintTolerance, 2*c.primalGap/s.OptimalityTolerance),
		max(c.dual, 2*c.dualGap) / s.OptimalityTolerance
}

// shortfall is the worst ratio of a measure to its tolerance: at most 1 if the conditions hold.
func (c conditions) shortfall(s Settings) float64 { return max(c.sides(s)) }

// worst is the largest relative error.
func (c conditions) worst() float64 { return max(c.primal, c.dual, c.primalGap+c.dualGap) }
