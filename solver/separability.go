package solver

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/gram"
	"github.com/svmlab/svmlab/solver/kernel"
)

// solveUnbounded serves the three rules that begin with no bound on α.
func (t *Trainer) solveUnbounded(ctx context.Context, rule Rule) (*Result, error) {
	hard, overlap, err := t.hardMargin(ctx)
	switch {
	case err != nil:
		return nil, err
	case overlap == nil:
		return t.applyRule(ctx, hard, rule)
	case rule == Fixed:
		return &Result{Status: NotSeparable, C: math.Inf(1), Overlap: overlap, Iterations: t.progress.Iterations}, nil
	}
	r, err := t.solveLimit(ctx)
	if err != nil {
		return nil, err
	}
	r.Overlap = overlap
	return r, nil
}

// hardMargin returns either the solution without a bound or rows that prove that there is none.
// The proof is a ray of the dual. It weighs the classes equally and has Σ rayᵢφ(xᵢ) = 0,
// so it names a point that lies in both classes' convex hulls.
func (t *Trainer) hardMargin(ctx context.Context) (hard *Result, overlap []int, err error) {
	if pair := t.conflictingRows(); pair != nil {
		return nil, pair, nil
	}
	found, err := t.search(ctx, math.Inf(1))
	if err != nil {
		return nil, nil, err
	}
	if found.Ray == nil {
		hard = t.result(ctx, found)
		if hard.Status != IterationLimit || found.Status == gp.StepLimit {
			return hard, nil, ctx.Err()
		}
	}
	if found.Ray == nil || !t.isRay(ctx, found.Ray) {
		found, err = t.minimise(ctx, dual.New(t.equilibratedMatrix(), t.posed.Problem), t.settings.Tolerance)
		if err != nil {
			return nil, nil, err
		}
	}
	switch k := t.problem.Kernel; {
	case found.Ray != nil && t.isRay(ctx, found.Ray):
		return nil, nonZero(t.posed.coefficients(found.Ray)), nil
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case !t.semidefinite:
		return nil, nil, fieldErrorf("C", "the %v is indefinite on this data, "+
			"so the dual has no minimum without a bound: give C as a number", k)
	case hard != nil:
		return hard, nil, nil
	default:
		return nil, nil, fieldErrorf("X", "the digits ran out: with the %v the hard margin, if there is one, "+
			"is too thin for float64; give C as a number, or scale the features", k)
	}
}

// equilibratedMatrix returns a kernel matrix with the same null space as the problem's, and more digits.
// For linear and polynomial kernels it is that of the features brought to one range: see momentsCancel.
func (t *Trainer) equilibratedMatrix() *gram.Matrix {
	k := t.problem.Kernel
	if !k.IsLinear() && k.Type != kernel.Polynomial {
		return t.matrix
	}
	rows := t.rows.UnitRange()
	if k.IsLinear() && t.problem.Bias != NoBias || !k.IsLinear() && k.Coef0 != 0 {
		rows, k.Coef0 = rows.Arrange(rows.Cols, rows.Centre()), 1
	}
	k.Gamma = 1
	return gram.New(k, rows, rows, t.settings.Threads, 0)
}

// conflictingRows returns the first two equal rows of different classes, which no kernel separates, or nil.
func (t *Trainer) conflictingRows() []int {
	for i, first := range t.rows.FirstEqual(indices.Sequence(t.rows.Rows)) {
		if t.problem.Y[i] != t.problem.Y[first] {
			return []int{first, i}
		}
	}
	return nil
}

// applyRule takes C from the hard margin's α.
func (t *Trainer) applyRule(ctx context.Context, hard *Result, rule Rule) (*Result, error) {
	if rule == Fixed || hard.SupportVectors == 0 {
		return hard, nil
	}
	shares := make([]float64, len(hard.Alpha))
	for i, alpha := range hard.Alpha {
		shares[i] = alpha / t.problem.weight(i)
	}
	if rule == MeanAlpha && hard.Status != IterationLimit {
		return t.solveBounded(ctx, floats.Sum(shares)/float64(len(shares)))
	}
	hard.C = slices.Max(shares)
	for i, share := range shares {
		// Symmetric rows have equal α but for rounding.
		if share >= hard.C*(1-1e-12) {
			hard.Coef[i] = t.problem.Y[i] * (hard.C * t.problem.weight(i))
		}
	}
	t.setCoefficients(hard, hard.Coef)
	return hard, nil
}
