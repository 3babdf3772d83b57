package experiments

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/modelfile"
	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/solver"
)

// Predict writes to w, as CSV, the label and the decision values of each row of a data file, and returns
// any warnings about that file. modelPath is an experiment's folder, or a model file of svmlab or LIBSVM.
// A row with a missing value is an error, unless the model was trained with such rows dropped.
func Predict(ctx context.Context, w io.Writer, modelPath, dataPath string) (warnings []string, err error) {
	m, err := modelfile.Open(modelPath)
	if err != nil {
		return nil, explain(err)
	}
	rows, err := dataset.ReadRows(ctx, dataset.RowSpec{Path: dataPath, Like: m.Layout, Missing: missingOf(m)})
	if err != nil {
		return nil, explain(err)
	}
	values, err := m.DecideAll(ctx, rows.X)
	if errors.Is(err, solver.ErrOverflow) {
		return nil, &InputError{File: dataPath, Message: err.Error()}
	} else if err != nil {
		return nil, err
	}
	// Where rows may be left out, only their lines tie the output to the input.
	out, record := csv.NewWriter(w), predictionHeader(m)
	if m.DropMissing {
		record = append(record, "line")
	}
	_ = out.Write(record) // the writer keeps its first error
	for row := range rows.Lines {
		decisions := values.RawRowView(row)
		class := m.Elect(func(p int) float64 { return decisions[p] })
		record = append(record[:0], sheet.Text(m.Classes[class]))
		for _, g := range decisions {
			record = append(record, sheet.Number(g))
		}
		if m.DropMissing {
			record = append(record, strconv.Itoa(rows.Lines[row]))
		}
		_ = out.Write(record)
	}
	out.Flush()
	for _, note := range rows.Warnings {
		warnings = append(warnings, config.Spell(note))
	}
	return warnings, out.Error()
}

// missingOf returns the treatment that missing values had in training.
func missingOf(m *modelfile.File) table.Missing {
	switch {
	case m.DropMissing:
		return table.Drop
	case m.Imputer != nil:
		return table.Keep
	}
	return table.Refuse
}

func predictionHeader(m *modelfile.File) []string {
	if len(m.Classes) == 2 {
		return []string{"label", "decision"}
	}
	header := []string{"label"}
	for _, pair := range m.Machines {
		header = append(header, sheet.Text(m.Classes[pair.Positive]+" vs "+m.Classes[pair.Negative]))
	}
	return header
}
