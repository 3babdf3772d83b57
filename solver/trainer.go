package solver

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/gram"
	"github.com/svmlab/svmlab/solver/internal/primal"
	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

// A linear problem with more rows than this is first approached through w. Smaller ones gain nothing.
const primalAbove = 1000

// Trainer solves one data set and kernel for several values of C. It keeps its kernel columns and
// starts each search from the last solution, so ascending C is fastest. It is not safe for concurrent use.
type Trainer struct {
	problem  Problem
	settings Settings
	given    *table.Table // the rows as they came
	rows     *table.Table // the same, less centre
	centre   []float64    // nil for the origin
	matrix   *gram.Matrix
	state    *dual.State

	bound      float64   // the C that state is feasible for
	solved     bool      // state is a solution for bound, and so a warm start
	w          []float64 // of that state, for the linear kernel
	iterations int
}

// NewTrainer checks p and prepares to solve it. It ignores p.C and p.Rule.
func NewTrainer(p Problem, s Settings) (*Trainer, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	s, err := s.withDefaults(len(p.Y))
	if err != nil {
		return nil, err
	}
	t := &Trainer{problem: p, settings: s, given: table.New(p.X), bound: math.Inf(1)}
	if p.Kernel.IsLinear() || p.Kernel.Type == kernel.RBF {
		t.centre = t.given.Centre()
	}
	t.rows = t.given.Arrange(t.given.Cols, t.centre)
	t.matrix = gram.New(p.Kernel, t.rows, t.rows, s.Threads, s.CacheBytes)
	if !(t.matrix.Largest() <= maxMagnitude) {
		return nil, overflowError(p.Kernel, t.given)
	}
	t.state = dual.New(t.matrix, p.Y)
	return t, nil
}

// overflowError blames a value that is not finite if there is one, and otherwise the kernel.
func overflowError(k kernel.Kernel, x *table.Table) error {
	for i := range x.Rows {
		index, values := x.Row(i)
		if at := slices.IndexFunc(values, func(v float64) bool { return !finite(v) }); at >= 0 {
			return fieldErrorf("X", "element (%d, %d) of X is %g", i, index[at], values[at])
		}
	}
	problem := fmt.Sprintf("the %v overflows on this data: scale the features or use smaller kernel settings", k)
	return overflow{&FieldError{Field: "Kernel", Problem: problem}}
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// Solve trains with the bound c, or with the bound that rule gives.
func (t *Trainer) Solve(ctx context.Context, c float64, rule Rule) (*Result, error) {
	t.iterations = 0
	switch {
	case rule == MaxAlpha || rule == MeanAlpha || rule == Fixed && math.IsInf(c, 1):
		return t.solveUnbounded(ctx, rule)
	case rule != Fixed:
		return nil, fieldErrorf("Rule", "unknown rule %d for C", rule)
	case !inRange(c):
		return nil, fieldErrorf("C", "the bound C is %g: it must be infinite or lie between %g and %g", c, 1/maxMagnitude, maxMagnitude)
	}
	return t.solveBounded(ctx, c)
}

func (t *Trainer) solveBounded(ctx context.Context, c float64) (*Result, error) {
	found, err := t.search(ctx, c)
	if err != nil {
		return nil, err
	}
	return t.result(found), nil
}

// search leaves the minimum for the bound c in t.state.
func (t *Trainer) search(ctx context.Context, c float64) (dual.Result, error) {
	t.setBound(c)
	s := t.state
	if t.problem.Kernel.IsLinear() && len(s.Beta) > primalAbove && finite(c) {
		primal.Approach(ctx, primal.Problem{
			X: t.rows, Y: t.problem.Y, Lower: s.Lower, Upper: s.Upper,
			Threads: t.settings.Threads, Tolerance: t.settings.Tolerance,
			Progress: func(violation float64) { t.report(0, violation) },
		}, s.Beta)
	}
	found, err := t.minimise(ctx, s, t.settings.Tolerance)
	if err == nil && t.problem.Kernel.IsLinear() {
		found, err = t.refineWeights(ctx, found)
	}
	if t.solved = err == nil && found.Status != gp.Unbounded; !t.solved {
		clear(s.Beta)
	}
	return found, err
}

func (t *Trainer) minimise(ctx context.Context, s *dual.State, tolerance float64) (dual.Result, error) {
	found, err := s.Solve(ctx, dual.Settings{Tolerance: tolerance, MaxIterations: t.settings.MaxIterations, Progress: t.report})
	t.iterations += found.Iterations
	return found, err
}

// setBound sets the box for c and moves the last solution into it. Scaling by the ratio of the bounds keeps
// the rows at a bound there, and most of them belong there. An indefinite problem starts from zero,
// as its stationary point would otherwise depend on the earlier calls.
func (t *Trainer) setBound(c float64) {
	s, ratio := t.state, c/t.bound
	switch {
	case !t.solved || !finite(c) || !finite(t.bound) || !t.problem.Kernel.Semidefinite():
		ratio = 0
	case ratio > 1 && t.countAtBound(t.bound) == 0:
		ratio = 1 // the bound was idle, and a larger one will be
	}
	scaled := func(i int, beta float64) float64 {
		bound, alpha := c*t.weight(i), math.Abs(beta)
		if ratio != 0 && ratio != 1 && alpha == t.bound*t.weight(i) {
			return t.problem.Y[i] * bound
		}
		return t.problem.Y[i] * min(ratio*alpha, bound)
	}
	// The linear kernel's gradient is cheap, and its searches move β outside Solve.
	if ratio != 0 && !t.problem.Kernel.IsLinear() {
		s.Scale(ratio, scaled)
	} else {
		for i, beta := range s.Beta {
			s.Beta[i] = scaled(i, beta)
		}
	}
	for i, y := range t.problem.Y {
		bound := c * t.weight(i)
		s.Lower[i], s.Upper[i] = min(0, y*bound), max(0, y*bound)
	}
	gp.Rebalance(s.Beta, s.Lower, s.Upper, 0)
	t.bound = c
}

func (t *Trainer) weight(i int) float64 {
	if t.problem.Weights == nil {
		return 1
	}
	return t.problem.Weights[i]
}

func (t *Trainer) countAtBound(c float64) (count int) {
	for i, beta := range t.state.Beta {
		if math.Abs(beta) >= c*t.weight(i) {
			count++
		}
	}
	return count
}

func (t *Trainer) report(iterations int, violation float64) {
	if t.settings.Progress != nil {
		support := floats.Count(func(beta float64) bool { return beta != 0 }, t.state.Beta)
		t.settings.Progress(Progress{Iterations: t.iterations + iterations, SupportVectors: support, Violation: violation})
	}
}
