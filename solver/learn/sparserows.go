package learn

import "github.com/svmlab/svmlab/solver/sparse"

// sparseRows builds a sparse matrix, row by row and from left to right.
type sparseRows struct {
	ends    []int
	columns []int32
	values  []float64
	width   int
}

func (r *sparseRows) add(column int, value float64) {
	if value != 0 {
		r.columns = append(r.columns, int32(column))
		r.values = append(r.values, value)
		r.width = max(r.width, column+1)
	}
}

func (r *sparseRows) endRow() { r.ends = append(r.ends, len(r.values)) }

func (r *sparseRows) matrix(cols int) *sparse.Matrix {
	x, err := sparse.New(max(cols, r.width), append([]int{0}, r.ends...), r.columns, r.values)
	if err != nil {
		panic(err) // the columns were added in order
	}
	return x
}
