package verify

import (
	"context"
	"encoding/json"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/sparse"
)

// WithBaselineAlpha returns a copy of fit in which each pair has the baseline's α, if that is
// another optimum of the same problem. It returns nil if no pair has such an α.
func WithBaselineAlpha(ctx context.Context, fit *learn.Fitted, train *learn.Data, baseline Files) (*learn.Fitted, error) {
	stored := storedPairs(baseline)
	if len(stored) != len(fit.Solutions) || !fit.Solved() || !hasFace(fit) {
		return nil, nil
	}
	other := *fit
	other.Solutions = slices.Clone(fit.Solutions)
	for p, pair := range stored {
		if len(pair.Alpha) != len(fit.Rows[p]) || slices.Equal(pair.Alpha, fit.Solutions[p].Alpha) {
			continue
		}
		face := newFace(fit, p, train)
		held, err := face.holds(ctx, pair.Alpha)
		if err != nil {
			return nil, err
		}
		if held {
			other.Solutions[p] = face.solutionAt(pair.Alpha, pair.C)
		}
	}
	if slices.Equal(other.Solutions, fit.Solutions) {
		return nil, nil
	}
	return &other, nil
}

// storedPairs returns the solution of each pair, or nothing if the baseline cannot be read.
func storedPairs(baseline Files) []result.Pair {
	var stored result.Result
	if json.Unmarshal(withoutMark(baseline[result.FileName]), &stored) != nil {
		return nil
	}
	if stored.Pairs == nil {
		return []result.Pair{{C: stored.C, Solution: stored.Solution}}
	}
	return stored.Pairs
}

// face is the set of all optima of one pair's dual. It is more than a point only where Q is singular.
type face struct {
	ours       *solver.Result
	x          mat.Matrix
	y, weights []float64
	// unbounded is set when C is only a report of the largest α, and so varies over the face.
	unbounded bool
	tolerance float64
}

// hasFace reports whether face describes the optima of the fit's formulation.
func hasFace(fit *learn.Fitted) bool {
	return fit.Formulation == solver.CSVC && fit.Spec.Loss != solver.SquaredHinge
}

func newFace(fit *learn.Fitted, p int, train *learn.Data) *face {
	problem := fit.Problem(p, train)
	f := &face{ours: fit.Solutions[p], x: problem.X, y: problem.Y, weights: problem.Weights}
	f.tolerance = accuracyAt(fit.Spec.Tolerance)
	f.unbounded = fit.Spec.C.Rule == solver.MaxAlpha && !f.ours.Limit
	if f.weights == nil {
		f.weights = slices.Repeat([]float64{1}, len(f.y))
	}
	return f
}

// holds reports whether alpha is on the face. With d = alpha − ours, it is if it lies within the bounds and
// yᵀd = 0, Σd = 0 and Qd = 0: it is then feasible, with our objective and our decision value on every row.
func (f *face) holds(ctx context.Context, alpha []float64) (bool, error) {
	coef := make([]float64, len(alpha))
	for i, a := range alpha {
		if a < 0 || a > f.ours.C*f.weights[i]*(1+f.tolerance) && !f.unbounded {
			return false, nil
		}
		coef[i] = (a - f.ours.Alpha[i]) * f.y[i]
	}
	if !(max(math.Abs(floats.Sum(coef)), math.Abs(floats.Dot(coef, f.y))) <= f.tolerance*slices.Max(f.ours.Alpha)) {
		return false, nil
	}
	change := solver.Model{Kernel: f.ours.Model.Kernel, Vectors: f.x, Coef: coef}
	if change.Kernel.IsLinear() {
		change.W = combineRows(f.x, coef) // keeps the digits of rows far from the origin
	}
	values, err := change.Decide(ctx, f.x)
	if err != nil {
		return false, err
	}
	// A constant is left to b, which is compared by itself. The margin, g(x) = 1, is the unit.
	return slices.Max(values)-slices.Min(values) <= f.tolerance*max(1, floats.Norm(f.ours.Decision, math.Inf(1))), nil
}

// solutionAt returns our solution moved to alpha, with what follows from that. An entry is at its bound
// if it equals c, the bound stored with it: a C that comes from a rule has the rounding of its processor.
func (f *face) solutionAt(alpha []float64, c *float64) *solver.Result {
	moved := *f.ours
	moved.Alpha, moved.SupportVectors, moved.AtBound = slices.Clone(alpha), 0, 0
	moved.Bounded = make([]bool, len(alpha))
	if f.unbounded {
		moved.C = slices.Max(floats.DivTo(make([]float64, len(alpha)), alpha, f.weights))
	}
	for i, a := range alpha {
		if a > 0 {
			moved.SupportVectors++
		}
		if c != nil && a >= *c*f.weights[i] {
			moved.Alpha[i] = moved.C * f.weights[i]
			moved.Bounded[i] = true
			moved.AtBound++
		}
	}
	return &moved
}

// combineRows returns Σ coef[i]·x[i].
func combineRows(x mat.Matrix, coef []float64) []float64 {
	_, columns := x.Dims()
	sum := make([]float64, columns)
	rows, isSparse := x.(*sparse.Matrix)
	if !isSparse {
		mat.NewVecDense(columns, sum).MulVec(x.T(), mat.NewVecDense(len(coef), coef))
		return sum
	}
	for i, c := range coef {
		index, values := rows.Row(i)
		for k, j := range index {
			sum[j] += c * values[k]
		}
	}
	return sum
}
