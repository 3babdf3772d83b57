package gram

import (
	"context"
	"math"
	"sync"

	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

// pointwise is the product whose sums are kernel values already, computed one at a time.
type pointwise struct {
	at        func(i, j int) float64
	valueCost int
	cols      []int
}

func newPointwiseTiler(o operands, cost int, at func(i, j int) float64) *tiler[float64] {
	return &tiler[float64]{
		operands: o, product: &pointwise{at: at, valueCost: cost}, scratch: make([]scratch[float64], o.threads),
	}
}

func (p *pointwise) Cost() int { return p.valueCost }

func (p *pointwise) Load(_ context.Context, cols []int) int {
	p.cols = cols
	return tileCols
}

func (p *pointwise) LayOut(*scratch[float64], []int) {}

func (p *pointwise) Fill(tile []float64, _ *scratch[float64], rows []int, col int) {
	for k, i := range rows {
		for c, j := range p.cols[col:min(col+len(tile)/panelRows, len(p.cols))] {
			tile[c*panelRows+k] = p.at(i, j)
		}
	}
}

// definition computes any kernel by its Eval. It is slow, but serves a kernel that this package
// does not know, and keeps its digits when the data spans many thousand widths of the kernel.
type definition struct {
	operands
	buffers sync.Pool // of *[]float64, for sparse rows
}

func (d *definition) tiler() *tiler[float64] {
	if d.kernel.Type == kernel.RBF { // with no need to unpack sparse rows
		return newPointwiseTiler(d.operands, 300+50*d.z.Width(), func(i, j int) float64 {
			return max(math.Exp(-d.kernel.Gamma*d.x.SquaredDistance(i, d.z, j)), leastValue)
		})
	}
	d.buffers.New = func() any { return new(make([]float64, 2*d.x.Cols)) }
	return newPointwiseTiler(d.operands, 300+16*d.z.Cols, func(i, j int) float64 {
		buffer := d.buffers.Get().(*[]float64)
		defer d.buffers.Put(buffer)
		return d.kernel.Eval(d.x.Dense(i, (*buffer)[:d.x.Cols]), d.z.Dense(j, (*buffer)[d.x.Cols:]))
	})
}

// diagonal returns K(xᵢ, xᵢ) for each row of t.
func (d *definition) diagonal(t *table.Table) []float64 {
	buffer := make([]float64, t.Cols)
	return eachRow(t, func(t *table.Table, i int) float64 {
		x := t.Dense(i, buffer)
		return d.kernel.Eval(x, x)
	})
}

// largest takes the diagonals, which bound a semidefinite kernel, and one column, to give the size of any other.
func (d *definition) largest() (largest float64) {
	first, buffer := d.z.Dense(0, make([]float64, d.z.Cols)), make([]float64, d.x.Cols)
	column := eachRow(d.x, func(x *table.Table, i int) float64 {
		return d.kernel.Eval(x.Dense(i, buffer), first)
	})
	for _, values := range [][]float64{d.diagonal(d.x), d.diagonal(d.z), column} {
		for _, v := range values {
			largest = max(largest, math.Abs(v))
		}
	}
	return largest
}

func eachRow(rows *table.Table, value func(rows *table.Table, i int) float64) []float64 {
	values := make([]float64, rows.Rows)
	for i := range values {
		values[i] = value(rows, i)
	}
	return values
}
