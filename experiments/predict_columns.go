package experiments

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/modelfile"
	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// outputColumn is one column of what Predict writes.
type outputColumn struct {
	name string
	cell func(row int) string
}

// valuesInABlock bounds the decision values that are held at once: 100 classes have 4,950 for each row.
const valuesInABlock = 1 << 20

// writePredictions writes a line for each row, with its prediction between the columns before and after.
func writePredictions(
	ctx context.Context, w io.Writer, m *modelfile.File, x mat.Matrix, before, after []outputColumn,
) error {
	out, rows := csv.NewWriter(w), matrices.Rows(x)
	size := max(valuesInABlock/len(m.Machines), 1)
	for start := 0; start < rows; start += size {
		block := make([]int, min(size, rows-start))
		for k := range block {
			block[k] = start + k
		}
		part := x
		if len(block) < rows {
			part = matrices.SelectRows(x, block)
		}
		predicted, err := predictions(ctx, m, part)
		if err != nil {
			return err
		}
		if start == 0 {
			var names []string
			for _, column := range slices.Concat(before, predicted, after) {
				names = append(names, sheet.Text(column.name))
			}
			_ = out.Write(names) // the writer keeps its first error
		}
		var record []string
		for k, row := range block {
			record = appendCells(record[:0], before, row)
			record = appendCells(record, predicted, k)
			record = appendCells(record, after, row)
			_ = out.Write(record)
		}
	}
	out.Flush()
	return out.Error()
}

func appendCells(record []string, columns []outputColumn, row int) []string {
	for _, column := range columns {
		record = append(record, column.cell(row))
	}
	return record
}

func keptColumns(kept []dataset.Kept) (columns []outputColumn) {
	for _, column := range kept {
		cell := func(row int) string { return sheet.Text(column.Cells[row]) }
		columns = append(columns, outputColumn{column.Name, cell})
	}
	return columns
}

func numberColumn(name string, values *mat.Dense, j int) outputColumn {
	return outputColumn{name, func(row int) string { return sheet.Number(values.At(row, j)) }}
}

// predictions returns the columns that the model gives for the rows of x.
func predictions(ctx context.Context, m *modelfile.File, x mat.Matrix) ([]outputColumn, error) {
	values, err := m.DecideAll(ctx, x)
	if err != nil {
		return nil, err
	}
	switch m.Task() {
	case metric.Regression:
		return []outputColumn{numberColumn("value", values, 0)}, nil
	case metric.Novelty:
		label := func(row int) string {
			if values.At(row, 0) > 0 {
				return "1"
			}
			return "-1"
		}
		return []outputColumn{{"label", label}, numberColumn("decision", values, 0)}, nil
	case metric.Classification:
		probabilities, err := probabilityColumns(ctx, m, x)
		return slices.Concat(classColumns(m, values), probabilities), err
	}
	return nil, fmt.Errorf("cannot predict with a model of the task %v", m.Task())
}

// classColumns returns the label and the decision value of each machine.
func classColumns(m *modelfile.File, values *mat.Dense) []outputColumn {
	label := func(row int) string {
		return sheet.Text(m.Classes[m.Elect(func(p int) float64 { return values.At(row, p) })])
	}
	columns := []outputColumn{{"label", label}}
	if len(m.Classes) == 2 {
		return append(columns, numberColumn("decision", values, 0))
	}
	for p, machine := range m.Machines {
		rival := "rest"
		if machine.Negative != learn.NoClass {
			rival = m.Classes[machine.Negative]
		}
		columns = append(columns, numberColumn(m.Classes[machine.Positive]+" vs "+rival, values, p))
	}
	return columns
}

func probabilityColumns(ctx context.Context, m *modelfile.File, x mat.Matrix) (columns []outputColumn, err error) {
	if !m.HasProbabilities() {
		return nil, nil
	}
	probabilities, err := m.Probabilities(ctx, x)
	if err != nil {
		return nil, err
	}
	for class, name := range m.Classes {
		columns = append(columns, numberColumn("P("+name+")", probabilities, class))
	}
	// This is the label of svm-predict -b 1. Near the boundary it may differ from the vote.
	likeliest := func(row int) string { return sheet.Text(m.Classes[floats.MaxIdx(probabilities.RawRowView(row))]) }
	return append(columns, outputColumn{"likeliest", likeliest}), nil
}
