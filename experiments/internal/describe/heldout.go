package describe

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// HeldOutFile is the name of the table of out-of-fold predictions. It holds labels of the data,
// so it never enters a baseline.
const HeldOutFile = "cv_predictions.csv"

// HeldOut returns the folds whose predictions are fair: those of a nested cross-validation, if there is one.
func (run Run) HeldOut() learn.Validation {
	if run.Nested != nil {
		return run.Nested
	}
	return run.Validation
}

// WriteHeldOut writes each training row's out-of-fold prediction as CSV, in the rows' order for each repeat.
// Every fold of HeldOut must have a solution.
func (run Run) WriteHeldOut(w io.Writer) error {
	folds, table := run.HeldOut(), csv.NewWriter(w)
	header, _ := run.cells(folds[0].Predictions, 0)
	_ = table.Write(append([]string{"row", "line", "repeat", "fold"}, header...)) // the writer keeps its first error
	type place struct{ fold, k int }
	places := make([]place, run.Train.Len()) // where each row's prediction is, in this repeat
	filled, repeat, first := 0, 1, 0
	for f, fold := range folds {
		for k, row := range fold.Rows {
			places[row] = place{f, k}
		}
		filled += len(fold.Rows)
		if filled < len(places) {
			continue
		}
		// Every row has been held out once, so the folds from first to f are one repeat.
		for row, at := range places {
			_, cells := run.cells(folds[at.fold].Predictions, at.k)
			_ = table.Write(slices.Concat(numerals(row+1, run.Lines[row], repeat, at.fold-first+1), cells))
		}
		repeat++
		filled, first = 0, f+1
	}
	table.Flush()
	return table.Error()
}

// cells returns the headings and the cells that tell of prediction k.
func (run Run) cells(p metric.Predictions, k int) (header, cells []string) {
	if p.Task == metric.Regression {
		return []string{"target", "value"}, []string{sheet.Number(p.Target[k]), sheet.Number(p.Decision[k])}
	}
	if p.Task == metric.Novelty {
		header, cells = []string{"predicted"}, numerals(2*p.Predicted[k]-1)
	} else {
		names := run.Train.Classes
		header = []string{"label", "predicted"}
		cells = []string{sheet.Text(names[p.Class[k]]), sheet.Text(names[p.Predicted[k]])}
	}
	if p.Decision == nil {
		return header, cells
	}
	return append(header, "decision"), append(cells, sheet.Number(p.Decision[k]))
}

func numerals(numbers ...int) (cells []string) {
	for _, n := range numbers {
		cells = append(cells, strconv.Itoa(n))
	}
	return cells
}
