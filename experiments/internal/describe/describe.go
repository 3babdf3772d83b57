// Package describe computes a result from a fitted model.
package describe

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Run is a fit with all that was measured beside it.
type Run struct {
	Fit   *learn.Fitted
	Train *learn.Data
	Lines []int       // of the training rows, in their file
	Test  *learn.Data // may be nil
	// Tested, if not nil, is what Fit predicts for Test, which then need not be computed again.
	Tested *metric.Predictions
	// Validation and Nested are nil without those kinds of cross-validation.
	Validation, Nested learn.Validation
	SparseW            bool // w is to be written without its zeros
}

// Result describes the run. Its warnings are returned beside it, for the caller to spell.
func Result(ctx context.Context, run Run) (result.Result, []fault.Note, error) {
	header := headerOf(run)
	if header.Status == solver.NotSeparable {
		return result.Result{Header: header}, run.warnings(), nil
	}
	predictions, err := run.Predict(ctx)
	if err != nil {
		return result.Result{}, nil, err
	}
	solution, pairs := run.solutions()
	if predictions.Train.Task == metric.Classification {
		solution.TrainErrors = predictions.Train.Errors()
	}
	metrics := run.metrics(predictions)
	return result.Result{
		Header: header, Solution: solution, Pairs: pairs, Metrics: metrics, Scores: run.scores(predictions, metrics),
	}, run.warnings(), nil
}

func headerOf(run Run) result.Header {
	fit, spec := run.Fit, run.Fit.Spec
	h := result.Header{
		Format: result.Format, Status: run.status(), Rows: run.Train.Len(),
		Features: fit.Features(), Classes: fit.Classes,
		Model: spec.Formulation, Kernel: kernelOf(fit.Kernel), C: commonBound(fit.Solutions), Overlap: run.overlap(),
		Loss: blankIf(spec.Loss, solver.Hinge), Bias: blankIf(spec.Bias, solver.FreeBias),
	}
	if fit.Kernel.Type == kernel.Precomputed {
		h.Features-- // the first column only numbers the rows
	}
	if len(fit.Classes) > 2 {
		h.Multiclass = string(blankIf(spec.Multiclass, learn.OneVsOne))
	}
	if slices.Contains([]solver.Formulation{solver.NuSVC, solver.NuSVR, solver.OneClass}, spec.Formulation) {
		h.Nu = &spec.Nu
	}
	if fit.Task() == metric.Regression {
		h.Epsilon = finite(fit.Solutions[0].Epsilon)
	}
	if fit.TargetUnit != 1 {
		h.TargetUnit = finite(fit.TargetUnit)
	}
	return h
}

// status is the worst of the fit's and the folds', as the scores rest on them all.
func (run Run) status() solver.Status {
	return solver.Worse(run.Fit.Status(), solver.Worse(run.Validation.Status(), run.Nested.Status()))
}

// blankIf returns "" in place of the usual value.
func blankIf[T ~string](value, usual T) T {
	if value == usual {
		return ""
	}
	return value
}

func kernelOf(k kernel.Kernel) result.Kernel {
	out := result.Kernel{Type: string(k.Type), Gamma: k.Gamma, Degree: k.Degree}
	if _, usesCoef0, _ := k.Type.Uses(); usesCoef0 {
		out.Coef0 = &k.Coef0
	}
	return out
}

// commonBound returns the C of the solutions, or nil if it is infinite or they differ.
func commonBound(solutions []*solver.Result) *float64 {
	c := solutions[0].C
	if slices.ContainsFunc(solutions, func(s *solver.Result) bool { return s.C != c }) {
		return nil
	}
	return finite(c)
}

// finite returns nil in place of a number that JSON cannot hold, and 0 in place of −0.
func finite(v float64) *float64 {
	if math.IsInf(v, 0) || math.IsNaN(v) {
		return nil
	}
	return new(v + 0)
}

// overlap returns the rows, from 1, of the first machine that is not separable or,
// if there is a model, of the first that is the limit of classes that are not.
func (run Run) overlap() []int {
	solved := run.Fit.Solved()
	for p, solution := range run.Fit.Solutions {
		if len(solution.Overlap) > 0 && (solved || solution.Status == solver.NotSeparable) {
			return run.overlapOf(p)
		}
	}
	return nil
}

func (run Run) overlapOf(p int) (rows []int) {
	for _, i := range run.Fit.Solutions[p].Overlap {
		rows = append(rows, run.Fit.Rows[p][i]+1)
	}
	return rows
}
