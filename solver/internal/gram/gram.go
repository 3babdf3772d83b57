// Package gram computes with the kernel matrix Kᵢⱼ = K(xᵢ, zⱼ) without storing it.
//
// A result has the same bits whichever thread or cache it came from, and sums run in the order
// of the columns given. So no result depends on the thread count or the size of the cache.
package gram

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

// ‖x‖² + ‖z‖² − 2x·z is wrong by about ε‖x‖². Past this γ‖x‖², distances are taken from differences.
const expansionLimit = 1e6

// Matrix is the kernel matrix of two tables with the same features. Its methods stop early when
// their context ends, and leave their output incomplete. It is not safe for concurrent use.
type Matrix struct {
	operands
	cacheBytes   int64
	all          []int
	diagonal     []float64 // made on first use
	weights      []float64 // Σ coef·z, for the linear kernel
	byRow, parts []float64 // for MultiplyOnce

	// Values come from one of these two.
	binary *binary
	tiles  *tiler[float64]

	definition  *definition  // set if the kernel has no faster form here
	precomputed *precomputed // set for that kernel
	rough       *Rough       // made on first use
	roughTried  bool
}

// operands are what every way of computing the matrix starts from.
type operands struct {
	kernel  kernel.Kernel
	x, z    *table.Table
	threads int
}

// Decays reports whether the kernel is exp(−γ·distance).
func (o *operands) Decays() bool {
	return o.kernel.Type == kernel.RBF || o.kernel.Type == kernel.Laplacian
}

// New returns the matrix of rows x and columns z. It keeps at most cacheBytes of columns.
func New(k kernel.Kernel, x, z *table.Table, threads int, cacheBytes int64) *Matrix {
	m := &Matrix{operands: operands{k, x, z, threads}, cacheBytes: cacheBytes, all: indices.Sequence(x.Rows)}
	switch k.Type {
	case "", kernel.Linear:
		m.tiles = newTiler[float64](m.operands, nil)
		return m
	case kernel.Precomputed:
		m.precomputed = newPrecomputed(x, z)
		m.tiles = newPointwiseTiler(m.operands, lookupCost, m.precomputed.at)
		return m
	case kernel.Polynomial, kernel.RBF, kernel.Sigmoid, kernel.Laplacian:
		m.binary = newBinary(m.operands)
		if m.binary != nil {
			return m
		}
		centre := m.centre()
		m.tiles = newTiler[float64](m.operands, centre)
	}
	if m.tiles == nil || m.Decays() && k.Gamma*m.tiles.largestNorm > expansionLimit {
		m.definition = &definition{operands: m.operands}
		m.tiles = m.definition.tiler()
	}
	m.tiles.keepColumns(cacheBytes)
	return m
}

// Between returns the matrix of rows and a model's vectors, which may differ in width and form. It keeps no columns.
func Between(k kernel.Kernel, rows, vectors *table.Table, threads int) *Matrix {
	cols := max(rows.Cols, vectors.Cols)
	return New(k, rows.Arrange(cols, nil), vectors.Arrange(cols, nil), threads, 0)
}

// centre returns the point to take from dense rows as they are read, or nil. A kernel of distances is the same from
// any origin, and keeps more digits from one amid the rows. Sparse rows are replaced by a copy that is moved there.
func (o *operands) centre() []float64 {
	if !o.Decays() {
		return nil
	}
	centre := o.z.Centre()
	switch {
	case centre == nil || !o.x.Sparse() && !o.z.Sparse():
		return centre
	case o.x == o.z:
		o.x = o.x.Arrange(o.x.Cols, centre)
		o.z = o.x
	default:
		o.x, o.z = o.x.Arrange(o.x.Cols, centre), o.z.Arrange(o.z.Cols, centre)
	}
	return nil
}

// All returns every row, in order. The caller must not change the slice.
func (m *Matrix) All() []int { return m.all }

