package figure

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

const (
	// noise is the relative size of rounding error, at which a logarithmic axis ends.
	noise = 1e-16
	// mostMarkedSteps is the number of steps up to which each has a symbol.
	mostMarkedSteps = 40
)

// history is what the solver reported on its way to a solution.
type history struct {
	reports []solver.Progress
	result  *solver.Result
}

// convergences draws how far the solver is from the optimum at each step. One fit also gets a panel of its
// support vectors.
func (p picture) convergences(ctx context.Context, subjects []*subject) (content, error) {
	var c content
	for _, s := range subjects {
		h, err := record(ctx, s, p.Settings)
		if err != nil {
			return content{}, err
		}
		distances := p.distances(h)
		distances.Axes = p.titled(distances.Axes, s, h.outcome()...)
		if len(p.Panels) > 0 {
			c.panels = append(c.panels, distances)
			continue
		}
		vectors := p.supportVectorCounts(h)
		distances.Title, vectors.Title = "Distance from the optimum", "Support vectors"
		c.note, distances.Caption = distances.Caption, nil
		c.panels = []plotting.Panel{distances, vectors}
	}
	c.note = p.sharedNote(subjects, append(subjects[0].firstMachineName(), c.note...)...)
	return c, nil
}

// firstMachineName says which of several machines is solved.
func (s *subject) firstMachineName() []string {
	if len(s.Machines) == 1 {
		return nil
	}
	machine, names, rival := s.Machines[0], s.classNames(), "the rest"
	if machine.Negative != learn.NoClass {
		rival = names[machine.Negative]
	}
	return []string{fmt.Sprintf("%s against %s, the first of %d problems", names[machine.Positive], rival, len(s.Machines))}
}

// record solves the first machine's problem again, from the start. A rule for C takes several solves,
// so it is replaced by the bound that it gave.
func record(ctx context.Context, s *subject, settings solver.Settings) (history, error) {
	problem := s.Problem(0, s.train.Data)
	if problem.Rule != solver.Fixed {
		problem.C, problem.Rule = s.Solutions[0].C, solver.Fixed
	}
	if s.Spec.Tolerance != 0 {
		settings.Tolerance = s.Spec.Tolerance
	}
	if s.Spec.MaxIterations != 0 {
		settings.MaxIterations = s.Spec.MaxIterations
	}
	var reports []solver.Progress
	settings.EveryStep = true
	settings.Progress = func(report solver.Progress) { reports = append(reports, report) }
	result, err := solver.Train(ctx, problem, settings)
	if err != nil {
		return history{}, err
	}
	if reports == nil { // the start was the answer
		reports = []solver.Progress{{SupportVectors: result.SupportVectors, Violation: result.Violation}}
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
	phrases := []string{counted(h.steps(), "step"), "final objective " + digits.Significant(h.result.Objective, 6)}
	if !h.result.Status.Converged() {
		phrases = append(phrases, "stopped short of the optimum")
	}
	return phrases
}

// series returns a value of each report against its step.
func (h history) series(name string, symbol int, value func(solver.Progress) float64) plotting.Series {
	series := plotting.Series{Name: name, Symbol: symbol, Unmarked: len(h.reports) > mostMarkedSteps}
	for _, report := range h.reports {
		series.X, series.Y = append(series.X, float64(report.Steps)), append(series.Y, value(report))
	}
	return series
}

func (p picture) stepAxis(h history) plotting.Axis {
	axis := p.axes("solver step", "").X
	if h.steps() < 8 {
		axis.Ticks = wholeTicks(0, h.steps())
	}
	return axis
}

// distances draws on a logarithmic axis, where values that rounding cannot tell from 0 lie on the floor.
func (p picture) distances(h history) plotting.Curves {
	logarithm := func(value float64) float64 {
		if !isScore(value) {
			return math.NaN()
		}
		return math.Log10(max(value, noise))
	}
	final := h.reports[len(h.reports)-1].Objective
	gap := h.series("objective above its final value, relative", 0, func(r solver.Progress) float64 {
		return logarithm((r.Objective - final) / max(math.Abs(final), noise))
	})
	violation := h.series("violation of the optimality conditions", 1, func(r solver.Progress) float64 {
		return logarithm(r.Violation)
	})
	drawn := slices.DeleteFunc(slices.Concat(gap.Y, violation.Y), math.IsNaN)
	y := powerAxis(p.YLabel, slices.Min(append(drawn, 0)), slices.Max(append(drawn, 0)))
	if p.YLim != nil && p.YLim[0] > 0 {
		y = powerAxis(p.YLabel, math.Log10(p.YLim[0]), math.Log10(p.YLim[1]))
	}
	return plotting.Curves{Axes: plotting.Axes{X: p.stepAxis(h), Y: y}, Series: []plotting.Series{gap, violation}}
}

func (p picture) supportVectorCounts(h history) plotting.Curves {
	counts := h.series("", 2, func(r solver.Progress) float64 { return float64(r.SupportVectors) })
	most := slices.Max(counts.Y)
	y := plotting.Axis{Label: "rows with α > 0", Min: -0.05 * most, Max: 1.08*most + 0.1}
	if most < 8 {
		y.Ticks = wholeTicks(0, int(most))
	}
	return plotting.Curves{Axes: plotting.Axes{X: p.stepAxis(h), Y: y}, Series: []plotting.Series{counts}}
}
