package gram

import (
	"math"

	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

// general computes any kernel from its definition, one value at a time.
type general struct {
	kernel kernel.Kernel
	x, z   *table.Table
	cols   []int
}

func (p *general) needsPanels() bool { return false }
func (p *general) cost() int         { return 300 + 16*p.z.Cols }

func (p *general) load(cols []int) int {
	p.cols = cols
	return tileCols
}

func (p *general) fill(tile, _ []float64, rows []int, col int) {
	x, z := make([]float64, p.x.Cols), make([]float64, p.z.Cols)
	for k, i := range rows {
		row := p.x.Dense(i, x)
		for c, j := range p.cols[col:min(col+len(tile)/panelRows, len(p.cols))] {
			tile[c*panelRows+k] = p.kernel.Eval(row, p.z.Dense(j, z))
		}
	}
}

// against returns K(xᵢ, z) for each row of t, or K(xᵢ, xᵢ) if z is nil.
func (p *general) against(t *table.Table, z []float64) []float64 {
	values, buffer := make([]float64, t.Rows), make([]float64, t.Cols)
	for i := range values {
		x := t.Dense(i, buffer)
		if z == nil {
			values[i] = p.kernel.Eval(x, x)
		} else {
			values[i] = p.kernel.Eval(x, z)
		}
	}
	return values
}

// largest takes the diagonals, which bound a semidefinite kernel, and one column, to give the size of any other.
func (p *general) largest() (largest float64) {
	first := p.z.Dense(0, make([]float64, p.z.Cols))
	for _, values := range [][]float64{p.against(p.x, nil), p.against(p.z, nil), p.against(p.x, first)} {
		for _, v := range values {
			largest = max(largest, math.Abs(v))
		}
	}
	return largest
}
