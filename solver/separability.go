package solver

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/kernel"
)

// solveUnbounded serves the three rules that begin with no bound on α.
func (t *Trainer) solveUnbounded(ctx context.Context, rule Rule) (*Result, error) {
	overlap := t.rows.Twins(t.problem.Y)
	if overlap == nil {
		found, err := t.search(ctx, math.Inf(1))
		if err != nil {
			return nil, err
		}
		if found.Status != gp.Unbounded {
			return t.applyRule(ctx, t.result(found), rule)
		}
		if overlap, err = t.proveOverlap(ctx, found.Ray); err != nil {
			return nil, err
		}
	}
	if rule == Fixed {
		return &Result{Status: NotSeparable, C: math.Inf(1), Overlap: overlap, Iterations: t.iterations}, nil
	}
	r, err := t.solveLimit(ctx)
	if err != nil {
		return nil, err
	}
	r.Overlap = overlap
	return r, nil
}

// applyRule takes C from the hard margin's α.
func (t *Trainer) applyRule(ctx context.Context, hard *Result, rule Rule) (*Result, error) {
	if rule == Fixed || hard.SupportVectors == 0 {
		return hard, nil
	}
	shares := make([]float64, len(hard.Alpha))
	for i, alpha := range hard.Alpha {
		shares[i] = alpha / t.weight(i)
	}
	if rule == MeanAlpha && hard.Status != IterationLimit {
		return t.solveBounded(ctx, floats.Sum(shares)/float64(len(shares)))
	}
	hard.C = slices.Max(shares)
	for i, share := range shares {
		// Symmetric rows have equal α but for rounding.
		if share >= hard.C*(1-1e-12) {
			hard.Alpha[i] = hard.C * t.weight(i)
			hard.AtBound++
		}
	}
	return hard, nil
}

// proveOverlap checks a ray of the unbounded dual and returns its rows. The ray weighs each class equally and
// has Σ rayᵢφ(xᵢ) = 0, so it names a point that lies in both classes' convex hulls.
func (t *Trainer) proveOverlap(ctx context.Context, ray []float64) ([]int, error) {
	var rows []int
	var coef []float64
	for i, v := range ray {
		if v != 0 {
			rows, coef = append(rows, i), append(coef, v)
		}
	}
	values := make([]float64, len(ray))
	t.matrix.Multiply(ctx, values, t.matrix.All(), rows, coef)
	switch k := t.problem.Kernel; {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case k.Type != kernel.RBF && t.cancels(ray, values):
		// Distinct points are always separable by an RBF kernel, whatever rounding suggests.
		return rows, nil
	case !k.Semidefinite():
		return nil, fmt.Errorf("the %v is indefinite on this data, so the dual has no minimum without a bound: give C as a number", k)
	default:
		return nil, fmt.Errorf("the digits ran out: with the %v the hard margin, if there is one, is too thin for float64; "+
			"give C as a number, or scale the features (scale: standard)", k)
	}
}

// cancels reports whether Σ coefᵢφ(xᵢ) is zero but for rounding, given its product with each row, up to a constant.
// With the linear kernel it tests each feature on that feature's own scale.
func (t *Trainer) cancels(coef, values []float64) bool {
	const rounding = 1e-11
	if !t.problem.Kernel.IsLinear() {
		spread := slices.Max(values) - slices.Min(values)
		return spread <= rounding/1000*t.matrix.Largest()*floats.Norm(coef, 1)
	}
	sums, sizes := make([]float64, t.rows.Cols), make([]float64, t.rows.Cols)
	for i, c := range coef {
		if c == 0 {
			continue
		}
		index, row := t.rows.Row(i)
		for k, f := range index {
			sums[f] += c * row[k]
			sizes[f] += math.Abs(c * row[k])
		}
	}
	for f, sum := range sums {
		if math.Abs(sum) > rounding*sizes[f] {
			return false
		}
	}
	return true
}

// solveLimit raises C tenfold until the machine is proved to be that of every larger C.
func (t *Trainer) solveLimit(ctx context.Context) (*Result, error) {
	const unbounded = "The classes are not separable, so the dual without an upper bound is unbounded (quadprog's exit flag -3)"
	if k := t.problem.Kernel; !k.Semidefinite() {
		return nil, fmt.Errorf("the classes are not separable and the %v is indefinite, so there is no limit of large C: give C as a number", k)
	}
	// Below 1/K the bound is too tight to matter.
	first := int(math.Ceil(-math.Log10(max(t.matrix.Largest(), 1/maxMagnitude))))
	for power := first; ; power++ {
		found, err := t.search(ctx, math.Pow10(power))
		if err != nil {
			return nil, err
		}
		r := t.result(found)
		if r.Status != IterationLimit {
			if r.Limit, err = t.provesLimit(ctx, r); err != nil {
				return nil, err
			}
		}
		switch {
		case r.Limit:
			r.warn("%s; this is its limit as C → ∞, proved to be reached by C = %g.", unbounded, r.C)
			return r, nil
		case r.Status == IterationLimit || power == first+20:
			r.Status = IterationLimit
			r.warn("%s, and its limit as C → ∞ was not reached by C = %g.", unbounded, r.C)
			return r, nil
		}
	}
}

// provesLimit looks for a direction v in which α can grow with C for ever without changing w: v is 1 on rows
// with slack, 0 on rows beyond the margin, between the two on the margin, and Σvᵢyᵢ = 0, Σvᵢyᵢφ(xᵢ) = 0.
// Then α + (C′ − C)v meets the optimality conditions at every C′ > C. Finding v is the same kind of problem,
// minimise ½‖Σvᵢyᵢφ(xᵢ)‖², and α/C is a feasible start.
func (t *Trainer) provesLimit(ctx context.Context, r *Result) (bool, error) {
	v := dual.New(t.matrix, make([]float64, len(r.Alpha)))
	onMargin := max(2*r.Violation, 1e-10)
	for i, y := range t.problem.Y {
		v.Beta[i] = y * min(r.Alpha[i]/r.C, t.weight(i))
		v.Lower[i], v.Upper[i] = v.Beta[i], v.Beta[i]
		if math.Abs(y*r.Decision[i]-1) <= onMargin {
			v.Lower[i], v.Upper[i] = min(0, y*t.weight(i)), max(0, y*t.weight(i))
		}
	}
	// Tolerance 0 runs to the rounding floor.
	if _, err := v.Solve(ctx, dual.Settings{MaxIterations: t.settings.MaxIterations}); err != nil {
		return false, err
	}
	return t.cancels(v.Beta, v.Gradient), nil
}
