// Package matrices reads the rows of a matrix in the way that suits its storage: dense, sparse or any other.
package matrices

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/sparse"
)

// IsNil reports whether x is nil, or holds a nil pointer to a dense or a sparse matrix.
func IsNil(x mat.Matrix) bool {
	return x == nil || x == (*mat.Dense)(nil) || x == (*sparse.Matrix)(nil)
}

// Rows returns the number of rows of x, which may be nil.
func Rows(x mat.Matrix) int {
	if IsNil(x) {
		return 0
	}
	rows, _ := x.Dims()
	return rows
}

// SelectRows returns a copy of the given rows of x, stored like x. There must be at least one.
func SelectRows(x mat.Matrix, rows []int) mat.Matrix {
	if x, ok := x.(*sparse.Matrix); ok {
		return x.Select(rows)
	}
	_, cols := x.Dims()
	out := mat.NewDense(len(rows), cols, nil)
	for k, i := range rows {
		CopyRow(out.RawRowView(k), x, i)
	}
	return out
}

// CopyRow sets row to row i of x, cut or padded with zeros to fit.
func CopyRow(row []float64, x mat.Matrix, i int) {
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

// StoredRow returns the stored values of row i, which must not be changed.
// Their columns are nil when every column is stored.
func StoredRow(x mat.Matrix, i int) (columns []int32, values []float64) {
	switch x := x.(type) {
	case *sparse.Matrix:
		return x.Row(i)
	case *mat.Dense:
		return nil, x.RawRowView(i)
	}
	return nil, mat.Row(nil, i, x)
}

// EachStored visits the stored values of row i, from left to right.
func EachStored(x mat.Matrix, i int, visit func(j int, value float64)) {
	columns, values := StoredRow(x, i)
	for k, value := range values {
		if columns == nil {
			visit(k, value)
		} else {
			visit(int(columns[k]), value)
		}
	}
}

// Ranges returns the least and greatest value of each column.
func Ranges(x mat.Matrix) (low, high []float64) {
	rows, cols := x.Dims()
	row := make([]float64, cols)
	CopyRow(row, x, 0)
	low, high = slices.Clone(row), slices.Clone(row)
	for i := 1; i < rows; i++ {
		CopyRow(row, x, i)
		for j, value := range row {
			low[j], high[j] = min(low[j], value), max(high[j], value)
		}
	}
	return low, high
}

// CanScale reports whether x can be scaled. Scaling fills in the zeros of sparse data,
// which is refused where it would take far more memory than x does.
func CanScale(x mat.Matrix) bool {
	const alwaysCells, mostCells, mostGrowth = 1 << 26, 1 << 30, 10
	rows, cols := x.Dims()
	stored, isSparse := x.(*sparse.Matrix)
	return !isSparse || rows*cols <= min(mostCells, max(alwaysCells, mostGrowth*stored.Stored()))
}
