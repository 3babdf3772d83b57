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
	batchCols = 192 * simd.TileCols
	tileCols  = 8 * simd.TileCols
	// ‖x‖² + ‖z‖² − 2x·z is wrong by about ε‖x‖². Past this γ‖x‖², distances are taken from differences.
	expansionLimit = 1e6
	// A value that costs fewer multiply-adds than this is as quick to compute as to fetch from memory.
	cacheAbove = 64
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
	all      []int

	err                    error
	examined, semidefinite bool
}

// New returns the matrix of rows x and columns z. It keeps at most cacheBytes of columns.
func New(k kernel.Kernel, x, z *table.Table, threads int, cacheBytes int64) *Matrix {
	m := &Matrix{kernel: k, x: x, z: z, xNorms: x.SquaredNorms(), all: table.Sequence(x.Rows), threads: threads, scratch: make([]scratch, threads)}
	if m.zNorms = m.xNorms; z != x {
		m.zNorms = z.SquaredNorms()
	}
	m.exact = k.Type == kernel.RBF && k.Gamma*slices.Max(m.zNorms) > expansionLimit
	m.product = m.chooseProduct()
	if !k.IsLinear() && m.valueCost() > cacheAbove {
		m.cache = newCache(x.Rows, z.Rows, cacheBytes)
	}
	return m
}

// All returns every row, in order. The caller must not change the slice.
func (m *Matrix) All() []int { return m.all }

// Diagonal returns K(xᵢ, xᵢ) for each row.
func (m *Matrix) Diagonal() []float64 {
	diagonal := slices.Clone(m.xNorms)
	switch p := m.product.(type) {
	case *general:
		return p.against(m.x, nil)
	case *precomputed:
		for i := range diagonal {
			diagonal[i] = p.at(i, i)
		}
	}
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
	if p, ok := m.product.(*precomputed); ok {
		return p.largest
	}
	dot := math.Sqrt(slices.Max(m.xNorms)) * math.Sqrt(slices.Max(m.zNorms))
	switch k := m.kernel; {
	case k.IsLinear() || math.IsInf(dot, 0) || math.IsNaN(dot):
		return dot
	case k.Type == kernel.Polynomial:
		return math.Pow(k.Gamma*dot+math.Abs(k.Coef0), float64(k.Degree))
	}
	if p, ok := m.product.(*general); ok {
		return p.largest()
	}
	return 1
}

// Multiply sets out[k] = Σⱼ coef[j]·K(rows[k], cols[j]).
func (m *Matrix) Multiply(ctx context.Context, out []float64, rows, cols []int, coef []float64) {
	out = out[:len(rows)]
	switch {
	case m.kernel.IsLinear():
		m.multiplyLinear(ctx, out, rows, cols, coef)
	case m.cache.suits(rows, cols):
		m.multiplyCached(ctx, out, rows, cols, coef)
	default:
		clear(out)
		m.eachTile(ctx, rows, cols, func(row, col int, tile []float64) {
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

// Block fills the square matrix q with K(index[i], index[j]). The rows and columns must be one table.
func (m *Matrix) Block(ctx context.Context, q []float64, index []int) {
	n := len(index)
	var cached, missing, missingCols []int // positions in index, and the columns at the missing ones
	for k, j := range index {
		if m.cache != nil && m.cache.columns[j] != nil {
			cached = append(cached, k)
		} else {
			missing, missingCols = append(missing, k), append(missingCols, j)
		}
	}
	m.eachTile(ctx, missingCols, missingCols, func(row, col int, tile []float64) {
		places := missing[row:min(row+panelRows, len(missing))]
		for j, k := range missing[col:][:len(tile)/panelRows] {
			out, values := q[k*n:][:n], tile[j*panelRows:][:len(places)]
			if cached == nil {
				copy(out[row:], values)
				continue
			}
			for e, place := range places {
				out[place] = values[e]
			}
		}
	})
	parallel.For(ctx, m.threads, len(cached), 32*n, func(_, from, to int) {
		for _, k := range cached[from:to] {
			column, out := m.cache.columns[index[k]], q[k*n:][:n]
			for e, i := range index {
				out[e] = column[i]
			}
		}
		for _, e := range missing { // by symmetry
			for _, k := range cached[from:to] {
				q[e*n+k] = q[k*n+e]
			}
		}
	})
}

func resize[T any](v []T, n int) []T { return slices.Grow(v[:0], n)[:n] }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
