package match

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/internal/jobs"
	"github.com/svmlab/svmlab/plotting/compare"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// How exactly models are solved: loosely for their cost, and to the spec's own tolerance for a verdict.
// One that needs more iterations than these is passed over.
const (
	looseTolerance  = 2e-3
	looseIterations = 200
	exactIterations = 3000
)

// trial is a setting with the plot's cost for it, which is +Inf if it could not be solved.
type trial struct {
	setting
	cost float64
}

// searcher is the state of one search or diagnosis.
type searcher struct {
	Problem
	ctx      context.Context
	sizes    map[learn.Scaling]sizes
	families []*family // all that have been admitted
	trials   []trial   // on all the rows, in a fixed order
	straight bool      // see Answer.Straight
	tried    atomic.Int64
	verdicts sync.Map // of each setting that has been judged, whether it passed
}

func newSearcher(ctx context.Context, p Problem) *searcher {
	p.Spec.Probability, p.Settings.Progress = false, nil
	return &searcher{Problem: p, ctx: ctx, sizes: map[learn.Scaling]sizes{}}
}

// inParallel returns what do makes of each item, in order. The error is that of the context.
func inParallel[T, R any](s *searcher, items []T, do func(T, solver.Settings) R) ([]R, error) {
	made := make([]R, len(items))
	err := jobs.Each(s.ctx, len(items), s.Settings, func(_ context.Context, i int, share solver.Settings) error {
		made[i] = do(items[i], share)
		return nil
	})
	return made, cmp.Or(err, s.ctx.Err())
}

// tryAll returns the trials of all the paths, on the given rows.
func (s *searcher) tryAll(paths [][]setting, rows *learn.Data) ([]trial, error) {
	trials, err := inParallel(s, paths, func(path []setting, share solver.Settings) []trial {
		return s.try(path, rows, share)
	})
	return slices.Concat(trials...), err
}

// try returns the trials of settings that differ only in C, which ascends.
// If rows are a sample, C is raised in proportion, so that the errors weigh as much as those of all rows would.
func (s *searcher) try(path []setting, rows *learn.Data, share solver.Settings) []trial {
	trials, bounds := make([]trial, len(path)), make([]learn.Bound, len(path))
	for i, setting := range path {
		trials[i] = trial{setting, math.Inf(1)}
		bounds[i] = setting.spec().C
		bounds[i].Value *= float64(s.Train.Len()) / float64(rows.Len())
	}
	s.count(len(path))
	spec := path[0].spec()
	spec.Tolerance, spec.MaxIterations = looseTolerance, looseIterations
	fits, err := spec.FitPath(s.ctx, rows, bounds, share)
	if err != nil { // such as a ν that these classes do not allow, or a kernel that overflows
		return trials
	}
	for i, fit := range fits {
		if i > 0 && isHardMargin(fits[i-1]) {
			trials[i].cost = trials[i-1].cost
		} else if fit.Status().Converged() {
			trials[i].cost = s.cost(path[i].family.flaw.apply(fit.Model))
		}
	}
	return trials
}

// isHardMargin reports whether no α is at its bound, so that a greater C changes nothing.
func isHardMargin(fit *learn.Fitted) bool {
	isSoft := func(r *solver.Result) bool { return r.AtBound > 0 || !r.Status.Converged() }
	return fit.Spec.Loss != solver.SquaredHinge && fit.Spec.Formulation != solver.NuSVR &&
		!slices.ContainsFunc(fit.Solutions, isSoft)
}

func (s *searcher) count(models int) {
	tried := s.tried.Add(int64(models))
	if s.Progress != nil {
		s.Progress(int(tried))
	}
}

// cost is +Inf for a model that overflows within the plot.
func (s *searcher) cost(m *learn.Model) float64 {
	cost, err := s.Plot.Cost(published.Boundary(s.ctx, m))
	if err != nil {
		return math.Inf(1)
	}
	return cost
}

// verdictOn is undecided for a model that overflows within the plot.
func (s *searcher) verdictOn(m *learn.Model) *compare.Judgement {
	judgement, err := s.Plot.Judge(published.Boundary(s.ctx, m))
	if err != nil {
		return &compare.Judgement{Verdict: compare.Undecided}
	}
	return judgement
}

// solve fits a setting as a run would. It returns nil if that gives no solution.
func (s *searcher) solve(setting setting, share solver.Settings) *learn.Fitted {
	spec := setting.spec()
	spec.MaxIterations = cmp.Or(spec.MaxIterations, exactIterations)
	fit, err := spec.Fit(s.ctx, s.Train, share)
	if err != nil || !fit.Status().Converged() {
		return nil
	}
	return fit
}

// passes reports whether a setting, solved as a run would solve it, has the plot's full verdict of a match.
func (s *searcher) passes(setting setting, share solver.Settings) bool {
	if known, ok := s.verdicts.Load(setting); ok {
		return known.(bool)
	}
	fit := s.solve(setting, share)
	passed := fit != nil && s.verdictOn(setting.family.flaw.apply(fit.Model)).Verdict == compare.Match
	s.verdicts.Store(setting, passed)
	return passed
}
