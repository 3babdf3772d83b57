package figure

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// subject is a fit with what the figures need to know of each training row.
type subject struct {
	*learn.Fitted
	cfg    *config.Config
	set    *dataset.Set
	solved bool // there is a model: every pair has a machine
	marks  []plotting.Mark
	// lead is a row's least decision value in favour of its own class: y·g(x) with two classes.
	lead []float64
}

func newSubject(ctx context.Context, cfg *config.Config, set *dataset.Set, fit *learn.Fitted) (*subject, error) {
	rows := len(set.Class)
	s := &subject{Fitted: fit, cfg: cfg, set: set, marks: make([]plotting.Mark, rows), lead: slices.Repeat([]float64{math.Inf(1)}, rows)}
	s.solved = fit.Status() != solver.NotSeparable
	for pair := range fit.Solutions {
		s.readPair(pair)
	}
	if !s.solved {
		return s, nil
	}
	return s, s.markErrors(ctx)
}

func (s *subject) isBinary() bool { return len(s.set.Classes) == 2 }

func (s *subject) readPair(index int) {
	pair, solution, rows := s.Machines[index], s.Solutions[index], s.Rows[index]
	if solution.Model == nil {
		for _, k := range solution.Overlap {
			s.marks[rows[k]] |= plotting.Overlapping
		}
		return
	}
	if !s.solved {
		return
	}
	for k, row := range rows {
		lead := solution.Decision[k]
		if s.set.Class[row] == pair.Negative {
			lead = -lead
		}
		s.lead[row] = min(s.lead[row], lead)
		switch alpha := solution.Alpha[k]; {
		case alpha == s.bound(solution, s.set.Class[row]):
			s.marks[row] = plotting.BoundedVector
		case alpha > 0 && s.marks[row] == 0:
			s.marks[row] = plotting.FreeVector
		}
	}
}

// bound returns the upper bound on α for a class. On separable data max_alpha is a hard margin, which has none.
func (s *subject) bound(solution *solver.Result, class int) float64 {
	if s.cfg.C.Rule == config.MaxAlpha && !solution.Limit {
		return math.Inf(1)
	}
	if s.Weights != nil {
		return solution.C * s.Weights[class]
	}
	return solution.C
}

// markErrors needs a vote only with several classes, and only for the rows that lose to one of them.
func (s *subject) markErrors(ctx context.Context) error {
	var doubtful []int
	for row, lead := range s.lead {
		switch {
		case s.isBinary() && (lead < 0 || lead == 0 && s.set.Class[row] == 1):
			s.marks[row] |= plotting.Misclassified
		case !s.isBinary() && lead <= 0:
			doubtful = append(doubtful, row)
		}
	}
	if doubtful == nil {
		return nil
	}
	predicted, err := s.Classify(ctx, s.set.Subset(doubtful).X)
	if err != nil {
		return err
	}
	for k, row := range doubtful {
		if predicted[k] != s.set.Class[row] {
			s.marks[row] |= plotting.Misclassified
		}
	}
	return nil
}

// count returns the number of rows that have any of the marks.
func (s *subject) count(marks plotting.Mark) (rows int) {
	for _, has := range s.marks {
		if has&marks != 0 {
			rows++
		}
	}
	return rows
}

// isLinear reports whether the model is one hyperplane.
func (s *subject) isLinear() bool {
	return s.isBinary() && s.solved && s.Solutions[0].Model.Kernel.IsLinear()
}

// weights returns w and b of a linear model, in the file's units.
func (s *subject) weights() (w []float64, b float64) {
	return s.Hyperplane(0)
}

// isFlat reports whether w = 0, so that the decision function is a constant and has no boundary.
func (s *subject) isFlat() bool {
	return s.isBinary() && s.solved && s.Solutions[0].Margin == 0 && s.Solutions[0].Model.Kernel.Semidefinite()
}
