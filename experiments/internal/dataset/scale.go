package dataset

import (
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Ranges returns the least and greatest value of each column.
func Ranges(x mat.Matrix) (low, high []float64) {
	rows, cols := x.Dims()
	row := make([]float64, cols)
	copyRow(row, x, 0)
	low, high = slices.Clone(row), slices.Clone(row)
	for i := 1; i < rows; i++ {
		copyRow(row, x, i)
		for j, value := range row {
			low[j], high[j] = min(low[j], value), max(high[j], value)
		}
	}
	return low, high
}
