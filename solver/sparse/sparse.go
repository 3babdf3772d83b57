// Package sparse holds data whose rows are mostly zeros, as a gonum matrix.
package sparse

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Matrix is a matrix in compressed sparse row form.
type Matrix struct {
	cols   int
	starts []int
	index  []int32
	values []float64
}

// New returns the matrix of cols columns whose row i holds values[k] in column index[k],
// for starts[i] ≤ k < starts[i+1]. Columns count from 0 and must ascend within a row.
// The matrix keeps the slices, which the caller must not change afterwards.
func New(cols int, starts []int, index []int32, values []float64) (*Matrix, error) {
	if len(index) != len(values) {
		return nil, fmt.Errorf("sparse: %d indices for %d values", len(index), len(values))
	}
	if len(starts) == 0 || starts[0] != 0 || starts[len(starts)-1] != len(values) || !slices.IsSorted(starts) {
		return nil, errors.New("sparse: starts must ascend from 0 to the number of values")
	}
	if cols < 0 {
		return nil, fmt.Errorf("sparse: %d columns", cols)
	}
	for i := range len(starts) - 1 {
		last := int32(-1)
		for _, j := range index[starts[i]:starts[i+1]] {
			if j <= last || int(j) >= cols {
				return nil, fmt.Errorf("sparse: row %d: column %d is out of order or outside the %d columns",
					i, j, cols)
			}
			last = j
		}
	}
	return &Matrix{cols: cols, starts: starts, index: index, values: values}, nil
}

// Dims returns the numbers of rows and columns.
func (m *Matrix) Dims() (rows, cols int) { return len(m.starts) - 1, m.cols }

// At returns the element in row i and column j.
func (m *Matrix) At(i, j int) float64 {
	if j < 0 || j >= m.cols {
		panic(mat.ErrColAccess)
	}
	index, values := m.Row(i)
	if k, found := slices.BinarySearch(index, int32(j)); found {
		return values[k]
	}
	return 0
}

// T returns the transpose, without copying.
func (m *Matrix) T() mat.Matrix { return mat.Transpose{Matrix: m} }

// Row returns the stored columns and values of row i. The caller must not change them.
func (m *Matrix) Row(i int) (index []int32, values []float64) {
	from, to := m.starts[i], m.starts[i+1]
	return m.index[from:to:to], m.values[from:to:to]
}

// Stored returns the number of stored elements.
func (m *Matrix) Stored() int { return len(m.values) }

// Select returns a copy of the given rows, in the given order.
func (m *Matrix) Select(rows []int) *Matrix {
	starts := make([]int, len(rows)+1)
	for k, i := range rows {
		starts[k+1] = starts[k] + m.starts[i+1] - m.starts[i]
	}
	size := starts[len(rows)]
	out := &Matrix{cols: m.cols, starts: starts, index: make([]int32, size), values: make([]float64, size)}
	for k, i := range rows {
		index, values := m.Row(i)
		copy(out.index[starts[k]:], index)
		copy(out.values[starts[k]:], values)
	}
	return out
}
