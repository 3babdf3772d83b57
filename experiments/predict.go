package experiments

import (
	"context"
	"errors"
	"io"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/modelfile"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/solver"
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
	if err != nil {
		return nil, inPredictWords(err)
	}
	if _, width := rows.X.Dims(); rows.ByIndex {
		m.Model = m.ByIndex(width)
	}
	var lines []outputColumn
	if m.DropMissing { // where rows may be left out, only their lines tie the output to the input
		lines = []outputColumn{{"line", func(row int) string { return strconv.Itoa(rows.Lines[row]) }}}
	}
	err = writePredictions(ctx, w, m, rows.X, keptColumns(rows.Kept), lines)
	if _, ok := errors.AsType[*solver.FieldError](err); ok || errors.Is(err, solver.ErrOverflow) {
		return nil, &InputError{File: dataPath, Message: err.Error()}
	}
	var warnings []string
	for _, note := range rows.Warnings {
		warnings = append(warnings, note.Spell(predictKey))
	}
	return warnings, err
}

// inPredictWords is inConfigWords with the flags of predict in place of the keys that they stand for.
func inPredictWords(err error) error {
	bad, ok := errors.AsType[*fault.Error](err)
	switch {
	case !ok:
		return err
	case bad.Field == "":
		return &InputError{File: bad.File, Line: bad.Line, Message: bad.Note.Spell(predictKey)}
	}
	return &InputError{File: predictKey(bad.Field), Message: bad.Note.Spell(predictKey)}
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
