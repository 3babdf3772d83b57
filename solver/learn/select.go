package learn

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver/sparse"
)

// Selector keeps the columns that the training rows use. A linear model gives the others no weight,
// so its w need not be as long as the highest index in a file.
type Selector struct {
	Kept []int32 // ascending
	Of   int     // the number of columns that there were
}

// fitSelector returns nil unless x is wide and most of its columns are empty.
func fitSelector(x mat.Matrix) *Selector {
	const wide, mostlyEmpty = 10_000, 4
	rows, cols := x.Dims()
	stored, isSparse := x.(*sparse.Matrix)
	if !isSparse || cols < wide {
		return nil
	}
	used := make([]bool, cols)
	for i := range rows {
		columns, _ := stored.Row(i)
		for _, j := range columns {
			used[j] = true
		}
	}
	s := &Selector{Of: cols}
	for j, isUsed := range used {
		if isUsed {
			s.Kept = append(s.Kept, int32(j))
		}
	}
	if len(s.Kept) == 0 || mostlyEmpty*len(s.Kept) > cols {
		return nil
	}
	return s
}

// Transform returns the kept columns of x.
func (s *Selector) Transform(x mat.Matrix) mat.Matrix {
	if s == nil {
		return x
	}
	rows, _ := x.Dims()
	var out sparseRows
	for i := range rows {
		columns, values := matrices.StoredRow(x, i)
		for k, value := range values {
			column := int32(k)
			if columns != nil {
				column = columns[k]
			}
			if at, kept := slices.BinarySearch(s.Kept, column); kept {
				out.add(at, value)
			}
		}
		out.endRow()
	}
	return out.matrix(len(s.Kept))
}
