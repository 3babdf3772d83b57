package table

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver/sparse"
)

// Missing is what becomes of a row that lacks one of the numbers asked for.
type Missing int

// The treatments of a missing number.
const (
	Refuse Missing = iota // it is an error
	Drop                  // the row is left out
	Keep                  // the number is NaN
)

// Blank in Request.Numbers asks for a column of zeros, for the caller to fill.
const Blank = -1

// Request says what to read of a table. Columns count from 0.
type Request struct {
	Numbers []int // the columns of the matrix, none of them twice; all the features of an indexed table are read
	Texts   []int // the columns to give as text
	// Later is those of Texts that will go through Rows.Number. They have a say in the decimal mark.
	Later   []int
	Missing Missing
	// Indices fixes the numbering of an indexed table. If it is nil, the file's own lowest and highest index do.
	Indices *Indices
}

// Indices is the numbering of the features of LIBSVM text.
type Indices struct {
	ZeroBased bool
	Count     int // the matrix has at least so many columns
}

// Rows is what was read. Its texts share the file's content, so one that is kept for long should be cloned.
type Rows struct {
	X         mat.Matrix // a *mat.Dense or a *sparse.Matrix; nil if it would have no rows or no columns
	Texts     [][]string // for each column asked for, the cell of each row
	Lines     []int      // of each row in its file
	Dropped   []int      // the lines that were left out for a missing number
	Misfits   []Misfit   // in the order of their first cells
	ZeroBased bool       // the indices of an indexed table start at 0
	Notes     []fault.Note

	notation notation
}

// Misfit is a column of the matrix in which some cells are not numbers. They are NaN.
type Misfit struct {
	Column int
	Count  int   // of such cells
	Err    error // reports the first
}

// Read parses the rows. It may be called again, with another request.
func (t *Table) Read(ctx context.Context, request Request) (*Rows, error) {
	rows, err := t.read(ctx, request)
	if err != nil {
		return nil, err
	}
	if len(rows.Lines) == 0 && len(rows.Dropped) == 0 {
		return nil, fault.In(t.File, 0, "there are no rows of data")
	}
	return rows, nil
}

// Number returns the value of a text, if it is one finite number as the file writes them.
func (r *Rows) Number(text string) (float64, bool) { return r.notation.parse(text) }

// NoValue returns the error for a missing value in the cell that where describes.
func (t *Table) NoValue(line int, where, cell string) error {
	if cell != "" {
		cell = " (" + fault.Quote(cell) + ")"
	}
	return fault.In(t.File, line, "%s has no value%s; fill it in, or set %s: drop to leave out such rows, "+
		"or mean or median to fill in features", where, cell, missingField)
}

// NotNumber returns the error for a cell of column j that should be a number, with the likeliest cure.
func (t *Table) NotNumber(line, j int, cell string) error {
	advice := fault.Notef("")
	switch {
	case IsNumeric(cell):
		advice = fault.Notef(" in the notation of the other rows; set %s to point or comma", decimalField)
	case line == t.Line && !t.Named:
		advice = fault.Notef("; if this row names the columns, set %s: true", headerField)
	case !t.Indexed:
		advice = fault.Notef("; correct it or, if the column holds categories, list it in %s", categoricalField)
	}
	return fault.In(t.File, line, "%s: %s is not a finite number%s", t.Describe(j), fault.Quote(cell), advice)
}

// CheckSize refuses a table of more rows or stored numbers than the limits, before they are allocated.
func (t *Table) CheckSize(rows, cells int) error {
	switch {
	case rows > MaxRows:
		return fault.In(t.File, 0, "%d rows are more than the limit of %d", rows, MaxRows)
	case cells > MaxCells:
		return fault.In(t.File, 0, "%d numbers are more than the limit of %d", cells, MaxCells)
	}
	return nil
}

// denseShare is the inverse of the share of non-zeros from which a sparse file is stored dense.
const denseShare = 3

func suitsDense(rows, cols, stored int) bool { return rows*cols <= min(denseShare*stored, MaxCells) }

// dense returns the matrix with these values, row after row, or nil if there are none.
func dense(cols int, values []float64) mat.Matrix {
	if len(values) == 0 {
		return nil
	}
	return mat.NewDense(len(values)/cols, cols, values)
}

// compressed returns the matrix that sparse.New does, stored dense if that suits it.
func compressed(cols int, starts []int, index []int32, values []float64) (mat.Matrix, error) {
	rows := len(starts) - 1
	if !suitsDense(rows, cols, len(values)) {
		return sparse.New(cols, starts, index, values)
	}
	cells := make([]float64, rows*cols)
	for i := range rows {
		for k := starts[i]; k < starts[i+1]; k++ {
			cells[i*cols+int(index[k])] = values[k]
		}
	}
	return dense(cols, cells), nil
}

func isFinite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }
