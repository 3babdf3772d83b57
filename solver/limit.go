package solver

import (
	"context"
	"math"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gram"
)

const (
	// C rises through at most this many powers of ten, which is more than float64 has digits for.
	maxDecades = 20
	// With more features than this, a large linear problem costs seconds at each C, and little more at a larger one.
	// So C starts headStart powers of ten higher, where most such problems have reached their limit.
	manyFeatures, headStart = 400, 7
)

// solveLimit returns the machine of every large C, for classes that are not separable.
func (t *Trainer) solveLimit(ctx context.Context) (*Result, error) {
	const unbounded = "The classes are not separable: no boundary gets every row right, so the hard margin has no " +
		"solution and α would grow without end (the dual is unbounded, quadprog's exit flag -3)."
	if !t.semidefinite {
		return nil, fieldErrorf("Rule", "the classes are not separable and the %v is indefinite, "+
			"so there is no limit of large C: give C as a number", t.problem.Kernel)
	}
	r, growth, err := t.raiseC(ctx, math.Inf(1))
	switch {
	case err != nil:
		return nil, err
	case growth == nil:
		r.Status = IterationLimit
		r.warn("Rule", "%s The soft margin's boundary should settle as C grows, but had not by C = %g.", unbounded, r.C)
	default:
		r.Limit = true
		r.warn("Rule", "%s Shown instead is the boundary that the soft margin settles on as C grows: "+
			"it is proved to move no more after C = %g.", unbounded, r.C)
	}
	return r, nil
}

// raiseC raises C tenfold, to at most top, until the machine is proved to be that of every larger C.
// It returns the last result and, if it has that proof, the rate at which β grows with C from there.
func (t *Trainer) raiseC(ctx context.Context, top float64) (r *Result, growth []float64, err error) {
	// Below margin/K the bound is too tight to matter.
	first := int(math.Ceil(math.Log10(t.scales.margin) - math.Log10(max(t.matrix.Largest(), 1/maxMagnitude))))
	equilibrated := t.equilibratedMatrix()
	last := first + maxDecades
	if t.problem.Kernel.IsLinear() && t.rows.Rows > primalAbove && t.rows.Cols > manyFeatures {
		first += headStart
	}
	for power := first; power <= last && math.Pow10(power) < top; power++ {
		found, err := t.search(ctx, math.Pow10(power))
		if err != nil {
			return nil, nil, err
		}
		r = t.result(ctx, found)
		if r.Status == IterationLimit {
			break
		}
		growth, err = t.growth(ctx, r.Violation, equilibrated)
		if growth != nil || err != nil {
			return r, growth, err
		}
	}
	return r, nil, nil
}

// growth looks for a direction v in which α can grow with C for ever without changing w: v is 1 on rows
// with slack, 0 on rows beyond the margin, between the two on the margin, and Σvᵢyᵢ = 0, Σvᵢyᵢφ(xᵢ) = 0.
// Then α + (C′ − C)v meets the optimality conditions at every C′ > C. Finding v is the same kind of problem,
// minimise ½‖Σvᵢyᵢφ(xᵢ)‖², and α/C is a feasible start. It returns v∘y, or nil if there is none.
func (t *Trainer) growth(ctx context.Context, violation float64, matrix *gram.Matrix) ([]float64, error) {
	s := t.state
	if t.boundIsInactive() {
		return make([]float64, len(s.Beta)), nil
	}
	unit := pose(t.problem)
	unit.setCost(1)
	v := dual.New(matrix, unit.Problem)
	levels, _ := t.levels()
	onMargin := max(2*violation, 1e-10*t.scales.margin)
	for i, beta := range s.Beta {
		v.Beta[i] = min(max(beta/t.posed.c, v.Lower[i]), v.Upper[i])
		if math.Abs(beta) == t.posed.bound(i) {
			v.Beta[i] = math.Copysign(unit.bound(i), beta)
		}
		if math.Abs(s.Gradient[i]-levels[0]) > onMargin {
			v.Lower[i], v.Upper[i] = v.Beta[i], v.Beta[i]
		}
	}
	// Tolerance 0 runs to the rounding floor.
	if _, err := t.minimise(ctx, v, 0); err != nil || !t.isRay(ctx, v.Beta) {
		return nil, err
	}
	return v.Beta, nil
}
