package learn

import (
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/sparse"
)

// Data is rows to learn from or to score on. Classification needs Class and Classes, regression needs Target,
// and a one-class model needs neither. Subsets share parts with it, so it must not be changed once in use.
type Data struct {
	// X has a row for each example, in the data's own units. A missing value is NaN.
	// A *mat.Dense or *sparse.Matrix is used in place.
	X mat.Matrix
	// Features describes the columns of X. It may be nil if they are all numbers.
	Features []Feature

	Class   []int    // of each row, as an index into Classes; of two classes, 0 is −1 and 1 is +1
	Classes []string // their names
	Target  []float64

	// Groups, if not nil, numbers rows that belong together, such as those of one patient. Folds keep them together.
	Groups []int
}

// Feature describes a column of Data.X.
type Feature struct {
	Name string // may be empty
	// Categories is nil for a column of numbers. Otherwise the column holds indices into it, and −1 for any other.
	Categories []string
}

// Len returns the number of rows.
func (d *Data) Len() int {
	rows, _ := d.X.Dims()
	return rows
}

// Subset returns a copy of the given rows, in the given order. There must be at least one.
func (d *Data) Subset(rows []int) *Data {
	return &Data{
		X: SelectRows(d.X, rows), Features: d.Features, Classes: d.Classes,
		Class: pick(d.Class, rows), Target: pick(d.Target, rows), Groups: pick(d.Groups, rows),
	}
}

// Counts returns the number of rows in each class.
func (d *Data) Counts() []int {
	counts := make([]int, len(d.Classes))
	for _, class := range d.Class {
		counts[class]++
	}
	return counts
}

// SelectRows returns a copy of the given rows of x, stored like x. There must be at least one.
func SelectRows(x mat.Matrix, rows []int) mat.Matrix {
	if x, ok := x.(*sparse.Matrix); ok {
		return x.Select(rows)
	}
	_, cols := x.Dims()
	out := mat.NewDense(len(rows), cols, nil)
	for k, i := range rows {
		copyRow(out.RawRowView(k), x, i)
	}
	return out
}

// copyRow sets row to row i of x, cut or padded with zeros to fit.
func copyRow(row []float64, x mat.Matrix, i int) {
	switch x := x.(type) {
	case *mat.Dense:
		clear(row[copy(row, x.RawRowView(i)):])
	case *sparse.Matrix:
		clear(row)
		index, values := x.Row(i)
		for k, j := range index {
			if int(j) < len(row) {
				row[j] = values[k]
			}
		}
	default:
		clear(row[copy(row, mat.Row(nil, i, x)):])
	}
}

// pick returns the elements at the given indices, or nil if there is no list.
func pick[T any](all []T, indices []int) []T {
	if all == nil {
		return nil
	}
	out := make([]T, len(indices))
	for k, i := range indices {
		out[k] = all[i]
	}
	return out
}
