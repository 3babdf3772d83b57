package solver

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/gram"
	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

// Trainer solves one data set and kernel for several values of C. It keeps its kernel columns and
// starts each search from the last solution, so ascending C is fastest. It is not safe for concurrent use.
type Trainer struct {
	problem  Problem
	settings Settings
	maxSteps int          // within a working set; 0 unless the caller limits the iterations
	given    *table.Table // the rows as they came
	rows     *table.Table // the same, less centre
	centre   []float64    // nil for the origin, and for every kernel but the linear
	matrix   *gram.Matrix
	posed    *posed
	state    *dual.State // shares the slices of posed

	// These are set by prepare.
	prepared     bool
	scales       scales
	semidefinite bool
	isolated     bool // the kernel matrix is the identity in effect

	solved   bool      // state is a solution for posed, and so a warm start
	w        []float64 // of that state, for the linear kernel
	progress Progress  // of the searches that this call of Solve has finished
}

// NewTrainer checks p and prepares to solve it. It ignores p.C and p.Rule.
func NewTrainer(p Problem, s Settings) (*Trainer, error) {
	p = p.withDefaults()
	if err := p.validate(); err != nil {
		return nil, err
	}
	t := &Trainer{problem: p, maxSteps: s.MaxIterations, given: table.New(p.X), posed: pose(p)}
	s, err := s.withDefaults(t.given.Rows)
	if err != nil {
		return nil, err
	}
	t.settings = s
	if p.Kernel.IsLinear() && p.sumsToZero() {
		t.centre = t.given.Centre()
	}
	t.rows = t.given.Arrange(t.given.Cols, t.centre)
	t.matrix = gram.New(p.Kernel, t.rows, t.rows, s.Threads, s.CacheBytes)
	if err := matrixError(t.matrix, maxMagnitude, p.Kernel, t.given); err != nil {
		return nil, err
	}
	t.state = dual.New(t.matrix, t.posed.Problem)
	return t, nil
}

// prepare learns, once, what takes kernel values to know.
func (t *Trainer) prepare(ctx context.Context) error {
	if t.prepared {
		return nil
	}
	column := make([]float64, t.rows.Rows)
	t.fillColumn(ctx, column, 0)
	t.measure(column)
	t.isolated = t.rowsAreIsolated(ctx, column)
	// A negative constant in K does no harm only while the coefficients' sum is fixed.
	k := t.problem.Kernel
	t.semidefinite = t.matrix.Semidefinite(ctx) &&
		(k.Type != kernel.Polynomial || k.Coef0 >= 0 || t.problem.Bias == FreeBias)
	t.prepared = ctx.Err() == nil
	return ctx.Err()
}

// Solve trains with the bound c, or with the bound that rule gives. NuSVC and OneClass ignore both.
func (t *Trainer) Solve(ctx context.Context, c float64, rule Rule) (*Result, error) {
	if t == nil || t.state == nil {
		return nil, errors.New("the Trainer has no problem: make one with NewTrainer")
	}
	if !t.problem.Formulation.usesC() {
		c, rule = 1, Fixed
	}
	if err := t.problem.validateBound(c, rule); err != nil {
		return nil, err
	}
	if err := t.prepare(ctx); err != nil {
		return nil, err
	}
	t.progress = Progress{}
	switch {
	case rule != Fixed || !finite(c):
		return t.solveUnbounded(ctx, rule)
	case t.problem.Formulation == NuSVR:
		return t.solveNuSVR(ctx, c)
	}
	return t.solveFinite(ctx, c)
}

// solveBounded searches at the finite c itself.
func (t *Trainer) solveBounded(ctx context.Context, c float64) (*Result, error) {
	found, err := t.search(ctx, c)
	switch {
	case err != nil:
		return nil, err
	case found.Ray != nil:
		return t.noMinimum(ctx)
	}
	return t.result(ctx, found), ctx.Err()
}

// noMinimum explains a ray at a finite C, which only the squared hinge can meet.
func (t *Trainer) noMinimum(ctx context.Context) (*Result, error) {
	if !t.semidefinite {
		return nil, fieldErrorf("Loss", "the %v is indefinite on this data, and the squared hinge puts no bound on α, "+
			"so the dual has no minimum: use the hinge loss or a smaller C", t.problem.Kernel)
	}
	// The ridge is lost in the rounding of K. There is nothing better to report than the start.
	t.posed.start(t.state.Beta)
	found, err := t.examine(ctx)
	if err != nil {
		return nil, err
	}
	found.Status = gp.Floor
	return t.result(ctx, found), nil
}

