package verify

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// WithBaselineAlpha returns a copy of fit in which each pair has the baseline's α, if that is
// another optimum of the same problem. It returns nil if no pair has such an α.
func WithBaselineAlpha(
	ctx context.Context, fit *learn.Fitted, train *learn.Data, baseline Files, settings solver.Settings,
) (*learn.Fitted, error) {
	stored := storedPairs(baseline)
	if len(stored) != len(fit.Solutions) || !fit.Solved() || !hasFace(fit) {
		return nil, nil
	}
	other := *fit
	other.Solutions = slices.Clone(fit.Solutions)
	for p, pair := range stored {
		face := newFace(fit, p, train)
		coef := face.coefficients(pair.Solution)
		if coef == nil || slices.Equal(coef, face.ours.Coef) {
			continue
		}
		held, err := face.holds(ctx, coef, settings)
		if err != nil {
			return nil, err
		}
		if held {
			other.Solutions[p] = face.solutionAt(coef, pair.C)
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
	if json.Unmarshal(withoutBOM(baseline[result.FileName]), &stored) != nil {
		return nil
	}
	if stored.Pairs == nil {
		return []result.Pair{{C: stored.C, Solution: stored.Solution}}
	}
	return stored.Pairs
}

// face is the set of all optima of one pair's dual. It is more than a point only where Q is singular.
type face struct {
	problem solver.Problem
	ours    *solver.Result
	// unbounded is set when C is only a report of the largest α, and so varies over the face.
	unbounded bool
	tolerance float64
}

// hasFace is false for the squared hinge, which makes Q definite and so α unique.
func hasFace(fit *learn.Fitted) bool { return fit.Spec.Loss != solver.SquaredHinge }

func newFace(fit *learn.Fitted, p int, train *learn.Data) *face {
	f := &face{problem: fit.Problem(p, train), ours: fit.Solutions[p], tolerance: accuracyAt(fit.Spec.Tolerance)}
	f.unbounded = fit.Spec.C.Rule == solver.MaxAlpha && !f.ours.Limit
	f.problem.C, f.problem.Rule = f.ours.C, solver.Fixed
	if f.unbounded {
		f.problem.C = math.Inf(1)
	}
	return f
}

func (f *face) weight(row int) float64 {
	if f.problem.Weights == nil {
		return 1
	}
	return f.problem.Weights[row]
}

// coefficients returns a stored solution's signed coefficient for each row, or nil if it does not fit the problem.
func (f *face) coefficients(stored result.Solution) []float64 {
	coef := stored.Alpha
	if f.problem.Formulation == solver.EpsilonSVR || f.problem.Formulation == solver.NuSVR {
		coef = stored.DualCoef
	}
	if len(coef) != len(f.ours.Coef) {
		return nil
	}
	if f.problem.Formulation == solver.CSVC || f.problem.Formulation == solver.NuSVC {
		return floats.MulTo(make([]float64, len(coef)), coef, f.problem.Y)
	}
	return coef
}

// holds reports whether coef is on the face: it is feasible and optimal, and gives our decision value on every row.
func (f *face) holds(ctx context.Context, coef []float64, settings solver.Settings) (bool, error) {
	settings.Tolerance = f.tolerance
	judged, err := solver.Evaluate(ctx, f.problem, coef, settings)
	if _, unusable := errors.AsType[*solver.FieldError](err); unusable {
		return false, nil
	}
	if err != nil || !judged.Result.Status.Converged() {
		return false, err
	}
	// A constant is left to b, which is compared by itself. The margin, g(x) = 1, is the unit.
	change := floats.SubTo(make([]float64, len(coef)), judged.Result.Decision, f.ours.Decision)
	return slices.Max(change)-slices.Min(change) <= f.tolerance*max(1, floats.Norm(f.ours.Decision, math.Inf(1))), nil
}

// solutionAt returns our solution moved to coef, with what follows from that. An entry is at its bound if it
// equals storedC, if there is one: a C that comes from a rule has the rounding of its processor.
func (f *face) solutionAt(coef []float64, storedC *float64) *solver.Result {
	const rounding = 1e-12
	moved := *f.ours
	moved.Coef = slices.Clone(coef)
	moved.SupportVectors = 0
	moved.AtBound = 0
	moved.Alpha, moved.Bounded = make([]float64, len(coef)), make([]bool, len(coef))
	largest := 0.0
	for i, c := range coef {
		moved.Alpha[i] = math.Abs(c)
		largest = max(largest, moved.Alpha[i]/f.weight(i))
	}
	if f.unbounded {
		moved.C = largest
	}
	bound := f.ours.C
	if storedC != nil {
		bound = *storedC
	}
	for i, alpha := range moved.Alpha {
		if alpha > 0 {
			moved.SupportVectors++
		}
		if alpha >= (1-rounding)*bound*f.weight(i) {
			moved.Alpha[i], moved.Bounded[i] = moved.C*f.weight(i), true
			moved.AtBound++
		}
	}
	return &moved
}
