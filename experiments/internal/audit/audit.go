// Package audit judges another solver's answer to the problem of a fit.
//
// The test is that of the optimality conditions, so any optimal α passes, and not only ours.
// The fit gives the best objective, and the predictions to compare with.
package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// SolutionField is what an error blames if the file of the solution is absent.
const SolutionField fault.Field = "SOLUTION"

// Subject is the problem that a solution should solve.
type Subject struct {
	Fit         *learn.Fitted
	Train, Test *learn.Data // Test may be nil
	// ClassNamed returns the class that a label stands for, or −1.
	ClassNamed func(label string) int
	// ZeroBased says that the data calls its first feature index 0.
	ZeroBased bool
	// Settings.Tolerance is the largest violation of the optimality conditions that passes.
	Settings solver.Settings
}

// Verdict is the outcome of an audit.
type Verdict string

// The verdicts, from best to worst.
const (
	Optimal    Verdict = "optimal"
	Undecided  Verdict = "undecided"
	NotOptimal Verdict = "not_optimal"
	Infeasible Verdict = "infeasible"
)

func worse(a, b Verdict) Verdict {
	order := []Verdict{Optimal, Undecided, NotOptimal, Infeasible}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// Report is what an audit found. Objectives are summed over the machines.
type Report struct {
	Verdict   Verdict
	Primal    bool // the objectives are the primal's, as the solution has no α
	Objective float64
	Best      *float64 // nil if no optimum is known
	Violation float64
	// Reasons say why it is not optimal, Slips what probably caused that, and Notes how the file was understood.
	Reasons, Slips, Notes []string
	Breaches              []Breach // the worst first
	// Model predicts as the solution does.
	Model *learn.Model
	Differences
}

// Breach is a training row that breaks its optimality condition.
type Breach struct {
	Row       int    // from 1
	Machine   string // empty if there is only one
	Alpha     float64
	Decision  float64
	Violation float64
	Text      string // what is wrong
}

// Judge audits a solution. Its error is a *fault.Error if the solution does not fit the problem at all.
func (s Subject) Judge(ctx context.Context, solution *Solution) (*Report, error) {
	r := &Report{Verdict: Optimal, Best: new(0.0)}
	submitted, err := s.submit(solution, r)
	if err != nil {
		return nil, err
	}
	var findings []*finding
	for p := range s.Fit.Machines {
		m := kkt.Of(s.Fit, s.Train, p)
		readings, err := submitted.readings(&m, p)
		if err != nil {
			return nil, err
		}
		f, err := s.judgeMachine(ctx, m, readings)
		if err != nil {
			return nil, blame(solution, err)
		}
		if submitted.otherProblem != "" { // the rest would only be its symptoms
			f.verdict = worse(f.verdict, NotOptimal)
			f.reasons = nil
			f.slips = nil
		}
		r.add(m.Name, f)
		findings = append(findings, f)
	}
	if submitted.otherProblem != "" {
		r.Reasons = []string{submitted.otherProblem}
	}
	if math.IsInf(r.Objective, 0) || math.IsNaN(r.Objective) {
		return nil, solution.faultf("the objective overflows at these numbers")
	}
	slices.SortStableFunc(r.Breaches, func(a, b Breach) int { return cmp.Compare(b.Violation, a.Violation) })
	r.Model = s.modelOf(submitted.kernel, findings)
	r.Differences, err = s.compare(ctx, r.Model, findings[0].goal)
	return r, blame(solution, err)
}

// blame points the solver's complaint about a point at the file that the point came from.
func blame(solution *Solution, err error) error {
	if _, ok := errors.AsType[*solver.FieldError](err); ok {
		return solution.faultf("%v", err)
	}
	return err
}

// judgeMachine takes the first reading that is optimal or else the nearest to it, and looks for its slips.
func (s Subject) judgeMachine(ctx context.Context, m kkt.Machine, readings []point) (*finding, error) {
	j, note, err := newJudge(ctx, m, readings[0], s.Settings)
	if err != nil {
		return nil, err
	}
	var nearest *finding
	for _, p := range readings {
		f, err := j.judge(ctx, p)
		if err != nil {
			return nil, err
		}
		if nearest == nil || f.verdict == Optimal || f.violation < nearest.violation {
			nearest = f
		}
		if f.verdict == Optimal {
			break
		}
	}
	nearest.notes = append(nearest.notes, note, nearest.given.reading)
	isWrong := nearest.verdict == NotOptimal || nearest.verdict == Infeasible
	if isWrong && m.Solution.Status.Converged() {
		nearest.slips, err = j.slips(ctx, nearest, readings)
	}
	return nearest, err
}

// add takes in the finding of one machine.
func (r *Report) add(machine string, f *finding) {
	r.Verdict, r.Violation = worse(r.Verdict, f.verdict), max(r.Violation, f.violation)
	r.Primal = f.given.coef == nil
	r.Objective += f.objective
	if r.Best != nil && f.best != nil {
		*r.Best += *f.best
	} else {
		r.Best = nil
	}
	named := func(sentence string) string {
		if machine == "" {
			return sentence
		}
		return fmt.Sprintf("%s: %s", machine, sentence)
	}
	for _, reason := range f.reasons {
		r.Reasons = append(r.Reasons, named(reason))
	}
	r.Slips, r.Notes = appendNew(r.Slips, f.slips...), appendNew(r.Notes, f.notes...)
	for _, breach := range f.breaches {
		breach.Machine = machine
		r.Breaches = append(r.Breaches, breach)
	}
}

func appendNew(list []string, sentences ...string) []string {
	for _, sentence := range sentences {
		if sentence != "" && !slices.Contains(list, sentence) {
			list = append(list, sentence)
		}
	}
	return list
}
