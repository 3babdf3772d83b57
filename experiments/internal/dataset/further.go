package dataset

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
)

// readLike reads the chosen columns of a further file into a matrix like the training file's.
func (f *file) readLike(ctx context.Context, c choice, how reading, like *Layout) (*frame, error) {
	switch {
	case like.Kernel:
		how.indices = &table.Indices{ZeroBased: true, Count: like.Features + 1}
	case like.Features > 0:
		how.indices = &table.Indices{ZeroBased: like.ZeroBased, Count: like.Features}
	}
	s, err := f.read(ctx, c, how)
	switch {
	case err != nil:
		return nil, err
	case len(s.rows.Misfits) > 0:
		return nil, s.rows.Misfits[0].Err
	case len(s.lines) == 0:
		return s, nil
	case like.Kernel:
		return s, s.numberFurtherRows()
	case f.Indexed:
		return s, s.keepColumns(like.Chosen)
	}
	return s, nil
}

// The fields that ReadRows blames for the faults in a RowSpec. They are no part of a config.
const (
	rowsField      fault.Field = "Rows"
	KeepField      fault.Field = rowsField + ".Keep"
	SheetField     fault.Field = rowsField + ".Sheet"
	VariablesField fault.Field = rowsField + ".Variables"
)

// RowSpec says how to read a file to predict.
type RowSpec struct {
	Path    string
	Part    table.Part
	Like    Layout // of the training file
	Missing table.Missing
	Keep    []Column // the columns to give as they are written
	// Imported says that Like was only inferred from a model of LIBSVM, which does not record its training file.
	Imported bool
}

// Rows is the rows of a file to predict.
type Rows struct {
	X        mat.Matrix
	Lines    []int
	Kept     []Kept
	Warnings []fault.Note
	ByIndex  bool // column j of X is index j of LIBSVM text, as it is for an imported model
}

// Kept is a column as it is written.
type Kept struct {
	Name  string // its own, or one such as "column 1"
	Cells []string
}

// ReadRows reads a file with the columns of a training file. It may have labels, which are passed over.
func ReadRows(ctx context.Context, spec RowSpec) (rows *Rows, err error) {
	// The titles and header of the training file say nothing of this one.
	dialect := table.Dialect{Decimal: spec.Like.Dialect.Decimal, Encoding: spec.Like.Dialect.Encoding}
	options := table.Options{Dialect: dialect, Part: spec.Part, Section: rowsField, Like: spec.Like.like()}
	_, err = Location{Path: spec.Path}.open(ctx, "", options, func(f *file) error {
		rows, err = f.readRows(ctx, spec)
		return err
	})
	return rows, err
}

func (f *file) readRows(ctx context.Context, spec RowSpec) (*Rows, error) {
	var kept []int
	for _, column := range spec.Keep {
		j, err := f.find(KeepField, column)
		if err != nil {
			return nil, err
		}
		kept = append(kept, j)
	}
	c, err := f.follow(&spec.Like, false, kept)
	if err != nil {
		return nil, err
	}
	var doubts []fault.Note
	if spec.Imported && !f.Indexed && c.label != none && !spec.Like.Kernel {
		doubts = append(doubts,
			fault.Notef("The support vectors use %d features, so the last column is taken for the label. "+
				"If it is a feature, give the rows as LIBSVM text.", spec.Like.Features))
	}
	byIndex := spec.Imported && f.Indexed
	spec.Like.ZeroBased = spec.Like.ZeroBased || byIndex
	c.label = none
	how := reading{missing: spec.Missing, serial: spec.Like.Kernel}
	s, err := f.readLike(ctx, c, how, &spec.Like)
	if err != nil {
		return nil, err
	}
	s, err = s.complete(how)
	if err != nil {
		return nil, err
	}
	unseen, err := s.fillCategories(spec.Like.Categories)
	if err != nil {
		return nil, err
	}
	rows := &Rows{X: s.x, Lines: s.lines, Warnings: slices.Concat(doubts, s.notes(), unseen), ByIndex: byIndex}
	if spec.Missing == table.Keep {
		rows.Warnings = append(rows.Warnings, s.missingNotes(countMissing(s.x))...)
	}
	for _, j := range kept {
		for row, cell := range s.texts[j] {
			if _, err := s.Name(s.lines[row], cell); err != nil {
				return nil, err
			}
			s.texts[j][row] = strings.Clone(cell)
		}
		rows.Kept = append(rows.Kept, Kept{cmp.Or(f.Columns[j].Name, f.Describe(j)), s.texts[j]})
	}
	return rows, nil
}
