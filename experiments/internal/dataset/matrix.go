package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver/sparse"
)

// eachStored calls use with the values of row i, but for any zeros that x does not store.
func eachStored(x mat.Matrix, i int, use func(j int, value float64)) {
	switch x := x.(type) {
	case *sparse.Matrix:
		index, values := x.Row(i)
		for k, j := range index {
			use(int(j), values[k])
		}
	case *mat.Dense:
		for j, value := range x.RawRowView(i) {
			use(j, value)
		}
	default:
		panic("dataset: a table gave a matrix that is neither dense nor sparse")
	}
}

// Ranges returns the least and the greatest value of each feature, leaving out missing ones.
func (s *Set) Ranges() (low, high []float64) {
	rows, cols := s.X.Dims()
	low, high = slices.Repeat([]float64{math.Inf(1)}, cols), slices.Repeat([]float64{math.Inf(-1)}, cols)
	stored := make([]int, cols)
	for i := range rows {
		eachStored(s.X, i, func(j int, value float64) {
			stored[j]++
			if !math.IsNaN(value) {
				low[j], high[j] = min(low[j], value), max(high[j], value)
			}
		})
	}
	for j, count := range stored {
		if count < rows {
			low[j], high[j] = min(low[j], 0), max(high[j], 0)
		}
	}
	return low, high
}

// dense returns the frame's matrix, which it first stores dense if it is not.
func (s *frame) dense() (*mat.Dense, error) {
	if x, ok := s.x.(*mat.Dense); ok {
		return x, nil
	}
	rows, cols := s.x.Dims()
	if err := s.CheckSize(rows, rows*cols); err != nil {
		return nil, err
	}
	x := mat.NewDense(rows, cols, nil)
	for i := range rows {
		eachStored(s.x, i, func(j int, value float64) { x.Set(i, j, value) })
	}
	s.x = x
	return x, nil
}

// chosenIndices returns the columns of LIBSVM text that are listed as features, where a feature's number is its index.
func chosenIndices(features []Column, layout Layout) ([]int, error) {
	var chosen []int
	for _, column := range features {
		j := column.Number - 1
		if layout.ZeroBased {
			j++
		}
		if column.Name != "" || j >= layout.Features {
			return nil, fault.Of(featuresField, "%s is not the index of a feature in this LIBSVM file", column)
		}
		chosen = append(chosen, j)
	}
	return chosen, nil
}

// keepColumns leaves the frame's matrix with the chosen columns, unless there are none.
func (s *frame) keepColumns(chosen []int) error {
	if len(chosen) == 0 {
		return nil
	}
	rows, cols := s.x.Dims()
	for _, j := range chosen {
		if j < 0 || j >= cols {
			return fault.In(s.File, 0, "the model asks for a feature that its training file did not have")
		}
	}
	if err := s.CheckSize(rows, rows*len(chosen)); err != nil {
		return err
	}
	x := mat.NewDense(rows, len(chosen), nil)
	x.Apply(func(i, k int, _ float64) float64 { return s.x.At(i, chosen[k]) }, x)
	s.x = x
	return nil
}
