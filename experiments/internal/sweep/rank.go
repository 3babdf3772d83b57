package sweep

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/internal/tuning"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

const crossValidationField fault.Field = "CrossValidation"

const noneIsBest = "none is ranked best, and this result is that of the first"

// rank makes the table of the plan's rows.
func (p *Plan) rank(rows []Row) *Table {
	t := &Table{Plan: p, Rows: rows, Best: -1}
	if p.Unranked {
		return t
	}
	for place, i := range tuning.Rank(p.Specs(), t.Column(p.Score.String()), p.Score.Metric) {
		rows[i].Rank = place + 1
		if place == 0 {
			t.Best = i
		}
	}
	return t
}

// Warnings says what a reader should know of how the best setting was chosen, or why none was.
func (t *Table) Warnings() []fault.Note {
	scores := slices.DeleteFunc(t.Column(t.Score.String()), math.IsNaN)
	switch {
	case t.mixesTasks():
		return []fault.Note{
			fault.Notef("The settings predict different things, so no score compares them: %s.", noneIsBest),
		}
	case len(scores) == 0:
		return []fault.Note{fault.Notef("No setting has a %s, as it is not defined on these rows or nothing was "+
			"solved: %s. %s gives the status of each.", t.Score, noneIsBest, TableName)}
	}
	var notes []fault.Note
	if lacking := len(t.Rows) - len(scores); lacking > 0 {
		notes = append(notes,
			fault.Notef("%d of the %d settings have no %s and are not ranked; %s gives the status of each.",
				lacking, len(t.Rows), t.Score, TableName))
	}
	switch {
	case t.Unranked:
		notes = append(notes, t.whyUnranked(scores))
	case t.Score.Rows == score.Train:
		notes = append(notes, fault.Notef("The settings are ranked by %s, which rewards overfitting. "+
			"Add %s to choose among them.", t.Score.Title(), crossValidationField))
	case t.Score.Rows == score.Test:
		notes = append(notes, fault.Notef("The best setting was chosen on the test rows, so its %s is optimistic. "+
			"Add %s to choose without them.", t.Score.Title(), crossValidationField))
	}
	return notes
}

func (t *Table) mixesTasks() bool {
	first := learn.TaskOf(t.Settings[0].Spec.Formulation)
	return t.Unranked && slices.ContainsFunc(t.Settings, func(s Setting) bool {
		return learn.TaskOf(s.Spec.Formulation) != first
	})
}

func (t *Table) whyUnranked(scores []float64) fault.Note {
	why := "The settings are scored on different rows, so they are repeats or separate problems"
	if t.Score.Metric.Task == metric.Novelty {
		why = "Without labels no score says which one-class model is right"
	}
	note := fault.Notef("%s: %s.", why, noneIsBest)
	mean, deviation := stat.PopMeanStdDev(scores, nil)
	return fault.Notef("%s Their %s runs from %.4g to %.4g, with mean %.4g and deviation %.2g; see %s.",
		note, t.Score.Title(), slices.Min(scores), slices.Max(scores), mean, deviation, TableName)
}
