package solver

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/simd"
)

// levels returns the state's levels, and the width of the interval in which they are optimal.
func (t *Trainer) levels() (levels dual.Levels, width float64) {
	if t.problem.Bias != FreeBias {
		// The variable without a row has the gradient −b, or exactly 0 if there is no b.
		return dual.Levels{t.state.Gradient[len(t.state.Rows)-1]}, 0
	}
	return t.state.Levels()
}

// describe returns the numbers of the point in t.state, with the multipliers that levels gives. It sets no status.
func (t *Trainer) describe(levels dual.Levels, violation float64) *Result {
	s := t.state
	r := &Result{C: t.posed.c, Violation: violation, Iterations: t.progress.Iterations}
	level := levels[0]
	switch t.problem.Formulation {
	case CSVC, OneClass:
	case EpsilonSVR:
		r.Epsilon = t.problem.Epsilon
	case NuSVC:
		level = (levels[0] + levels[1]) / 2
	case NuSVR:
		// The two multipliers are b + ε and b − ε.
		level, r.Epsilon = (levels[0]+levels[1])/2, max(0, (levels[1]-levels[0])/2)
		levels = dual.Levels{level - r.Epsilon, level + r.Epsilon}
	}
	b := t.posed.shift - level
	r.Decision = make([]float64, t.rows.Rows)
	for v, row := range s.Rows {
		if row != dual.NoRow {
			r.Decision[row] = s.Product[v] + b
		}
	}
	t.setCoefficients(r, t.posed.coefficients(s.Beta))
	r.Model = t.model(r.Coef, b)

	wSquared := floats.Dot(s.Beta, s.Product)
	if t.w != nil {
		wSquared = simd.Dot(t.w, t.w)
	}
	if wSquared > 0 && t.semidefinite {
		r.Margin = 2 / math.Sqrt(wSquared)
	}
	r.Objective = wSquared / 2
	for v, beta := range s.Beta {
		r.Objective += beta * (s.Ridge[v]*beta/2 - s.Target[v])
	}
	r.DualityGap = t.gap(r, levels, wSquared)
	return r
}

// setCoefficients sets r.Coef and what follows from it and r.C.
func (t *Trainer) setCoefficients(r *Result, coef []float64) {
	r.Coef = coef
	r.Alpha = make([]float64, len(coef))
	r.Bounded = make([]bool, len(coef))
	r.SupportVectors, r.AtBound = 0, 0
	for i, c := range coef {
		r.Alpha[i] = math.Abs(c)
		r.Bounded[i] = t.problem.Loss == Hinge && r.Alpha[i] >= r.C*t.problem.weight(i)
		if c != 0 {
			r.SupportVectors++
		}
		if r.Bounded[i] {
			r.AtBound++
		}
	}
}

// setSlack sets r.Slack from r.Decision. Unless every is set, it does so only for the rows that can have slack
// at the optimum: that of any other is the tolerance showing.
func (t *Trainer) setSlack(r *Result, every bool) {
	p := &t.problem
	r.Slack = make([]float64, len(r.Decision))
	for i, g := range r.Decision {
		if !every && !r.Bounded[i] && (p.Loss == Hinge || r.Alpha[i] == 0 || !finite(r.C)) {
			continue
		}
		switch p.Formulation {
		case CSVC, NuSVC:
			r.Slack[i] = max(0, 1-p.Y[i]*g)
		case EpsilonSVR, NuSVR:
			r.Slack[i] = max(0, math.Abs(p.Y[i]-g)-r.Epsilon)
		case OneClass:
			r.Slack[i] = max(0, -g)
		}
	}
}

// model returns the machine with these coefficients by row, and with the bias b for the centred rows.
func (t *Trainer) model(coef []float64, b float64) *Model {
	support := nonZero(coef)
	m := &Model{Kernel: t.problem.Kernel, B: b, Coef: indices.Pick(coef, support)}
	if !m.Kernel.IsLinear() {
		m.Vectors = t.given.Select(support)
		return m
	}
	m.W = append([]float64{}, t.w...)
	m.B -= simd.Dot(t.centre, m.W)
	return m
}

// scaleMargins divides the solution of ν-SVC by its margin.
func (t *Trainer) scaleMargins(r *Result, margin float64) {
	factor := 1 / margin
	for _, v := range [][]float64{r.Coef, r.Decision, r.Model.W, r.Model.Coef} {
		floats.Scale(factor, v)
	}
	r.C = factor
	t.setCoefficients(r, r.Coef)
	r.Model.B *= factor
	r.Violation *= factor
	r.Objective *= factor * factor
	r.DualityGap *= factor * factor
	r.Margin *= margin
}
