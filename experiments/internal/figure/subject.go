package figure

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// subject is a fit with what the figures need to know of each row.
type subject struct {
	*learn.Fitted
	variant    Variant
	train      rowSet
	test       *rowSet          // nil if there are no test rows
	validation learn.Validation // nil unless the experiment has already made it
}

// rowSet is training or test rows, with what the model says of them.
type rowSet struct {
	*learn.Data
	predicted metric.Predictions // empty if there is no model
	marks     []plotting.Mark
}

func newSubject(ctx context.Context, e Experiment, v Variant) (*subject, error) {
	train, err := trainingRows(ctx, e)
	if err != nil {
		return nil, err
	}
	test, err := testRows(ctx, e)
	if err != nil {
		return nil, err
	}
	return &subject{Fitted: e.Fit, variant: v, train: train, test: test, validation: e.Validation}, nil
}

func trainingRows(ctx context.Context, e Experiment) (rowSet, error) {
	marks := solutionMarks(e.Fit, e.Train.Len())
	if !e.Fit.Solved() {
		return rowSet{Data: e.Train, marks: marks}, nil
	}
	predicted, err := e.Fit.Training(ctx, e.Train)
	return rowSet{e.Train, predicted, withErrors(marks, predicted)}, err
}

func testRows(ctx context.Context, e Experiment) (*rowSet, error) {
	if e.Test == nil {
		return nil, nil
	}
	marks := slices.Repeat([]plotting.Mark{plotting.HeldOut}, e.Test.Len())
	switch {
	case !e.Fit.Solved():
		return &rowSet{Data: e.Test, marks: marks}, nil
	case e.Tested != nil:
		return &rowSet{e.Test, *e.Tested, withErrors(marks, *e.Tested)}, nil
	}
	predicted, err := e.Fit.Test(ctx, e.Test)
	return &rowSet{e.Test, predicted, withErrors(marks, predicted)}, err
}

// solutionMarks marks the support vectors or, if there is no model, the rows that prove that there is none.
// A row that is at its bound in any machine counts as bounded.
func solutionMarks(fit *learn.Fitted, rows int) []plotting.Mark {
	marks, solved := make([]plotting.Mark, rows), fit.Solved()
	for machine, solution := range fit.Solutions {
		if solution.Status == solver.NotSeparable {
			for _, k := range solution.Overlap {
				marks[fit.Rows[machine][k]] = plotting.Overlapping
			}
		}
		if !solved {
			continue
		}
		// On separable data the largest α is no bound: the margin is hard.
		isHard := fit.Spec.C.Rule == solver.MaxAlpha && !solution.Limit
		for k, row := range fit.Rows[machine] {
			switch {
			case solution.Bounded[k] && !isHard:
				marks[row] = plotting.BoundedVector
			case solution.Coef[k] != 0 && marks[row] == 0:
				marks[row] = plotting.FreeVector
			}
		}
	}
	return marks
}

func withErrors(marks []plotting.Mark, p metric.Predictions) []plotting.Mark {
	if p.Task != metric.Classification {
		return marks
	}
	for row, class := range p.Predicted {
		if class != p.Class[row] {
			marks[row] |= plotting.Misclassified
		}
	}
	return marks
}

// count returns the number of rows that have any of the marks.
func (r rowSet) count(marks plotting.Mark) (rows int) {
	for _, has := range r.marks {
		if has&marks != 0 {
			rows++
		}
	}
	return rows
}

// The classes that the rows of a one-class model are drawn in.
const (
	inlier = iota
	outlier
)

// class returns the index of a row's symbol, as in classNames.
func (r rowSet) class(row int, task metric.Task) int {
	switch {
	case task == metric.Classification:
		return r.Class[row]
	case task == metric.Novelty && r.predicted.Predicted[row] == 0:
		return outlier
	}
	return inlier
}

func (s *subject) isBinary() bool { return s.Task() == metric.Classification && len(s.Classes) == 2 }

// isLinear reports whether the model is one linear function of the prepared rows.
func (s *subject) isLinear() bool { return s.hasOneFunction() && s.Machines[0].W != nil }

// hasOneFunction reports whether one value g(x) says all about a row.
func (s *subject) hasOneFunction() bool {
	return s.Solved() && (s.isBinary() || s.Task() != metric.Classification)
}

// isFlat reports whether w = 0, so that the decision function of two classes is a constant and has no boundary.
func (s *subject) isFlat() bool {
	return s.isBinary() && s.Solved() && s.Solutions[0].Margin == 0 && s.Kernel.Semidefinite()
}

// mostCategories is the number of categories up to which a column of them can be an axis.
const mostCategories = 20

// fitsAxes reports whether the rows can be drawn as they are, with an axis for each column and one for any target.
func (s *subject) fitsAxes() bool {
	columns := 2
	if s.Task() == metric.Regression {
		columns = 1
	}
	tooMany := func(f learn.Feature) bool { return len(f.Categories) > mostCategories }
	return s.Inputs <= columns && s.Kernel.Type != kernel.Precomputed && !slices.ContainsFunc(s.train.Features, tooMany)
}

// epsilon returns the half-width of a regression's tube, in the target's units.
func (s *subject) epsilon() float64 { return s.Solutions[0].Epsilon * s.TargetUnit }

// multiclassMargins returns how clearly each training row is given its own class:
// its least decision value against another class or, for one against the rest,
// its own class's value less the highest other.
func (s *subject) multiclassMargins() []float64 {
	rows := s.train.Len()
	own, rival := slices.Repeat([]float64{math.Inf(1)}, rows), slices.Repeat([]float64{math.Inf(-1)}, rows)
	for index, machine := range s.Machines {
		for k, row := range s.Rows[index] {
			g, sign := s.Solutions[index].Decision[k], machine.Sign(s.train.Class[row])
			if s.isOneVsRest() && sign < 0 {
				rival[row] = max(rival[row], g)
			} else {
				own[row] = min(own[row], sign*g)
			}
		}
	}
	if s.isOneVsRest() {
		for row := range own {
			own[row] -= rival[row]
		}
	}
	return own
}

func (s *subject) isOneVsRest() bool { return len(s.Machines) > 1 && s.Multiclass == learn.OneVsRest }
