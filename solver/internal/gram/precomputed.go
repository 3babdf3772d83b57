package gram

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

const (
	// Kᵢⱼ and Kⱼᵢ may differ by this share of the largest value, as they do in a matrix computed in float32.
	asymmetryLimit = 1e-6
	// lookupCost is the time to read one value, in multiply-adds.
	lookupCost = 32
)

// precomputed reads kernel values from the rows.
type precomputed struct {
	x        *table.Table
	serials  []int   // by column of the matrix
	largest  float64 // of the values; NaN if they are unusable
	averaged bool    // Kᵢⱼ and Kⱼᵢ differ by rounding, and their mean stands for both
	err      error

	examined, semidefinite bool
}

func newPrecomputed(x, z *table.Table) *precomputed {
	p := &precomputed{x: x, serials: make([]int, z.Rows)}
	p.err = p.readSerials(z)
	if p.err == nil && x == z {
		p.err = p.checkSymmetry()
	}
	if p.err != nil {
		p.largest = math.NaN()
	}
	return p
}

// readSerials also finds the largest value that they name.
func (p *precomputed) readSerials(z *table.Table) error {
	x := p.x
	for j := range p.serials {
		var serial float64
		if z.Cols > 0 {
			serial = z.At(j, 0)
		}
		if serial != math.Trunc(serial) || serial < 1 || serial >= float64(x.Cols) {
			return &kernel.SerialError{Row: j, Serial: serial, Columns: max(0, x.Cols-1)}
		}
		p.serials[j] = int(serial)
	}
	for i := range x.Rows {
		for _, serial := range p.serials {
			p.largest = max(p.largest, math.Abs(x.At(i, serial)))
		}
	}
	return nil
}

func (p *precomputed) checkSymmetry() error {
	x := p.x
	for i, a := range p.serials {
		for j, b := range p.serials[:i] {
			upper, lower := x.At(j, a), x.At(i, b)
			if math.Abs(upper-lower) > asymmetryLimit*p.largest {
				return &kernel.AsymmetryError{
					Rows: [2]int{j, i}, Serials: [2]int{b, a}, Values: [2]float64{upper, lower},
				}
			}
			p.averaged = p.averaged || upper != lower
		}
	}
	return nil
}

func (p *precomputed) at(i, j int) float64 {
	switch {
	case p.err != nil:
		return math.NaN()
	case p.averaged:
		return (p.x.At(i, p.serials[j]) + p.x.At(j, p.serials[i])) / 2
	}
	return p.x.At(i, p.serials[j])
}

func (p *precomputed) diagonal() []float64 {
	return eachRow(p.x, func(_ *table.Table, i int) float64 { return p.at(i, i) })
}

// Err reports why a precomputed matrix is unusable, as a *kernel.SerialError or a *kernel.AsymmetryError.
// Its values are then NaN. For other kernels it returns nil.
func (m *Matrix) Err() error {
	if m.precomputed == nil {
		return nil
	}
	return m.precomputed.err
}

// Semidefinite reports whether the matrix is known to be positive semidefinite. A precomputed one is
// factorised to find out, once: it passes if adding its rounding error to the diagonal makes it definite.
func (m *Matrix) Semidefinite(ctx context.Context) bool {
	p := m.precomputed
	if p == nil {
		return m.kernel.Semidefinite()
	}
	if p.examined || p.err != nil || m.x != m.z {
		return p.semidefinite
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
	p.semidefinite, p.examined = factor.Factorize(mat.NewSymDense(n, values)), true
	return p.semidefinite
}