// FirstEqual returns, for each row, the first that equals it, or nil if there is nothing to gain by knowing.
func (m *Matrix) FirstEqual() []int {
	const manyFeatures = 256 // dense rows of so many are slow to compare, and hardly ever equal
	if m.kernel.IsLinear() || m.precomputed != nil || !m.x.Sparse() && m.x.Cols > manyFeatures {
		return nil
	}
	return m.x.FirstEqual(m.all)
}

// Diagonal returns K(xᵢ, xᵢ) for each row. The caller must not change the slice.
func (m *Matrix) Diagonal() []float64 {
	if m.diagonal == nil {
		m.diagonal = m.computeDiagonal()
	}
	return m.diagonal
}

func (m *Matrix) computeDiagonal() []float64 {
	switch {
	case m.precomputed != nil:
		return m.precomputed.diagonal()
	case m.Decays():
		return slices.Repeat([]float64{1}, m.x.Rows)
	case m.definition != nil:
		return m.definition.diagonal(m.x)
	}
	return ofDots(m.kernel, m.x.SquaredNorms())
}

// Largest returns a bound on |Kᵢⱼ|, which is not finite if a value may overflow. For an indefinite
// kernel that is computed from its definition it is only an estimate.
func (m *Matrix) Largest() float64 {
	if m.precomputed != nil {
		return m.precomputed.largest
	}
	dot := m.x.Radius() * m.z.Radius()
	switch k := m.kernel; {
	case k.IsLinear() || math.IsInf(dot, 0) || math.IsNaN(dot):
		return dot
	case m.definition != nil && !m.Decays():
		return m.definition.largest()
	case k.Type == kernel.Polynomial:
		return math.Pow(k.Gamma*dot+math.Abs(k.Coef0), float64(k.Degree))
	}
	return 1
}

// Multiply sets out[k] = Σⱼ coef[j]·K(rows[k], cols[j]).
func (m *Matrix) Multiply(ctx context.Context, out []float64, rows, cols []int, coef []float64) {
	out = out[:len(rows)]
	switch {
	case m.kernel.IsLinear():
		m.multiplyLinear(ctx, out, rows, cols, coef)
	case m.binary != nil:
		m.binary.multiply(ctx, out, rows, cols, coef)
	case len(cols) == 1 && m.kernel.Type == kernel.RBF && m.definition == nil && !m.x.Sparse() && m.tiles.dear():
		m.multiplyOneColumn(ctx, out, rows, cols[0], coef[0])
	default:
		m.tiles.multiply(ctx, out, rows, cols, coef)
	}
}

// multiplyLinear goes through w = Σ coef·z and forms no kernel value.
func (m *Matrix) multiplyLinear(ctx context.Context, out []float64, rows, cols []int, coef []float64) {
	m.weights = resize(m.weights, m.z.Cols)
	clear(m.weights)
	for k, j := range cols {
		m.z.AddRow(m.weights, coef[k], j)
	}
	parallel.For(ctx, m.threads, len(out), 16*m.x.Width(), func(_, from, to int) {
		for k := from; k < to; k++ {
			out[k] = m.x.Dot(rows[k], m.weights)
		}
	})
}

// multiplyOneColumn spares wide rows from being laid out in panels, which would take longer than their values.
func (m *Matrix) multiplyOneColumn(ctx context.Context, out []float64, rows []int, col int, coef float64) {
	z := m.z.Dense(col, make([]float64, m.z.Cols))
	parallel.For(ctx, m.threads, len(out), 8*m.x.Cols, func(_, from, to int) {
		for k := from; k < to; k++ {
			_, x := m.x.Row(rows[k])
			out[k] = coef * max(math.Exp(-m.kernel.Gamma*simd.SquaredDistance(x, z)), leastValue)
		}
	})
}

// Block fills the square matrix q with K(index[i], index[j]). The rows and columns must be one table.
func (m *Matrix) Block(ctx context.Context, q []float64, index []int) {
	if m.binary != nil {
		binaryBlock(ctx, m.binary, q, len(index), index)
		return
	}
	m.tiles.block(ctx, q, len(index), index)
}

func resize[T any](v []T, n int) []T { return slices.Grow(v[:0], n)[:n] }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
