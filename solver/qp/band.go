package qp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/qp/internal/dd"
)

// band is a square matrix without the zeros at the ends of its rows, so that the Hessian of a
// linear or separable objective costs next to nothing.
type band struct {
	rows  matrix
	first []int // the column at which each row starts
}

// newBand copies the n rows that fill writes.
func newBand(n int, fill func(j int, row []float64)) band {
	h, row := band{make(matrix, n), make([]int, n)}, make([]float64, n)
	for j := range n {
		fill(j, row)
		first, end := 0, n
		for first < end && row[first] == 0 {
			first++
		}
		for first < end && row[end-1] == 0 {
			end--
		}
		h.rows[j], h.first[j] = slices.Clone(row[first:end]), first
	}
	return h
}

// symmetricPart returns (m + mᵀ)/2, or zeros if m is absent, and the largest entry of m − mᵀ.
func symmetricPart(m mat.Matrix, n int) (h band, difference float64) {
	if columns(m) == 0 {
		return band{make(matrix, n), make([]int, n)}, 0
	}
	given := newBand(n, func(j int, row []float64) { mat.Row(row, j, m) })
	for j, row := range given.rows {
		for k, v := range row {
			difference = max(difference, math.Abs(v-given.at(given.first[j]+k, j)))
		}
	}
	if difference == 0 {
		return given, 0
	}
	return newBand(n, func(j int, row []float64) {
		for k := range row {
			row[k] = (given.at(j, k) + given.at(k, j)) / 2
		}
	}), difference
}

func (h band) at(j, k int) float64 {
	if k < h.first[j] || k >= h.first[j]+len(h.rows[j]) {
		return 0
	}
	return h.rows[j][k-h.first[j]]
}

func (h band) isDiagonal() bool {
	for j, row := range h.rows {
		if len(row) > 1 || len(row) == 1 && h.first[j] != j {
			return false
		}
	}
	return true
}

// copyInto writes h over zeros at the top left of a row-major square.
func (h band) copyInto(square []float64, stride int) {
	for j, row := range h.rows {
		copy(square[j*stride+h.first[j]:], row)
	}
}

// scaled returns factor·diag(units)·h·diag(units).
func (h band) scaled(factor float64, units []float64) band {
	rows := make(matrix, len(h.rows))
	for j, row := range h.rows {
		rows[j] = scaleRow(row, factor*units[j], units[h.first[j]:])
	}
	return band{rows, h.first}
}

func (h band) times(x []float64) []float64 {
	product := make([]float64, len(h.rows))
	for j, row := range h.rows {
		product[j] = simd.Dot(row, x[h.first[j]:])
	}
	return product
}

// timesPrecisely returns h·v for a symmetric h. Like terms, it ignores any further entries of v.
func (h band) timesPrecisely(v []dd.Number) []dd.Number {
	product := make([]dd.Number, len(h.rows))
	for j, row := range h.rows {
		dd.AxpyFloats(v[j], row, product[h.first[j]:])
	}
	return product
}

// terms returns |u|ᵀ|h||v|.
func (h band) terms(u, v []dd.Number) (sum float64) {
	rounded := dd.Floats(v)
	for j, row := range h.rows {
		if !u[j].IsZero() {
			sum += u[j].Size() * absDot(row, rounded[h.first[j]:])
		}
	}
	return sum
}
