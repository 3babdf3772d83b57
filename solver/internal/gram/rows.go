package gram

import (
	"context"

	"github.com/svmlab/svmlab/solver/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/parallel"
)

// Rows is a choice of a matrix's rows. It keeps them packed for the vector code between products.
type Rows struct {
	Index []int

	packed bool
	panels []float64
	norms  []float64
}

// Reset makes r stand for other rows, keeping its memory.
func (r *Rows) Reset(index []int) { r.Index, r.packed = index, false }

// All returns every row, in order.
func (m *Matrix) All() *Rows {
	if m.all.Index == nil {
		m.all.Index = Sequence(m.x.Rows)
	}
	return &m.all
}

// Sequence returns 0, 1, …, n−1.
func Sequence(n int) []int {
	index := make([]int, n)
	for i := range index {
		index[i] = i
	}
	return index
}

// pack lays the rows out in panels, padded with zero rows.
func (m *Matrix) pack(ctx context.Context, r *Rows) {
	if r.packed {
		return
	}
	padded := roundUp(len(r.Index), panelRows)
	r.norms = resize(r.norms, padded)
	for k, i := range r.Index {
		r.norms[k] = m.xNorms[i]
	}
	if m.product.needsPanels() {
		r.panels = memory.Resize(r.panels, padded*m.x.Cols)
		parallel.For(ctx, m.threads, padded/panelRows, 16*panelRows*m.x.Cols, func(_, from, to int) {
			for row := from * panelRows; row < to*panelRows; row += panelRows {
				panel := r.panel(row, m.x.Cols)
				clear(panel)
				for k, i := range r.inPanel(row) {
					index, values := m.x.Row(i)
					for e, f := range index {
						panel[int(f)*panelRows+k] = values[e]
					}
				}
			}
		})
	}
	r.packed = ctx.Err() == nil
}

// panel returns the panel that starts at position row.
func (r *Rows) panel(row, features int) []float64 {
	return r.panels[row*features:][:panelRows*features]
}

// inPanel returns the rows of the panel that starts at position row.
func (r *Rows) inPanel(row int) []int { return r.Index[row:min(row+panelRows, len(r.Index))] }
