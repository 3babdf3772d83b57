package dataset

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/internal/matrices"
)

// A frame is the chosen columns of a file, before labels and categories are given their numbers.
type frame struct {
	*file
	choice
	rows    *table.Rows      // as they were read
	x       mat.Matrix       // the columns of categories are still 0
	lines   []int            // of each row
	texts   map[int][]string // by column
	coded   map[int]*coding  // built by coding
	dropped []int            // lines with a missing value
}

// reading is how to read the chosen columns.
type reading struct {
	task    Task
	missing table.Missing
	serial  bool // the matrix has a column for serial numbers before the features
	indices *table.Indices
}

func (f *file) read(ctx context.Context, c choice, how reading) (*frame, error) {
	request := table.Request{Missing: how.missing, Indices: how.indices}
	if how.serial {
		request.Numbers, request.Missing = []int{table.Blank}, table.Refuse
	}
	for _, j := range c.features {
		if c.categorical[j] {
			request.Numbers = append(request.Numbers, table.Blank)
			request.Texts = append(request.Texts, j)
		} else {
			request.Numbers = append(request.Numbers, j)
		}
	}
	for _, j := range append([]int{c.label}, c.others...) {
		if j != none {
			request.Texts = append(request.Texts, j)
		}
	}
	if how.task == Regression && c.label != none {
		request.Later = []int{c.label}
	}
	rows, err := f.Read(ctx, request)
	if err != nil {
		return nil, err
	}
	s := &frame{file: f, choice: c, rows: rows, x: rows.X, lines: rows.Lines, dropped: rows.Dropped}
	s.texts, s.coded = map[int][]string{}, map[int]*coding{}
	for k, j := range request.Texts {
		s.texts[j] = rows.Texts[k]
	}
	return s, nil
}

// subset returns a copy of the given rows, of which there must be one or more.
func (s *frame) subset(rows []int) *frame {
	out := *s
	out.x, out.lines = matrices.SelectRows(s.x, rows), indices.Pick(s.lines, rows)
	out.texts, out.coded = map[int][]string{}, map[int]*coding{}
	for j, cells := range s.texts {
		out.texts[j] = indices.Pick(cells, rows)
	}
	return &out
}

// target returns the labels as numbers.
func (s *frame) target() ([]float64, error) {
	target := make([]float64, len(s.lines))
	for row, cell := range s.texts[s.label] {
		var ok bool
		target[row], ok = s.rows.Number(cell)
		switch {
		case ok:
		case table.IsNumeric(cell):
			return nil, s.NotNumber(s.lines[row], s.label, cell)
		default:
			return nil, fault.In(s.File, s.lines[row], "%s: %s is not a finite number, as the target of a regression "+
				"must be; check %s and %s", s.Describe(s.label), fault.Quote(cell), labelField, modelField)
		}
	}
	return target, nil
}
