package figure

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver"
)

const (
	// noise is the relative size of rounding error, at which a logarithmic axis ends.
	noise = 1e-14
	// mostMarkedSteps is the number of steps up to which each has a symbol.
	mostMarkedSteps = 40
)

// history is what the solver reported on its way to a solution.
type history struct {
	reports []solver.Progress
	result  *solver.Result
}

// convergence draws how far the solver is from the optimum at each step, on a logarithmic axis.
func (p picture) convergence(ctx context.Context, s *subject) (plotting.Panel, string, error) {
	settings := p.Settings
	settings.Tolerance = cmp.Or(s.Spec.Tolerance, settings.Tolerance, solver.DefaultTolerance)
	settings.MaxIterations = cmp.Or(s.Spec.MaxIterations, settings.MaxIterations)
	h, err := record(ctx, s, settings)
	if err != nil {
		return nil, "", err
	}
	curves := h.distances(settings.Tolerance)
	var drawn []float64
	for _, series := range curves {
		drawn = append(drawn, slices.DeleteFunc(slices.Clone(series.Y), math.IsNaN)...)
	}
	axes := p.axes("solver step", "distance from the optimum")
	low, high := slices.Min(drawn), slices.Max(drawn)
	if p.YLim != nil && p.YLim[0] > 0 {
		low, high = math.Log10(p.YLim[0]), math.Log10(p.YLim[1])
	}
	axes.Y = powerAxis(axes.Y.Label, low, high)
	if h.steps() < 8 {
		axes.X.Ticks = wholeTicks(0, h.steps())
	}
	axes, source := p.scored(axes, s, phrases(h.outcome()), s.firstMachineName())
	return plotting.Curves{Axes: axes, Series: curves}, source, nil
}

// firstMachineName says which of several machines is solved.
func (s *subject) firstMachineName() string {
	if len(s.Machines) == 1 {
		return ""
	}
	machine, names := s.Machines[0], s.classNames()
	rival := kkt.ClassName(names, machine.Negative)
	return fmt.Sprintf("%s against %s, the first of %d problems", names[machine.Positive], rival, len(s.Machines))
}

// record solves the first machine's problem again, from the start. A rule for C takes several solves,
// so it is replaced by the bound that it gave.
func record(ctx context.Context, s *subject, settings solver.Settings) (history, error) {
	problem := s.Problem(0, s.train.Data)
	if problem.Rule != solver.Fixed {
		problem.C, problem.Rule = s.Solutions[0].C, solver.Fixed
	}
	var reports []solver.Progress
	settings.EveryStep = true
	settings.Progress = func(report solver.Progress) { reports = append(reports, report) }
	result, err := solver.Train(ctx, problem, settings)
	if err != nil {
		return history{}, err
	}
	if reports == nil { // the start was the answer
		reports = []solver.Progress{{Violation: result.Violation}}
	}
	return history{byStep(reports), result}, nil
}

// byStep keeps the last report of each step. A large linear problem is first approached through w,
// in passes that the solver does not count, and here each of those is a step.
func byStep(reports []solver.Progress) []solver.Progress {
	var kept []solver.Progress
	passes := 0
	for k, report := range reports {
		if k > 0 && report.Steps == 0 && report.Violation != reports[k-1].Violation {
			passes++
			if report.Objective == reports[k-1].Objective { // a pass does not compute it
				report.Objective = math.NaN()
			}
		}
		report.Steps += passes
		if k > 0 && report.Steps == kept[len(kept)-1].Steps {
			kept = kept[:len(kept)-1]
		}
		kept = append(kept, report)
	}
	return kept
}

func (h history) steps() int { return h.reports[len(h.reports)-1].Steps }

func (h history) outcome() []string {
	outcome := []string{counted(h.steps(), "step"), "final objective " + digits.Significant(h.result.Objective, 6)}
	if !h.result.Status.Converged() {
		outcome = append(outcome, "stopped short of the optimum")
	}
	return outcome
}

// series returns a value of each report against its step.
func (h history) series(name string, symbol int, value func(solver.Progress) float64) plotting.Series {
	series := plotting.Series{Name: name, Symbol: symbol, Unmarked: len(h.reports) > mostMarkedSteps}
	for _, report := range h.reports {
		series.X = append(series.X, float64(report.Steps))
		series.Y = append(series.Y, value(report))
	}
	return series
}

// distances returns logarithms. Values that rounding cannot tell from 0 lie on the floor.
func (h history) distances(tolerance float64) []plotting.Series {
	logarithm := func(value float64) float64 {
		if !isFinite(value) {
			return math.NaN()
		}
		return math.Log10(max(value, noise))
	}
	final := h.reports[len(h.reports)-1].Objective
	excess := h.series("objective's relative excess", 0, func(r solver.Progress) float64 {
		return logarithm((r.Objective - final) / cmp.Or(math.Abs(final), 1))
	})
	violation := h.series("violation", 1, func(r solver.Progress) float64 { return logarithm(r.Violation) })
	goal := h.series("tolerance", 0, func(solver.Progress) float64 { return logarithm(tolerance) })
	goal.Reference = true
	return []plotting.Series{excess, violation, goal}
}
