// Package table gives the solver one view of dense and sparse data rows.
package table

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/sparse"
)

// Table is a read-only set of rows, stored densely or sparsely.
type Table struct {
	Rows, Cols int

	dense  []float64
	stride int
	every  []int32 // 0, 1, 2, …: the index of a dense row
	sparse *sparse.Matrix
	norms  func() []float64
}

// New returns a view of x. It copies only a matrix that is neither a *mat.Dense nor a *sparse.Matrix.
func New(x mat.Matrix) *Table {
	t := &Table{}
	t.Rows, t.Cols = x.Dims()
	t.norms = sync.OnceValue(func() []float64 {
		norms := make([]float64, t.Rows)
		for i := range norms {
			norms[i] = t.squaredNorm(i)
		}
		return norms
	})
	if m, ok := x.(*sparse.Matrix); ok {
		t.sparse = m
		return t
	}
	m, ok := x.(*mat.Dense)
	if !ok {
		m = mat.DenseCopyOf(x)
	}
	t.dense = m.RawMatrix().Data
	t.stride = m.RawMatrix().Stride
	t.every = make([]int32, t.Cols)
	for f := range t.every {
		t.every[f] = int32(f)
	}
	return t
}

// Sparse reports whether the rows are stored sparsely.
func (t *Table) Sparse() bool { return t.sparse != nil }

// Width returns the mean number of stored values in a row, rounded up.
func (t *Table) Width() int {
	if t.Sparse() {
		return t.sparse.Stored()/max(1, t.Rows) + 1
	}
	return t.Cols
}

// Row returns the stored features of row i, ascending, and their values.
func (t *Table) Row(i int) (index []int32, values []float64) {
	if t.sparse != nil {
		return t.sparse.Row(i)
	}
	return t.every, t.dense[i*t.stride:][:t.Cols]
}

// Dot returns row i times w, which has Cols elements.
func (t *Table) Dot(i int, w []float64) float64 {
	index, values := t.Row(i)
	if t.sparse == nil {
		return simd.Dot(values, w)
	}
	var sum float64
	for k, f := range index {
		sum += values[k] * w[f]
	}
	return sum
}

// AddRow adds a times row i to w.
func (t *Table) AddRow(w []float64, a float64, i int) {
	index, values := t.Row(i)
	if t.sparse == nil {
		simd.Axpy(a, values, w)
		return
	}
	for k, f := range index {
		w[f] += a * values[k]
	}
}

func (t *Table) squaredNorm(i int) float64 {
	_, values := t.Row(i)
	return simd.Dot(values, values)
}

// SquaredNorms returns ‖x‖² of each row. The caller must not change the slice.
func (t *Table) SquaredNorms() []float64 { return t.norms() }

// Radius returns the largest ‖x‖ of a row.
func (t *Table) Radius() float64 {
	var largest float64
	for _, norm := range t.norms() {
		largest = max(largest, norm)
	}
	return math.Sqrt(largest)
}

// SquaredDistance returns ‖row i − row j of other‖², from the differences themselves.
func (t *Table) SquaredDistance(i int, other *Table, j int) float64 {
	xi, x := t.Row(i)
	zi, z := other.Row(j)
	if !t.Sparse() && !other.Sparse() && t.Cols == other.Cols {
		return simd.SquaredDistance(x, z)
	}
	var sum float64
	a, b := 0, 0
	for a < len(x) && b < len(z) {
		var d float64
		switch {
		case xi[a] < zi[b]:
			d = x[a]
			a++
		case xi[a] > zi[b]:
			d = z[b]
			b++
		default:
			d = x[a] - z[b]
			a++
			b++
		}
		sum += d * d
	}
	return sum + simd.Dot(x[a:], x[a:]) + simd.Dot(z[b:], z[b:])
}

// Select returns a copy of some rows, stored like t.
func (t *Table) Select(rows []int) mat.Matrix {
	switch {
	case t.Sparse():
		return t.sparse.Select(rows)
	case len(rows) == 0:
		return &mat.Dense{}
	}
	out := memory.Make[float64](len(rows) * t.Cols)[:0]
	for _, i := range rows {
		_, values := t.Row(i)
		out = append(out, values...)
	}
	return mat.NewDense(len(rows), t.Cols, out)
}

// At returns feature f of row i.
func (t *Table) At(i, f int) float64 {
	if t.sparse != nil {
		return t.sparse.At(i, f)
	}
	return t.dense[i*t.stride+f]
}

// Dense returns every feature of row i. It unpacks a sparse row into buffer, which has Cols elements.
func (t *Table) Dense(i int, buffer []float64) []float64 {
	index, values := t.Row(i)
	if t.sparse == nil {
		return values
	}
	clear(buffer)
	for k, f := range index {
		buffer[f] = values[k]
	}
	return buffer
}
