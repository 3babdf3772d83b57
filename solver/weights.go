package solver

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gp"
)

const maxRefinements = 6

// combine returns Σ coefᵢxᵢ over the centred rows.
func (t *Trainer) combine(coef []float64) []float64 {
	w := make([]float64, t.rows.Cols)
	for i, c := range coef {
		if c != 0 {
			t.rows.AddRow(w, c, i)
		}
	}
	return w
}

// refineWeights sets t.w, for the linear kernel. With a large C or unscaled features the terms of Σβx
// dwarf their sum, and one unit in the last place of β moves the gradient by more than the tolerance.
// Then it solves for a correction to β, which has digits of its own, and adds that to w directly.
func (t *Trainer) refineWeights(ctx context.Context, found dual.Result) (dual.Result, error) {
	s := t.state
	t.w = t.combine(s.Beta)
	for round := 0; round < maxRefinements && found.Status == gp.Floor; round++ {
		target := make([]float64, len(s.Beta))
		for i, y := range t.problem.Y {
			target[i] = y - t.rows.Dot(i, t.w)
		}
		change := dual.New(t.matrix, target)
		floats.SubTo(change.Lower, s.Lower, s.Beta)
		floats.SubTo(change.Upper, s.Upper, s.Beta)
		next, err := t.minimise(ctx, change, t.settings.Tolerance)
		if err != nil || next.Ray != nil {
			return next, err
		}
		floats.Add(t.w, t.combine(change.Beta))
		for i, d := range change.Beta {
			switch d {
			case change.Lower[i]:
				s.Beta[i] = s.Lower[i]
			case change.Upper[i]:
				s.Beta[i] = s.Upper[i]
			default:
				s.Beta[i] = min(max(s.Beta[i]+d, s.Lower[i]), s.Upper[i])
			}
			s.Gradient[i] = t.rows.Dot(i, t.w) - t.problem.Y[i]
		}
		found = next
		if found.Violation = s.Violation(); found.Status == gp.Converged && found.Violation > t.settings.Tolerance {
			found.Status = gp.Floor
		}
	}
	return found, nil
}