// search leaves the minimum for the bound c in t.state.
func (t *Trainer) search(ctx context.Context, c float64) (found dual.Result, err error) {
	t.moveTo(c)
	if t.problem.Kernel.IsLinear() {
		found, err = t.searchLinear(ctx)
	} else {
		found, err = t.minimise(ctx, t.state, t.settings.Tolerance)
	}
	t.solved = err == nil && found.Status != gp.Unbounded
	return found, err
}

func (t *Trainer) minimise(ctx context.Context, s *dual.State, tolerance float64) (dual.Result, error) {
	settings := dual.Settings{
		Tolerance: tolerance, Unit: t.unit, Margin: t.scales.margin,
		MaxIterations: t.settings.MaxIterations, MaxSteps: t.maxSteps, EveryStep: t.settings.EveryStep && s == t.state,
	}
	if t.settings.Progress != nil {
		settings.Progress = func(p dual.Progress) { t.report(t.after(s, p)) }
	}
	found, err := s.Solve(ctx, settings)
	t.progress = t.after(s, found.Progress)
	if settings.EveryStep && err == nil {
		t.report(t.progress)
	}
	return found, err
}

// after adds the progress of a search on s to that of the earlier ones. Only t.state has the dual's own objective.
func (t *Trainer) after(s *dual.State, p dual.Progress) Progress {
	total := t.progress
	total.Iterations += p.Iterations
	total.Steps += p.Steps
	total.Violation = p.Violation
	if s == t.state {
		total.Objective = p.Objective
	}
	return total
}

func (t *Trainer) report(p Progress) {
	if t.settings.Progress != nil {
		p.SupportVectors = floats.Count(func(c float64) bool { return c != 0 }, t.posed.coefficients(t.state.Beta))
		t.settings.Progress(p)
	}
}

func (t *Trainer) setCost(c float64) {
	t.posed.setCost(c)
	t.posed.setTargets(t.targetShift())
	t.state.Problem = t.posed.Problem
}

// moveTo poses the problem for c and moves the last solution into it. Scaling by the ratio of the bounds keeps
// the variables at a bound there, and most of them belong there.
func (t *Trainer) moveTo(c float64) {
	s, d := t.state, t.posed
	ratio := t.warmRatio(c)
	if ratio == 0 {
		t.setCost(c)
		d.start(s.Beta)
		return
	}
	oldLower, oldUpper := slices.Clone(d.Lower), slices.Clone(d.Upper)
	t.setCost(c)
	scaled := func(v int, beta float64) float64 {
		switch {
		case ratio != 1 && beta == oldLower[v]:
			return d.Lower[v]
		case ratio != 1 && beta == oldUpper[v]:
			return d.Upper[v]
		}
		return min(max(ratio*beta, d.Lower[v]), d.Upper[v])
	}
	if t.problem.Kernel.IsLinear() {
		// The linear kernel's gradient is cheap, and its searches move β outside Solve.
		for v, beta := range s.Beta {
			s.Beta[v] = scaled(v, beta)
		}
	} else {
		s.Scale(ratio, scaled)
	}
	d.Rebalance(s.Beta)
}

// warmRatio returns the factor that makes the last solution a start for c, or 0 to start afresh. An indefinite
// problem starts afresh, as its stationary point would otherwise depend on the earlier calls.
func (t *Trainer) warmRatio(c float64) float64 {
	switch ratio := c / t.posed.c; {
	case !t.solved || !finite(c) || !finite(t.posed.c) || !t.semidefinite:
		return 0
	case ratio > 1 && t.boundIsInactive():
		return 1
	default:
		return ratio
	}
}

// boundIsInactive reports whether no α is at its bound, nor tied to C by its sum.
func (t *Trainer) boundIsInactive() bool {
	for v, beta := range t.state.Beta {
		if math.Abs(beta) >= t.posed.bound(v) {
			return false
		}
	}
	return t.problem.Formulation != NuSVR
}
