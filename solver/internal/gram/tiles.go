package gram

import (
	"context"
	"math"

	"github.com/svmlab/svmlab/solver/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/kernel"
)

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
func (m *Matrix) eachTile(ctx context.Context, rows, cols []int, use func(row, col int, tile []float64)) {
	for first := 0; first < len(cols) && ctx.Err() == nil; first += batchCols {
		batch := cols[first:min(first+batchCols, len(cols))]
		m.colNorms = resize(m.colNorms, roundUp(len(batch), simd.TileCols))
		clear(m.colNorms)
		for k, j := range batch {
			m.colNorms[k] = m.zNorms[j]
		}
		width := m.product.load(batch)
		panels := roundUp(len(rows), panelRows) / panelRows
		parallel.For(ctx, m.threads, panels, panelRows*(len(batch)+16)*m.valueCost(), func(worker, from, to int) {
			w := &m.scratch[worker]
			w.tile = memory.Resize(w.tile, width*panelRows)
			for row := from * panelRows; row < to*panelRows; row += panelRows {
				inPanel := rows[row:min(row+panelRows, len(rows))]
				m.layOut(w, inPanel)
				for col := 0; col < len(batch); col += width {
					count := min(width, len(batch)-col)
					tile := w.tile[:roundUp(count, simd.TileCols)*panelRows]
					m.product.fill(tile, w.panel, inPanel, col)
					m.applyKernel(tile, w.norms[:], m.colNorms[col:])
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
