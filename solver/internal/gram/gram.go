// Package gram computes with the kernel matrix Kᵢⱼ = K(xᵢ, zⱼ) without storing it.
//
// A value has the same bits whichever route, thread or cache it came from, and sums run in the
// order of the columns given. So no result depends on the thread count or the size of the cache.
package gram

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

const (
	panelRows = simd.PanelRows
	// batchCols columns are packed at a time, and tileCols of them make a tile that fits the first-level cache.
	batchCols = 64 * simd.TileCols
	tileCols  = 8 * simd.TileCols
	// ‖x‖² + ‖z‖² − 2x·z is wrong by about ε‖x‖². Past this γ‖x‖², distances are taken from differences.
	expansionLimit = 1e6
)

// Matrix is the kernel matrix of two tables with the same features. Its methods stop early when
// their context ends, and leave their output incomplete. It is not safe for concurrent use.
type Matrix struct {
	kernel         kernel.Kernel
	x, z           *table.Table
	xNorms, zNorms []float64
	threads        int

	product  product
	exact    bool      // the product gives RBF values, not dot products
	colNorms []float64 // of the batch
	scratch  []scratch
	weights  []float64 // Σ coef·z, for the linear kernel
	cache    *cache    // nil where a column is no slower to compute than to read

	all, block Rows
}

// New returns the matrix of rows x and columns z. It keeps at most cacheBytes of columns.
func New(k kernel.Kernel, x, z *table.Table, threads int, cacheBytes int64) *Matrix {
	m := &Matrix{kernel: k, x: x, z: z, xNorms: x.SquaredNorms(), threads: threads, scratch: make([]scratch, threads)}
	if m.zNorms = m.xNorms; z != x {
		m.zNorms = z.SquaredNorms()
	}
	m.exact = k.Type == kernel.RBF && k.Gamma*slices.Max(m.zNorms) > expansionLimit
	m.product = m.chooseProduct()
	if !k.IsLinear() && m.valueCost() > CacheAbove {
		m.cache = newCache(x.Rows, z.Rows, cacheBytes)
	}
	return m
}

// Threads returns the number of goroutines that m may use.
func (m *Matrix) Threads() int { return m.threads }

// Diagonal returns K(xᵢ, xᵢ) for each row.
func (m *Matrix) Diagonal() []float64 {
	diagonal := slices.Clone(m.xNorms)
	if m.kernel.Type == kernel.RBF {
		for i := range diagonal {
			diagonal[i] = 1
		}
	}
	m.applyToDots(diagonal)
	return diagonal
}

// Largest returns a bound on |Kᵢⱼ|, which is not finite if a value may overflow.
func (m *Matrix) Largest() float64 {
	dot := math.Sqrt(slices.Max(m.xNorms)) * math.Sqrt(slices.Max(m.zNorms))
	switch k := m.kernel; {
	case k.IsLinear() || math.IsInf(dot, 0) || math.IsNaN(dot):
		return dot
	case k.Type == kernel.Polynomial:
		return math.Pow(k.Gamma*dot+math.Abs(k.Coef0), float64(k.Degree))
	}
	return 1
}

// Multiply sets out[k] = Σⱼ coef[j]·K(rows.Index[k], cols[j]).
func (m *Matrix) Multiply(ctx context.Context, out []float64, rows *Rows, cols []int, coef []float64) {
	out = out[:len(rows.Index)]
	switch {
	case m.kernel.IsLinear():
		m.multiplyLinear(ctx, out, rows, cols, coef)
	case m.cache.suits(rows, cols):
		m.multiplyCached(ctx, out, rows, cols, coef)
	default:
		clear(out)
		m.eachTile(ctx, rows, cols, false, func(row, col int, tile []float64) {
			factors := coef[col:][:len(tile)/panelRows]
			if row+panelRows <= len(out) {
				simd.Accumulate(out[row:], tile, factors)
				return
			}
			for j, c := range factors {
				simd.Axpy(c, tile[j*panelRows:][:len(out)-row], out[row:])
			}
		})
	}
}

// multiplyLinear goes through w = Σ coef·z and forms no kernel value.
func (m *Matrix) multiplyLinear(ctx context.Context, out []float64, rows *Rows, cols []int, coef []float64) {
	m.weights = resize(m.weights, m.z.Cols)
	clear(m.weights)
	for k, j := range cols {
		m.z.AddRow(m.weights, coef[k], j)
	}
	parallel.For(ctx, m.threads, len(out), 16*m.x.Width(), func(_, from, to int) {
		for k := from; k < to; k++ {
			out[k] = m.x.Dot(rows.Index[k], m.weights)
		}
	})
}

// Block fills the square matrix q with K(index[i], index[j]). The rows and columns must be one table.
func (m *Matrix) Block(ctx context.Context, q []float64, index []int) {
	n := len(index)
	m.block.Reset(index)
	// Where values are costly, compute one triangle and mirror it.
	half := m.valueCost() > MirrorAbove
	m.eachTile(ctx, &m.block, index, half, func(row, col int, tile []float64) {
		height := min(panelRows, n-row)
		for j := range len(tile) / panelRows {
			copy(q[(col+j)*n+row:], tile[j*panelRows:][:height])
		}
	})
	if half {
		mirror(q, n)
	}
}

var CacheAbove, MirrorAbove = 64, 64

// mirror copies the upper triangle of q to the lower, a strip at a time to stay in cache.
func mirror(q []float64, n int) {
	const strip = 8
	for first := 0; first < n; first += strip {
		for i := first + 1; i < n; i++ {
			row := q[i*n+first : i*n+min(first+strip, i)]
			for j := range row {
				row[j] = q[(first+j)*n+i]
			}
		}
	}
}

func resize[T any](v []T, n int) []T { return slices.Grow(v[:0], n)[:n] }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
