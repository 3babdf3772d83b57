package gram

import (
	"context"

	"github.com/svmlab/svmlab/solver/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/table"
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
		m.all.Index = table.Sequence(m.x.Rows)
	}
	return &m.all
}

// pack lays dense rows out in panels.
func (m *Matrix) pack(ctx context.Context, r *Rows) {
	if r.packed {
		return
	}
	padded := roundUp(len(r.Index), panelRows)
	r.norms = resize(r.norms, padded)
	for k, i := range r.Index {
		r.norms[k] = m.xNorms[i]
	}
	if m.product.needsPanels() && !m.x.Sparse() {
		r.panels = memory.Resize(r.panels, padded*m.x.Cols)
		parallel.For(ctx, m.threads, padded/panelRows, 16*panelRows*m.x.Cols, func(_, from, to int) {
			for row := from * panelRows; row < to*panelRows; row += panelRows {
				m.transpose(r.panel(row, m.x.Cols), r.inPanel(row))
			}
		})
	}
	r.packed = ctx.Err() == nil
}

// transpose fills a panel from dense rows, four at a time so that the writes are not scattered.
// The last row stands in for those that a short panel lacks.
func (m *Matrix) transpose(panel []float64, rows []int) {
	for k := 0; k < panelRows; k += 4 {
		var x [4][]float64
		for e := range x {
			_, x[e] = m.x.Row(rows[min(k+e, len(rows)-1)])
		}
		a, b, c, d := x[0], x[1][:len(x[0])], x[2][:len(x[0])], x[3][:len(x[0])]
		for f := range a {
			out := (*[4]float64)(panel[f*panelRows+k:])
			out[0], out[1], out[2], out[3] = a[f], b[f], c[f], d[f]
		}
	}
}

// unpack returns the panel that starts at position row, or nil if the product needs none. Sparse rows are
// spread into the worker's scratch each time: that is quicker than reading their zeros back from memory.
func (m *Matrix) unpack(r *Rows, row int, w *scratch) []float64 {
	switch {
	case !m.product.needsPanels():
		return nil
	case !m.x.Sparse():
		return r.panel(row, m.x.Cols)
	}
	w.panel = memory.Resize(w.panel, panelRows*m.x.Cols)
	panel := w.panel
	clear(panel)
	for k, i := range r.inPanel(row) {
		index, values := m.x.Row(i)
		for e, f := range index {
			panel[int(f)*panelRows+k] = values[e]
		}
	}
	return panel
}

// panel returns the panel that starts at position row.
func (r *Rows) panel(row, features int) []float64 {
	return r.panels[row*features:][:panelRows*features]
}

// inPanel returns the rows of the panel that starts at position row.
func (r *Rows) inPanel(row int) []int { return r.Index[row:min(row+panelRows, len(r.Index))] }
