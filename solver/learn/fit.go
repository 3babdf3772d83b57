package learn

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/jobs"
	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver"
)

// Estimator is anything that can be fitted: a Spec, or a search among several.
type Estimator interface {
	// Fit trains on d, with the threads, cache and progress of settings.
	Fit(ctx context.Context, d *Data, settings solver.Settings) (*Fitted, error)
}

// Fit trains the model on d. Classes that a hard margin cannot separate are no error: see Fitted.Status.
func (s Spec) Fit(ctx context.Context, d *Data, settings solver.Settings) (*Fitted, error) {
	fits, err := s.FitPath(ctx, d, []Bound{s.C}, settings)
	if err != nil {
		return nil, err
	}
	return fits[0], nil
}

// FitPath is Fit for each of several values of C in turn. Every solve starts from the one before,
// so an ascending path costs little more than its last step.
func (s Spec) FitPath(ctx context.Context, d *Data, path []Bound, settings solver.Settings) ([]*Fitted, error) {
	if len(path) == 0 {
		return nil, fieldErrorf("C", "the path has no values of C")
	}
	blank, x, err := s.pose(d)
	if err != nil {
		return nil, err
	}
	blank.Threads = settings.Threads
	settings.Tolerance = cmp.Or(s.Tolerance, settings.Tolerance)
	settings.MaxIterations = cmp.Or(s.MaxIterations, settings.MaxIterations)
	fits := make([]*Fitted, len(path))
	for i, bound := range path {
		fits[i] = blank.withBound(bound)
	}
	err = jobs.Each(ctx, len(blank.Machines), settings, func(ctx context.Context, p int, share solver.Settings) error {
		return solveMachine(ctx, fits, p, blank.problem(p, x, d), share)
	})
	if err != nil {
		return nil, err
	}
	for _, fit := range fits {
		fit.gatherVectors(x)
		if err := fit.calibrate(ctx, x, d, settings); err != nil {
			return nil, err
		}
	}
	return fits, nil
}

// withBound returns a copy that is ready to be solved for one value of C.
func (f *Fitted) withBound(bound Bound) *Fitted {
	fit, model := *f, *f.Model
	model.Machines = slices.Clone(f.Machines)
	fit.Model = &model
	fit.Solutions = make([]*solver.Result, len(f.Machines))
	if !f.Spec.CFromTarget {
		fit.Spec.C = bound
	}
	if fit.Spec.C.Rule == solver.Fixed {
		fit.Spec.C.Value = cmp.Or(fit.Spec.C.Value, 1)
	}
	return &fit
}

// solveMachine solves machine p of each fit, in turn.
func solveMachine(ctx context.Context, fits []*Fitted, p int, problem solver.Problem, settings solver.Settings) error {
	reclaimCaches(settings.CacheBytes)
	defer abandonCache(len(fits[0].Rows[p]), settings.CacheBytes)
	trainer, err := solver.NewTrainer(problem, settings)
	if err != nil {
		return err
	}
	for _, fit := range fits {
		solution, err := trainer.Solve(ctx, fit.Spec.C.Value, fit.Spec.C.Rule)
		if err != nil {
			return err
		}
		fit.adopt(p, solution)
	}
	return nil
}

// adopt makes machine p from its solution, in the target's own units. Support still counts training rows.
func (f *Fitted) adopt(p int, solution *solver.Result) {
	f.Solutions[p] = solution
	machine, function := &f.Machines[p], solution.Model
	if function == nil {
		machine.Absent = true
		return
	}
	machine.B = f.TargetShift + f.TargetUnit*function.B
	if f.Formulation == solver.OneClass && solution.Status.Converged() {
		machine.B += edgeWidth(solution)
	}
	if function.W != nil {
		machine.W = times(f.TargetUnit, function.W)
		return
	}
	machine.Coef = times(f.TargetUnit, function.Coef)
	for i, alpha := range solution.Alpha {
		if alpha > 0 {
			machine.Support = append(machine.Support, f.Rows[p][i])
		}
	}
	if len(f.Machines) > 1 {
		function.Vectors = nil // a copy for each pair would take many times the memory of the data
	}
}

// edgeWidth returns what b must gain for the rows on the edge of a one-class region to lie inside it. Their g(x) is 0
// but for the violation and rounding, which would otherwise decide their label, and that of any new row like them.
func edgeWidth(solution *solver.Result) float64 {
	const rounding = 1e-12 // of b, which is as large as the sum that it cancels
	width := 0.0
	for row, g := range solution.Decision {
		if solution.Slack[row] == 0 {
			width = max(width, -g)
		}
	}
	return width + rounding*math.Abs(solution.Model.B)
}

// times returns values itself for the factor 1.
func times(factor float64, values []float64) []float64 {
	if factor == 1 {
		return values
	}
	scaled := make([]float64, len(values))
	for i, value := range values {
		scaled[i] = factor * value
	}
	return scaled
}

// gatherVectors keeps each support vector once, from the prepared rows x, and points the machines at them.
func (f *Fitted) gatherVectors(x mat.Matrix) {
	var kept []int
	places := map[int]int{}
	for _, machine := range f.Machines {
		for k, row := range machine.Support {
			place, known := places[row]
			if !known {
				place = len(kept)
				places[row] = place
				kept = append(kept, row)
			}
			machine.Support[k] = place
		}
	}
	switch {
	case len(kept) == 0:
	case len(f.Machines) == 1:
		f.Vectors = f.Solutions[0].Model.Vectors
	default:
		f.Vectors = matrices.SelectRows(x, kept)
	}
}
