package gram

import (
	"context"
	"math"

	"github.com/svmlab/svmlab/solver/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/kernel"
)

// scratch is one worker's memory.
type scratch struct {
	tile, panel []float64
	_           [80]byte // keeps workers off each other's cache line
}

// valueCost estimates the time for one kernel value, in dense multiply-adds.
func (m *Matrix) valueCost() int {
	cost := m.product.cost()
	switch m.kernel.Type {
	case kernel.RBF, kernel.Polynomial:
		cost += 16
	case kernel.Sigmoid:
		cost += 500
	}
	return cost
}

// eachTile computes the values of rows against cols and hands them to use, concurrently for different
// rows and in column order for the same ones. row and col are the positions of the tile's first value.
// With upper set, it may skip values whose column position is beyond their row position.
func (m *Matrix) eachTile(ctx context.Context, rows *Rows, cols []int, upper bool, use func(row, col int, tile []float64)) {
	m.pack(ctx, rows)
	for first := 0; first < len(cols) && ctx.Err() == nil; first += batchCols {
		batch := cols[first:min(first+batchCols, len(cols))]
		m.colNorms = resize(m.colNorms, roundUp(len(batch), simd.TileCols))
		clear(m.colNorms)
		for k, j := range batch {
			m.colNorms[k] = m.zNorms[j]
		}
		width := m.product.load(batch)
		panels := roundUp(len(rows.Index), panelRows) / panelRows
		parallel.For(ctx, m.threads, panels, panelRows*len(batch)*m.valueCost(), func(worker, from, to int) {
			w := &m.scratch[worker]
			w.tile = memory.Resize(w.tile, width*panelRows)
			for row := from * panelRows; row < to*panelRows; row += panelRows {
				end, panel := len(batch), m.unpack(rows, row, w)
				if upper {
					end = min(end, row+panelRows-first)
				}
				for col := 0; col < end; col += width {
					count := min(width, end-col)
					tile := w.tile[:roundUp(count, simd.TileCols)*panelRows]
					m.product.fill(tile, panel, rows.inPanel(row), col)
					m.applyKernel(tile, rows.norms[row:], m.colNorms[col:])
					use(row, first+col, tile[:count*panelRows])
				}
			}
		})
	}
}

func (m *Matrix) applyKernel(tile, rowNorms, colNorms []float64) {
	if m.kernel.Type == kernel.RBF && !m.exact {
		simd.Gaussian(tile, rowNorms, colNorms[:len(tile)/panelRows], m.kernel.Gamma)
	}
	m.applyToDots(tile)
}

// applyToDots turns x·z into K(x, z), for the kernels that depend on nothing else.
func (m *Matrix) applyToDots(dots []float64) {
	switch k := m.kernel; k.Type {
	case kernel.Polynomial:
		for i, dot := range dots {
			power, base := 1.0, k.Gamma*dot+k.Coef0
			for degree := k.Degree; degree > 0; degree >>= 1 {
				if degree&1 == 1 {
					power *= base
				}
				base *= base
			}
			dots[i] = power
		}
	case kernel.Sigmoid:
		for i, dot := range dots {
			dots[i] = math.Tanh(k.Gamma*dot + k.Coef0)
		}
	}
}
