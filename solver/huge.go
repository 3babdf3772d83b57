package solver

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/indices"
)

// C is huge when one α at that bound moves a decision value by this many margins, which leaves it no digit.
const hugeEffect = 1e16

// solveFinite solves for any finite c. Books write the hard margin as a huge C, at which α leaves w no digits.
// The answer is then that without a bound, or that of a smaller C from which the machine no longer changes.
func (t *Trainer) solveFinite(ctx context.Context, c float64) (*Result, error) {
	p := &t.problem
	if p.Loss != Hinge {
		return t.solveBounded(ctx, c)
	}
	hasLimit := t.semidefinite && !p.Formulation.usesNu()
	huge := c > maxMagnitude || c*t.matrix.Largest() > hugeEffect*t.scales.margin
	if huge && !p.Formulation.usesNu() {
		if r, err := t.solveInactiveBound(ctx, c); r != nil || err != nil {
			return r, err
		}
	}
	if huge && hasLimit {
		if r, err := t.solveByLimit(ctx, c); r != nil || err != nil {
			return r, err
		}
	}
	direct, err := t.solveBounded(ctx, min(c, maxMagnitude))
	if err != nil {
		return nil, err
	}
	if !huge && hasLimit && direct.Status == IterationLimit && t.maxSteps == 0 {
		if r, err := t.solveByLimit(ctx, c); r != nil || err != nil {
			return r, err
		}
	}
	if c > maxMagnitude {
		direct.Status = IterationLimit
		direct.warn("C", "C = %g is too large to compute with on this data: these are the numbers for C = %g.",
			c, direct.C)
	}
	return direct, nil
}

// solveInactiveBound returns the solution without a bound, if there is one and it stays below c, and otherwise nil.
func (t *Trainer) solveInactiveBound(ctx context.Context, c float64) (*Result, error) {
	found, err := t.search(ctx, math.Inf(1))
	if err != nil || found.Ray != nil {
		return nil, err
	}
	t.setCost(c)
	if t.boundIsInactive() {
		if r := t.result(ctx, found); r.Status.Converged() {
			return r, ctx.Err()
		}
	}
	t.solved = false
	return nil, ctx.Err()
}

// solveByLimit returns the solution for c if the machine stops changing at a smaller C, and otherwise nil.
func (t *Trainer) solveByLimit(ctx context.Context, c float64) (*Result, error) {
	r, growth, err := t.raiseC(ctx, c)
	if err != nil || growth == nil {
		t.solved = false // the digits have run out, so this is no place to start from
		return nil, err
	}
	return t.extend(r, growth, c)
}

// extend carries r, which describes t.state, along growth to the larger bound c. The model keeps the
// coefficients that it has, which give the same function with more digits.
func (t *Trainer) extend(r *Result, growth []float64, c float64) (*Result, error) {
	s, further := t.state, c-r.C
	levels, _ := t.levels()
	for v, rate := range growth {
		// This is the variable's term of the gap, for the further cost alone.
		excess := s.Gradient[v] - levels[0]
		if best := t.bestResponse(v, excess) / r.C; finite(best) && r.AtBound > 0 {
			r.DualityGap += further * math.Abs((best-rate)*excess)
		}
	}
	r.Objective -= further * floats.Dot(s.Target, growth)
	if !finite(r.Objective) || !finite(r.DualityGap) {
		return nil, fieldErrorf("C", "the bound C is %g, at which the objective overflows", c)
	}
	if r.AtBound > 0 {
		r.warn("C", "The machine stops changing by C = %g, so it was solved there, where more digits remain. "+
			"Only α and the objective grow with C.", r.C)
	}
	coef := t.posed.coefficients(growth)
	for i, rate := range coef {
		coef[i] = r.Coef[i] + further*rate
		if w := t.problem.weight(i); math.Abs(rate) == w || math.Abs(coef[i]) > c*w {
			coef[i] = math.Copysign(c*w, rate)
		}
	}
	support := nonZero(coef)
	if r.Margin > 0 {
		r.Model.Coef = indices.Pick(r.Coef, support)
	} else {
		r.Model.Coef = make([]float64, len(support))
	}
	if r.Model.Vectors != nil {
		r.Model.Vectors = t.given.Select(support)
	}
	r.C, r.Iterations = c, t.progress.Iterations
	t.setCoefficients(r, coef)
	t.setSlack(r, false)
	return r, nil
}
