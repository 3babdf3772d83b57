package experiments

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/modelfile"
	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// PredictOptions are the choices of PredictWith. The zero value is what Predict does.
type PredictOptions struct {
	// Keep lists columns of the data file, by name or by number from 1, to copy to the start of each row of output.
	Keep []string
	// Sheet is the sheet of a workbook, by name or by number from 1, where that is not evident.
	Sheet string
	// Variables names the matrix of a MATLAB file, and perhaps its labels, where they are not evident.
	Variables []string
}

// Predict writes to w, as CSV, the prediction for each row of a data file, and returns any warnings about that file.
// That is the label, the decision values and any probabilities, or the value of a regression.
// modelPath is an experiment's folder, or a model file of svmlab or LIBSVM.
// A row with a missing value is an error, unless such rows were dropped or filled in for training.
func Predict(ctx context.Context, w io.Writer, modelPath, dataPath string) (warnings []string, err error) {
	return PredictWith(ctx, w, modelPath, dataPath, PredictOptions{})
}

// PredictWith is Predict with options.
func PredictWith(
	ctx context.Context, w io.Writer, modelPath, dataPath string, options PredictOptions,
) ([]string, error) {
	m, err := modelfile.Open(modelPath)
	if err != nil {
		return nil, inConfigWords(err)
	}
	rows, err := dataset.ReadRows(ctx, rowSpec(m, dataPath, options))
	if bad, ok := errors.AsType[*fault.Error](err); ok && bad.Field == "" {
		return nil, &InputError{File: bad.File, Line: bad.Line, Message: bad.Note.Spell(predictKey)}
	} else if ok {
		return nil, &InputError{File: predictKey(bad.Field), Message: bad.Note.Spell(predictKey)}
	} else if err != nil {
		return nil, err
	}
	if _, width := rows.X.Dims(); rows.ByIndex {
		m.Model = m.ByIndex(width)
	}
	predicted, err := predictions(ctx, m, rows.X)
	if _, ok := errors.AsType[*solver.FieldError](err); ok || errors.Is(err, solver.ErrOverflow) {
		return nil, &InputError{File: dataPath, Message: err.Error()}
	} else if err != nil {
		return nil, err
	}
	columns := append(keptColumns(rows.Kept), predicted...)
	if m.DropMissing { // where rows may be left out, only their lines tie the output to the input
		columns = append(columns, outputColumn{"line", func(row int) string { return strconv.Itoa(rows.Lines[row]) }})
	}
	var warnings []string
	for _, note := range rows.Warnings {
		warnings = append(warnings, note.Spell(predictKey))
	}
	return warnings, writeColumns(w, columns, len(rows.Lines))
}

// predictKey spells a field as the flag that sets it, or else as the key that did for training.
func predictKey(field fault.Field) string {
	flags := map[fault.Field]string{
		dataset.KeepField: "--keep", dataset.SheetField: "--sheet", dataset.VariablesField: "--variables",
	}
	if flag, ok := flags[field]; ok {
		return flag
	}
	return config.Key(field)
}

func rowSpec(m *modelfile.File, path string, options PredictOptions) dataset.RowSpec {
	spec := dataset.RowSpec{Path: path, Like: m.Layout, Missing: table.Refuse, Imported: m.Imported}
	spec.Part = table.Part{Sheet: options.Sheet, Variables: options.Variables}
	for _, name := range options.Keep {
		spec.Keep = append(spec.Keep, dataset.Column{Name: name}) // a number that names no column counts them
	}
	if m.DropMissing {
		spec.Missing = table.Drop
	} else if m.Imputer != nil {
		spec.Missing = table.Keep
	}
	if m.Encoder != nil {
		spec.Like = m.Layout.Knowing(m.Encoder.Seen)
	}
	return spec
}

// outputColumn is one column of what Predict writes.
type outputColumn struct {
	name string
	cell func(row int) string
}

func writeColumns(w io.Writer, columns []outputColumn, rows int) error {
	out, record := csv.NewWriter(w), make([]string, len(columns))
	for k, column := range columns {
		record[k] = sheet.Text(column.name)
	}
	_ = out.Write(record) // the writer keeps its first error
	for row := range rows {
		for k, column := range columns {
			record[k] = column.cell(row)
		}
		_ = out.Write(record)
	}
	out.Flush()
	return out.Error()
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
