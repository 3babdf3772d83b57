package solver

import (
	"context"
	"math"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gram"
)

// solveLimit raises C tenfold until the machine is proved to be that of every larger C.
func (t *Trainer) solveLimit(ctx context.Context) (*Result, error) {
	const unbounded = "The classes are not separable, so the dual without an upper bound is unbounded (quadprog's exit flag -3)"
	if k := t.problem.Kernel; !k.Semidefinite() {
		return nil, fieldErrorf("Rule", "the classes are not separable and the %v is indefinite, so there is no limit of large C: give C as a number", k)
	}
	// Below 1/K the bound is too tight to matter.
	first := int(math.Ceil(-math.Log10(max(t.matrix.Largest(), 1/maxMagnitude))))
	even := t.evenMatrix()
	for power := first; ; power++ {
		found, err := t.search(ctx, math.Pow10(power))
		if err != nil {
			return nil, err
		}
		r := t.result(found)
		if r.Status != IterationLimit {
			if r.Limit, err = t.provesLimit(ctx, r, even); err != nil {
				return nil, err
			}
		}
		switch {
		case r.Limit:
			r.warn("Rule", "%s; this is its limit as C → ∞, proved to be reached by C = %g.", unbounded, r.C)
			return r, nil
		case r.Status == IterationLimit || power == first+20:
			r.Status = IterationLimit
			r.warn("Rule", "%s, and its limit as C → ∞ was not reached by C = %g.", unbounded, r.C)
			return r, nil
		}
	}
}

// provesLimit looks for a direction v in which α can grow with C for ever without changing w: v is 1 on rows
// with slack, 0 on rows beyond the margin, between the two on the margin, and Σvᵢyᵢ = 0, Σvᵢyᵢφ(xᵢ) = 0.
// Then α + (C′ − C)v meets the optimality conditions at every C′ > C. Finding v is the same kind of problem,
// minimise ½‖Σvᵢyᵢφ(xᵢ)‖², and α/C is a feasible start.
func (t *Trainer) provesLimit(ctx context.Context, r *Result, matrix *gram.Matrix) (bool, error) {
	v := dual.New(matrix, make([]float64, len(r.Alpha)))
	onMargin := max(2*r.Violation, 1e-10)
	for i, y := range t.problem.Y {
		v.Beta[i] = y * min(r.Alpha[i]/r.C, t.weight(i))
		v.Lower[i], v.Upper[i] = v.Beta[i], v.Beta[i]
		if math.Abs(y*r.Decision[i]-1) <= onMargin {
			v.Lower[i], v.Upper[i] = min(0, y*t.weight(i)), max(0, y*t.weight(i))
		}
	}
	// Tolerance 0 runs to the rounding floor.
	if _, err := t.minimise(ctx, v, 0); err != nil {
		return false, err
	}
	return t.cancels(v.Beta), nil
}
