package experiments

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/audit"
	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/solver"
)

// What the empty options of Audit stand for.
const (
	DefaultAuditOut       = "results/audit"
	DefaultAuditTolerance = 1e-3
)

// maxAuditTolerance keeps the word optimal from meaning nothing.
const maxAuditTolerance = 1

// AuditOptions are the options of Audit.
type AuditOptions struct {
	Options
	// Tolerance is the largest violation of the optimality conditions that passes, as for svm-train -e.
	// 0 means DefaultAuditTolerance.
	Tolerance float64
	Set       []string // overrides for the config, each as "dotted.key=YAML value"
	Out       string   // the folder for the figure; the experiment's in DefaultAuditOut if empty
}

// AuditReport is the judgement of another solver's answer. With several machines, the objectives are their sums.
type AuditReport struct {
	Optimal bool `json:"optimal"`
	// Verdict is optimal, not_optimal, infeasible or, where that cannot be told, undecided.
	Verdict  string `json:"verdict"`
	Feasible bool   `json:"feasible"`
	// ObjectiveOf is "dual", or "primal" for a solution without α. Both are minimised.
	ObjectiveOf   string   `json:"objective_of"`
	Objective     float64  `json:"objective"`
	BestObjective *float64 `json:"best_objective"` // nil if no optimum is known
	Violation     float64  `json:"violation"`
	Tolerance     float64  `json:"tolerance"`

	Reasons  []string      `json:"reasons,omitempty"`  // why it is not optimal
	Slips    []string      `json:"slips,omitempty"`    // classic mistakes that fit
	Breaches []AuditBreach `json:"breaches,omitempty"` // the worst first

	// These are the rows, from 1, whose prediction is not the optimum's.
	TrainDifferences []int `json:"train_differences,omitempty"`
	TestDifferences  []int `json:"test_differences,omitempty"`
	// LargestDifference is that between the two decision values of a row.
	LargestDifference float64 `json:"largest_difference"`

	Notes   []string `json:"notes,omitempty"`
	Figures []string `json:"figures,omitempty"` // the paths written
}

// AuditBreach is a training row that breaks its optimality condition.
type AuditBreach struct {
	Row       int     `json:"row"`               // from 1
	Machine   string  `json:"machine,omitempty"` // its classes, if there are several machines
	Alpha     float64 `json:"alpha"`             // the optimum's, for a solution without α
	Decision  float64 `json:"decision"`
	Violation float64 `json:"violation"`
	Text      string  `json:"text"` // what is wrong
}

// Audit judges the solution in a file as an answer to an experiment's problem, and draws both boundaries.
// config is a file or the name of a built-in experiment. The solution is a LIBSVM model, a list of α, or JSON
// with alpha, or with w and b. A wrong solution is no error, but one that does not fit the problem is.
func Audit(ctx context.Context, config, solution string, options AuditOptions) (*AuditReport, error) {
	tolerance := cmp.Or(options.Tolerance, DefaultAuditTolerance)
	if !(tolerance > 0 && tolerance < maxAuditTolerance) {
		return nil, &InputError{File: "--tolerance", Message: "expected a number above 0 and below 1, such as 1e-3"}
	}
	j, e, err := loadOne(ctx, config, options.Set, options.Options)
	if err != nil {
		return nil, err
	}
	defer j.progress(Progress{Finished: true})
	theirs, err := audit.Read(solution, e.settings[0].train().Len())
	if err != nil {
		return nil, inConfigWords(err)
	}
	for i := range e.settings { // the best objective must not depend on how soon the config lets the solver stop
		spec := &e.settings[i].spec
		spec.Tolerance, spec.MaxIterations = min(spec.Tolerance, solver.DefaultTolerance), 0
	}
	out := cmp.Or(options.Out, filepath.Join(DefaultAuditOut, j.name))
	if e.cfg.Figure.None {
		out = ""
	}
	f, err := j.fitModel(ctx, e, out)
	if err != nil {
		return nil, err
	}
	found, err := j.auditSubject(f, tolerance).Judge(ctx, theirs)
	if err != nil {
		return nil, f.cfg.Explain(err)
	}
	report := auditReport(found, tolerance)
	files, notes := j.drawAudit(ctx, f, figure.Rival{Name: filepath.Base(solution), Model: found.Model})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	report.Notes = slices.Concat(f.sweepNotes(), report.Notes, spell(f.chosen.data.Warnings), notes)
	report.Figures, err = saveFigures(out, files)
	return report, err
}

func (j job) auditSubject(f *fitted, tolerance float64) audit.Subject {
	train, layout := f.run.Train, f.chosen.data.Train.Layout
	return audit.Subject{
		Fit: f.run.Fit, Train: train, Test: f.run.Test, ZeroBased: layout.ZeroBased && layout.Chosen == nil,
		ClassNamed: func(label string) int { return classNamed(label, train.Classes, f.chosen.cfg.Data.Labels) },
		Settings:   solver.Settings{Tolerance: tolerance, CacheBytes: j.settings.CacheBytes},
	}
}

func auditReport(found *audit.Report, tolerance float64) *AuditReport {
	r := &AuditReport{
		Verdict: string(found.Verdict),
		Optimal: found.Verdict == audit.Optimal, Feasible: found.Verdict != audit.Infeasible,
		ObjectiveOf: "dual", Objective: found.Objective, BestObjective: found.Best,
		Violation: found.Violation, Tolerance: tolerance,
		Reasons: found.Reasons, Slips: found.Slips, Notes: found.Notes,
		TrainDifferences: found.Train, TestDifferences: found.Test, LargestDifference: found.Largest,
	}
	if found.Primal {
		r.ObjectiveOf = "primal"
	}
	for _, breach := range found.Breaches {
		r.Breaches = append(r.Breaches, AuditBreach(breach))
	}
	return r
}

// drawAudit draws both boundaries. A figure that fails is only a note, as the verdict stands without it.
func (j job) drawAudit(ctx context.Context, f *fitted, rival figure.Rival) (files map[string][]byte, notes []string) {
	var drawn figure.Output
	spec, err := f.chosen.figureSpec()
	if err == nil {
		drawn, err = figure.DrawRival(ctx, spec, j.subject(f), "audit", rival)
	}
	switch {
	case err != nil:
		return nil, []string{fmt.Sprintf("There is no figure: %v.", f.cfg.Explain(err))}
	case drawn.Files == nil && spec.Formats != nil && f.run.Fit.Solved():
		return nil, []string{"There is no figure, as several classes can be drawn only with two features."}
	}
	return drawn.Files, spell(drawn.Warnings)
}
