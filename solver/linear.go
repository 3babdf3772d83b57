package solver

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/primal"
)

const (
	// A problem with more rows than this is first approached through w. Smaller ones gain nothing.
	primalAbove = 1000
	// The hard margin's face or ray has about as many rows as there are features.
	// Up to this many, working sets find it sooner.
	smallFace = 100
	// Each correction gains fewer digits than float64 has, so a floor of this many margins is beyond their help.
	hopelessFloor  = 1e8
	maxRefinements = 6
)

// searchLinear minimises from t.state for the linear kernel, and sets t.w.
func (t *Trainer) searchLinear(ctx context.Context) (dual.Result, error) {
	if t.approach(ctx) {
		return dual.Result{Status: gp.Unbounded, Ray: slices.Clone(t.state.Beta)}, ctx.Err()
	}
	found, err := t.minimise(ctx, t.state, t.settings.Tolerance)
	if err != nil {
		return found, err
	}
	t.w = t.combine(t.state.Beta)
	for range maxRefinements {
		if err != nil || found.Status != gp.Floor || found.Floor > hopelessFloor*t.scales.margin {
			break
		}
		found, err = t.refineWeights(ctx)
	}
	return found, err
}

// approach brings a large problem close to its optimum, or reports that β has become a ray.
func (t *Trainer) approach(ctx context.Context) (isRay bool) {
	hard, features := !finite(t.posed.c), t.rows.Cols
	if t.rows.Rows <= primalAbove || hard && (features <= smallFace || features > primal.MaxFactored) {
		return false
	}
	settings := primal.Settings{
		Tolerance: t.settings.Tolerance, Unit: t.unit, MaxSteps: t.maxSteps, Threads: t.settings.Threads,
		Progress: func(violation float64) {
			t.progress.Violation = violation
			t.report(t.progress)
		},
	}
	if hard {
		settings.IsRay = func(beta []float64) bool { return t.isRay(ctx, beta) }
	}
	return primal.Approach(ctx, primal.Problem{Problem: t.posed.Problem, X: t.rows}, settings, t.state.Beta)
}

// combine returns Σβx over the centred rows.
func (t *Trainer) combine(beta []float64) []float64 {
	w := make([]float64, t.rows.Cols)
	for row, c := range t.posed.coefficients(beta) {
		if c != 0 {
			t.rows.AddRow(w, c, row)
		}
	}
	return w
}

// gradientFromWeights sets the state's product and gradient from t.w.
func (t *Trainer) gradientFromWeights() {
	s := t.state
	for v, row := range s.Rows {
		if row != dual.NoRow {
			s.Product[v] = t.rows.Dot(row, t.w)
		}
		s.Gradient[v] = s.Product[v] - s.Target[v] + s.Ridge[v]*s.Beta[v]
	}
}

// refineWeights goes below the rounding floor. With a large C or unscaled features the terms of Σβx
// dwarf their sum, and one unit in the last place of β moves the gradient by more than the tolerance.
// So it solves for a correction to β, which has digits of its own, and adds that to w directly.
func (t *Trainer) refineWeights(ctx context.Context) (dual.Result, error) {
	s := t.state
	t.gradientFromWeights()
	p := dual.NewProblem(s.Rows)
	p.Ridge, p.Split = s.Ridge, s.Split
	floats.ScaleTo(p.Target, -1, s.Gradient)
	floats.SubTo(p.Lower, s.Lower, s.Beta)
	floats.SubTo(p.Upper, s.Upper, s.Beta)
	change := dual.New(t.matrix, p)
	found, err := t.minimise(ctx, change, t.settings.Tolerance)
	if err != nil || found.Ray != nil {
		return found, err
	}
	floats.Add(t.w, t.combine(change.Beta))
	for v, d := range change.Beta {
		switch d {
		case p.Lower[v]:
			s.Beta[v] = s.Lower[v]
		case p.Upper[v]:
			s.Beta[v] = s.Upper[v]
		default:
			s.Beta[v] = min(max(s.Beta[v]+d, s.Lower[v]), s.Upper[v])
		}
	}
	t.gradientFromWeights()
	found.Violation = s.Violation()
	if levels, _ := s.Levels(); found.Status == gp.Converged && found.Violation > t.settings.Tolerance*t.unit(levels) {
		found.Status = gp.Floor
	}
	return found, nil
}
