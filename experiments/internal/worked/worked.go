// Package worked writes the solution of a fit as a textbook would: the quadratic program, its answer,
// and the optimality condition that each row meets.
package worked

import (
	"context"
	"fmt"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// How much a document shows.
const (
	mostMachines  = 6
	mostVariables = 12 // for the whole of H
	cornerSize    = 5  // of a larger H
	mostEntries   = 16 // of a vector
	mostRows      = 30
	mostZeroRows  = 6 // with α = 0, in a table that is shortened
	mostFeatures  = 4 // as columns of the table of rows
)

// Subject is a fit to explain.
type Subject struct {
	Title string
	Fit   *learn.Fitted
	Train *learn.Data
	Lines []int    // of each training row in its file; may be nil
	Notes []string // sentences to say at the start
}

// Write returns the worked solution. As CSV it is a line for each row of each machine, and nothing else.
func Write(ctx context.Context, s Subject, format sheet.Format) (string, error) {
	switch format {
	case sheet.Markdown:
		return s.document(markdown{}), nil
	case sheet.LaTeX:
		return s.document(newLaTeX()), nil
	case sheet.CSV:
		return s.csv(ctx)
	}
	return "", fmt.Errorf("unknown format %q", format)
}

func (s Subject) answer(p int) *answer { return answerOf(new(kkt.Of(s.Fit, s.Train, p))) }

func (s Subject) document(m markup) string {
	d := &document{markup: m}
	d.section(0, "%s", s.Title)
	s.introduce(d)
	machines, level := len(s.Fit.Machines), 1
	for p := range min(machines, mostMachines) {
		a := s.answer(p)
		if machines > 1 {
			d.section(1, "Machine %s: %s", p+1, a.Name)
			level = 2
		}
		d.section(level, "The problem")
		s.sayLabels(d, p)
		sayProblem(d, a.Machine, s.Fit.Spec.C.Rule)
		if a.Solution.Status == solver.NotSeparable {
			d.section(level, "There is no solution")
			sayNoSolution(d, a.Machine)
			continue
		}
		d.section(level, "The solution")
		sayRule(d, a, s.Fit.Spec.C.Rule)
		saySolution(d, a)
		s.sayOriginalUnits(d, p)
		d.section(level, "The rows")
		s.sayRows(d, a)
	}
	return d.String()
}

// introduce says what is done to the data before and after the machines.
func (s Subject) introduce(d *document) {
	fit := s.Fit
	for _, note := range s.Notes {
		d.say("%s", note)
	}
	if fit.Imputer != nil {
		d.say("Missing values are filled in first, from the training rows.")
	}
	if fit.Encoder != nil {
		d.say("A column of categories becomes one feature, 0 or 1, for each of its values.")
	}
	if fit.Encoder != nil && fit.Encoder.Contrasts {
		d.say("As in R, any further such column has none for its first value.")
	}
	if scaler := fit.EncodedScaler(); scaler != nil {
		d.say("The features are scaled first, and $x$ below is a scaled row: " +
			"from each feature take its entry of $m$, and multiply by its entry of $s$.")
		d.show("m ≈ %s", tuple(unproved(scaler.Shift)))
		d.show("s ≈ %s", tuple(unproved(scaler.Factor)))
	}
	if s.scalesTarget() {
		d.say("The target is scaled too: take $%s$ from it and divide by $%s$ to get $y$.",
			fit.TargetShift, fit.TargetUnit)
	}
	if fit.Spec.Probability {
		d.say("Probabilities are fitted afterwards, and are left out here.")
	}
	machines := len(fit.Machines)
	switch {
	case machines == 1:
	case fit.Multiclass == learn.OneVsRest:
		d.say("There are %s machines, one for each class against the rest. The highest $g(x)$ gives the class.",
			machines)
	case fit.Voting == learn.LeastLoss:
		d.say("There are %s machines, one for each pair of classes. The class of least hinge loss wins.", machines)
	default:
		d.say("There are %s machines, one for each pair of classes. The class with the most votes wins.", machines)
	}
	if machines > mostMachines {
		d.say("The first %s are worked out here. The CSV format has the rows of all.", mostMachines)
	}
}

func (s Subject) scalesTarget() bool { return s.Fit.TargetShift != 0 || s.Fit.TargetUnit != 1 }

func (s Subject) sayLabels(d *document, p int) {
	machine, rows := s.Fit.Machines[p], len(s.Fit.Rows[p])
	if machine.Positive == learn.NoClass {
		d.say("There are $n = %s$ training rows.", rows)
		return
	}
	negative := "the rest"
	if machine.Negative != learn.NoClass {
		negative = "the label " + s.Fit.Classes[machine.Negative]
	}
	d.say("There are $n = %s$ training rows, with $y = +1$ for the label %s and $y = −1$ for %s.",
		rows, s.Fit.Classes[machine.Positive], negative)
}

func (s Subject) sayOriginalUnits(d *document, p int) {
	if w, b := s.Fit.Hyperplane(p); w != nil && (s.Fit.Scaler != nil || s.scalesTarget()) {
		d.say("In the data's own units, before scaling, the same function has")
		d.show("w ≈ %s,   b ≈ %s", tuple(unproved(w)), b)
	}
}
