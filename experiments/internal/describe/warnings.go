package describe

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/internal/phrase"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

const (
	scaleField   fault.Field = "Data.Scale"
	formOfWField fault.Field = "Output.W"
)

func (run Run) warnings() []fault.Note {
	return slices.Concat(
		run.solverWarnings(),
		foldWarnings("cross-validation", run.Validation),
		foldWarnings("nested cross-validation", run.Nested),
		run.preparationWarnings(),
		run.lengthWarnings(),
	)
}

// solverWarnings passes on the solver's warnings, and names the rows where classes overlap.
// A warning of all machines is given once, and one of many names only the first few.
func (run Run) solverWarnings() []fault.Note {
	const mostNamed = 10
	fit := run.Fit
	var notes []fault.Note
	byMachine, times := make([][]fault.Note, len(fit.Solutions)), map[string]int{}
	for p, solved := range fit.Solutions {
		byMachine[p] = run.machineWarnings(p, solved)
		for _, note := range byMachine[p] {
			times[note.String()]++
		}
	}
	left, named := 0, map[string]int{}
	for p, warnings := range byMachine {
		for _, note := range warnings {
			named[note.String()]++
			if len(byMachine) > 1 && times[note.String()] == len(byMachine) {
				if p == 0 {
					notes = append(notes, fault.Notef("For every machine: %s", note))
				}
				continue
			}
			if named[note.String()] > mostNamed {
				left++
				continue
			}
			if machine := fit.Machines[p]; len(fit.Classes) > 2 {
				note = fault.Notef("For %s against %s: %s",
					fit.Classes[machine.Positive], kkt.ClassName(fit.Classes, machine.Negative), note)
			}
			notes = append(notes, note)
		}
	}
	if left > 0 {
		notes = append(notes, fault.Notef("%d more such warnings, of other pairs of classes, are left out.", left))
	}
	return notes
}

func (run Run) machineWarnings(p int, solved *solver.Result) (notes []fault.Note) {
	for _, warning := range solved.Notes {
		note := fault.Notef("%s", warning.Text)
		if warning.Field == "X" && run.Fit.Scaler == nil {
			note = fault.Notef("%s Try %s: standard.", note, scaleField)
		}
		notes = append(notes, note)
	}
	if solved.Status == solver.NotSeparable && run.Fit.Formulation == solver.CSVC {
		notes = append(notes, run.notSeparable(run.overlapOf(p)))
	}
	return notes
}

// notSeparable takes rows counted from 1, and gives their lines too where a header or a split makes those differ.
func (run Run) notSeparable(rows []int) fault.Note {
	const shown = 20
	var lines []int
	for _, row := range rows {
		if run.Lines != nil {
			lines = append(lines, run.Lines[row-1])
		}
	}
	where := "rows " + phrase.Numbers(rows, shown)
	if lines != nil && !slices.Equal(rows, lines) && slices.Max(lines) != slices.Min(lines) {
		where += " (lines " + phrase.Numbers(lines, shown) + ")"
	}
	return fault.Notef("The classes are not separable, so there is no hard margin: their convex hulls meet among %s. "+
		"Give C a finite value, or try another kernel.", where)
}

func foldWarnings(name string, v learn.Validation) []fault.Note {
	k := slices.IndexFunc(v, func(fold learn.HeldOut) bool { return !fold.Status.Converged() })
	if k < 0 {
		return nil
	}
	return []fault.Note{
		fault.Notef("Fold %d of the %s ended with the status %s, so that has no scores.", k+1, name, v[k].Status),
	}
}

func (run Run) preparationWarnings() (notes []fault.Note) {
	fit := run.Fit
	if fit.Spec.Scale.Method != "" && fit.Scaler == nil {
		notes = append(notes, fault.Notef("A feature is constant, so nothing is scaled, as in e1071 and kernlab."))
	}
	if run.Test == nil {
		return notes
	}
	for j, rows := range fit.Encoder.Unseen(run.Test.X) {
		if rows > 0 {
			name := cmp.Or(run.Train.Features[j].Name, strconv.Itoa(j+1))
			notes = append(notes,
				fault.Notef("Feature %s has a category that no training row has in %d of the test rows; "+
					"it counts as none of the others.", fault.Quote(name), rows))
		}
	}
	return notes
}

func (run Run) lengthWarnings() []fault.Note {
	switch entries := entriesOfW(run.Fit); {
	case run.SparseW || entries <= longW:
		return nil
	case entries > mostListed:
		return []fault.Note{
			fault.Notef("w has %d entries in all, too many to list, so it is given as w_sparse.", entries),
		}
	default:
		return []fault.Note{fault.Notef("w has %d entries in all, nearly all of them 0, which makes the result large. "+
			"Set %s: sparse to leave the zeros out.", entries, formOfWField)}
	}
}
