package qp

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/qp/internal/dd"
)

// objective returns ½ xᵀhx + fᵀx, which is ½ xᵀ(gradient + f).
func (s *activeSet) objective() dd.Number {
	return dd.Dot(s.objectiveGradient, s.x()).Add(dd.Dot(dd.Vector(s.f), s.x())).Mul(dd.Of(0.5))
}

// minimum is the active-set method's answer, in the units of the reduced program.
type minimum struct {
	point
	objective float64
	size      float64 // of the objective's terms
	// residual is the larger of the duality gap and the dual residual before x and y are rounded,
	// relative to the objective's terms.
	residual float64
	// sensitivity is how far rounding the rows could move the objective, in the same measure.
	sensitivity float64
	// dependence is the same for the Lagrangian's gradient, relative to the objective's.
	dependence float64
}

// checkMinimum measures the current point against the data, trusting nothing in the tableau but the
// multipliers that it proposes.
func (s *activeSet) checkMinimum() minimum {
	n := len(s.f)
	y := s.multipliers(s.reducedCosts(s.gradientAt(s.x())))
	for i := s.equalities; i < len(y); i++ {
		if y[i].Float() < 0 || s.canRise(n+i) {
			y[i] = dd.Number{}
		}
	}
	s.clampToBounds()
	s.objectiveGradient = s.gradientAt(s.x())
	m := minimum{point: point{s.roundedX(), dd.Floats(y)}, objective: s.objective().Float()}

	var gap, dual float64
	lagrangian := s.gradientAt(s.x())
	for i, row := range s.a {
		if !y[i].IsZero() {
			dd.AxpyFloats(y[i], row, lagrangian)
			gap += y[i].Size() * dd.Dot(dd.Vector(row), s.x()).Sub(dd.Of(s.b[i])).Size()
		}
	}
	for j, g := range lagrangian {
		if s.canDescend(j, g.Float()) {
			dual = max(dual, g.Size())
			gap += g.Size() * s.value[j].Size()
		}
	}
	if s.relaxation > 0 {
		// The constraints cannot be taken at their word, so the objective is as uncertain as they are.
		gap += s.relaxation*largest(m.y) + s.slopeError(s.x(), m.y)
	}
	// The objective counts as at least 1, in whichever units make that less.
	unit := min(1, s.cost)
	m.size = max(unit, math.Abs(m.objective), dd.Dot(dd.Vector(s.f), s.x()).Size())
	slope := max(unit, largest(s.f), length(s.objectiveGradient))
	m.residual = max(gap/m.size, dual/slope)
	m.sensitivity = s.slopeError(s.x(), m.y) / m.size
	rounded := floats.MulTo(make([]float64, len(y)), m.y, s.rowPrecision)
	m.dependence = largest(s.rowTerms(rounded)) / slope
	return m
}

// clampToBounds undoes what relax did to the bounds of x.
func (s *activeSet) clampToBounds() {
	for j := range s.f {
		s.floor[j], s.ceiling[j] = s.exactBounds(j)
		switch s.side(j) {
		case 1:
			s.value[j] = s.ceiling[j]
		case -1:
			s.value[j] = s.floor[j]
		}
	}
}

// roundedX returns x in float64, within its bounds.
func (s *activeSet) roundedX() []float64 { return s.startAt(dd.Floats(s.x())).x }
