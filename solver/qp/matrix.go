package qp

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// matrix is a list of dense rows.
type matrix [][]float64

func copyRows(m mat.Matrix) matrix {
	count, _ := dims(m)
	rows := make(matrix, count)
	for i := range rows {
		rows[i] = mat.Row(nil, i, m)
	}
	return rows
}

func (m matrix) times(x []float64) []float64 {
	product := make([]float64, len(m))
	for i, row := range m {
		product[i] = simd.Dot(row, x)
	}
	return product
}

// addCombination adds mᵀ·weights to sum.
func (m matrix) addCombination(weights, sum []float64) {
	for i, row := range m {
		if weights[i] != 0 {
			simd.Axpy(weights[i], row, sum)
		}
	}
}

// addGram adds weight·mᵀm to the top left of a row-major square. It costs one pass over a row
// for each of the row's non-zeros.
func (m matrix) addGram(weight float64, square []float64, stride int) {
	for j := range stride {
		for _, row := range m {
			if j < len(row) && row[j] != 0 {
				simd.Axpy(weight*row[j], row, square[j*stride:])
			}
		}
	}
}

// largest returns the greatest size of an entry of the vectors.
func largest(vectors ...[]float64) (most float64) {
	for _, vector := range vectors {
		for _, v := range vector {
			if size := math.Abs(v); size > most || math.IsNaN(size) {
				most = size
			}
		}
	}
	return most
}

// absDot returns Σ|xᵢyᵢ|, the size against which x·y is small or not.
func absDot(x, y []float64) (sum float64) {
	for i, v := range x {
		sum += math.Abs(v * y[i])
	}
	return sum
}
