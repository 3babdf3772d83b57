package gram

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

// Kᵢⱼ and Kⱼᵢ may differ by this share of the largest value, as they do in a matrix computed in float32.
const asymmetryLimit = 1e-6

// precomputed reads kernel values from the rows.
type precomputed struct {
	x        *table.Table
	serials  []int   // by column of the matrix
	largest  float64 // of the values; NaN if they are unusable
	averaged bool    // Kᵢⱼ and Kⱼᵢ differ by rounding, and their mean stands for both
	cols     []int
}

func newPrecomputed(x, z *table.Table) (*precomputed, error) {
	p := &precomputed{x: x, serials: make([]int, z.Rows), largest: math.NaN()}
	for j := range p.serials {
		var serial float64
		if z.Cols > 0 {
			serial = z.At(j, 0)
		}
		if serial != math.Trunc(serial) || serial < 1 || serial >= float64(x.Cols) {
			return p, &kernel.SerialError{Row: j, Serial: serial, Columns: max(0, x.Cols-1)}
		}
		p.serials[j] = int(serial)
	}
	p.largest = 0
	for i := range x.Rows {
		for _, serial := range p.serials {
			p.largest = max(p.largest, math.Abs(x.At(i, serial)))
		}
	}
	if x != z {
		return p, nil
	}
	for i, a := range p.serials {
		for j, b := range p.serials[:i] {
			upper, lower := x.At(j, a), x.At(i, b)
			if math.Abs(upper-lower) > asymmetryLimit*p.largest {
				p.largest = math.NaN()
				return p, &kernel.AsymmetryError{Rows: [2]int{j, i}, Serials: [2]int{b, a}, Values: [2]float64{upper, lower}}
			}
			p.averaged = p.averaged || upper != lower
		}
	}
	return p, nil
}

func (p *precomputed) at(i, j int) float64 {
	switch {
	case math.IsNaN(p.largest):
		return p.largest
	case p.averaged:
		return (p.x.At(i, p.serials[j]) + p.x.At(j, p.serials[i])) / 2
	}
	return p.x.At(i, p.serials[j])
}

func (p *precomputed) needsPanels() bool { return false }
func (p *precomputed) cost() int         { return 32 }

func (p *precomputed) load(cols []int) int {
	p.cols = cols
	return tileCols
}

func (p *precomputed) fill(tile, _ []float64, rows []int, col int) {
	for k, i := range rows {
		for c, j := range p.cols[col:min(col+len(tile)/panelRows, len(p.cols))] {
			tile[c*panelRows+k] = p.at(i, j)
		}
	}
}

// Err reports why a precomputed matrix is unusable, as a *kernel.SerialError or a *kernel.AsymmetryError.
// Its values are then NaN. For other kernels it returns nil.
func (m *Matrix) Err() error { return m.err }

// Semidefinite reports whether the matrix is known to be positive semidefinite. A precomputed one is
// factorised to find out, once: it passes if adding its rounding error to the diagonal makes it definite.
func (m *Matrix) Semidefinite(ctx context.Context) bool {
	if m.kernel.Type != kernel.Precomputed {
		return m.kernel.Semidefinite()
	}
	if m.examined || m.err != nil || m.x != m.z {
		return m.semidefinite
	}
	n := m.x.Rows
	values := make([]float64, n*n)
	m.Block(ctx, values, m.All())
	if ctx.Err() != nil {
		return false
	}
	shift := max(16*float64(n)*0x1p-52*m.Largest(), 1e-300)
	for i := range n {
		values[i*n+i] += shift
	}
	var factor mat.Cholesky
	m.semidefinite, m.examined = factor.Factorize(mat.NewSymDense(n, values)), true
	return m.semidefinite
}
