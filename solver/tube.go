package solver

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
)

// The tube has closed if the coefficients use less than this share of Σ(α + α*).
const closedShare = 1e-3

// solveNuSVR takes care of a tube of no width. The rest of Σ(α + α*) = Cνn then goes to α and α* of the same rows,
// where it cancels and, at a large C, takes the coefficients' digits with it. ε-SVR with ε = 0 has no such
// loss, and its solution is that of ν-SVR if Σα ≤ Cνn.
func (t *Trainer) solveNuSVR(ctx context.Context, c float64) (*Result, error) {
	r, err := t.solveFinite(ctx, c)
	if err != nil {
		return nil, err
	}
	allowed := c * t.problem.Nu * t.problem.totalWeight()
	outOfDigits := r.Status == IterationLimit && t.maxSteps == 0
	if !outOfDigits && floats.Sum(r.Alpha) >= closedShare*allowed {
		return r, nil
	}
	closed := *t
	closed.problem.Formulation, closed.problem.Epsilon = EpsilonSVR, 0
	closed.posed, closed.solved = pose(closed.problem), false
	closed.state = dual.New(t.matrix, closed.posed.Problem)
	other, err := closed.solveFinite(ctx, c)
	if err != nil || other.Status.Converged() && floats.Sum(other.Alpha) <= allowed {
		return other, err
	}
	return r, nil
}
