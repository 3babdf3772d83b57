package qp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// epsilon is the spacing of float64 at 1.
const epsilon = 0x1p-52

// program is a Problem with nothing absent, a symmetric Hessian and one list of constraints:
//
//	minimise ½ xᵀhx + fᵀx   subject to   a·x = b in the first rows,  a·x ≤ b in the rest,  lower ≤ x ≤ upper
type program struct {
	h            band
	a            matrix
	f, b         []float64
	equalities   int
	lower, upper []float64
	// The relative errors to allow in h and f, which only the original program knows.
	hPrecision, fPrecision float64
}

// point is an x within the bounds and a multiplier y for each row, with y ≥ 0 for the
// inequalities. The multipliers of the bounds follow from these.
type point struct{ x, y []float64 }

// newProgram copies a valid problem, and reports whether its H was symmetric but for rounding.
func newProgram(problem Problem) (p *program, symmetric bool) {
	n := problem.variables()
	h, asymmetry := symmetricPart(problem.H, n)
	p = &program{
		h: h, a: append(copyRows(problem.Aeq), copyRows(problem.A)...),
		f: orConstant(problem.F, n, 0), b: slices.Concat(problem.Beq, problem.B),
		equalities: len(problem.Beq),
		lower:      orConstant(problem.Lower, n, math.Inf(-1)), upper: orConstant(problem.Upper, n, math.Inf(1)),
	}
	p.hPrecision, p.fPrecision = precision(h.rows...), precision(p.f)
	for _, limits := range [][]float64{p.b, p.lower, p.upper} {
		for i, v := range limits {
			if math.Abs(v) > maxMagnitude {
				limits[i] = math.Copysign(math.Inf(1), v)
			}
		}
	}
	return p, asymmetry <= 1e-12*largest(h.rows...)
}

func orConstant(v []float64, n int, constant float64) []float64 {
	if len(v) == 0 {
		return slices.Repeat([]float64{constant}, n)
	}
	return slices.Clone(v)
}

// startAt returns the point within the bounds that is nearest to x, with zero multipliers.
func (p *program) startAt(x []float64) point {
	start := point{make([]float64, len(x)), make([]float64, len(p.b))}
	for j, v := range x {
		if p.admitsValue(j) {
			v = min(max(v, p.lower[j]), p.upper[j])
		}
		start.x[j] = v
	}
	return start
}

// admitsValue reports whether a finite value lies within the bounds of variable j.
func (p *program) admitsValue(j int) bool {
	return p.lower[j] <= p.upper[j] && p.lower[j] < math.Inf(1) && p.upper[j] > math.Inf(-1)
}

// gradient returns h·x + f + aᵀy, the gradient of the Lagrangian without the bounds' terms.
func (p *program) gradient(at point) []float64 {
	gradient := p.h.times(at.x)
	floats.Add(gradient, p.f)
	p.a.addCombination(at.y, gradient)
	return gradient
}

// excess turns a·x − b of row i into the amount by which the row is broken.
func (p *program) excess(i int, residual float64) float64 {
	if i < p.equalities {
		return math.Abs(residual)
	}
	return max(residual, 0)
}
