package gram

import (
	"github.com/svmlab/svmlab/solver/internal/memory"
)

// scratch is one worker's memory. Rows are laid out afresh for each batch of columns: that takes
// a few per cent of the time, where keeping them would take a second copy of the data.
type scratch struct {
	tile, panel []float64
	norms       [panelRows]float64
}

// layOut fills the worker's panel and norms from at most panelRows rows.
func (m *Matrix) layOut(w *scratch, rows []int) {
	for k, i := range rows {
		w.norms[k] = m.xNorms[i]
	}
	if !m.product.needsPanels() {
		return
	}
	w.panel = memory.Resize(w.panel, panelRows*m.x.Cols)
	if m.x.Sparse() {
		m.scatter(w.panel, rows)
	} else {
		m.transpose(w.panel, rows)
	}
}

func (m *Matrix) scatter(panel []float64, rows []int) {
	clear(panel)
	for k, i := range rows {
		index, values := m.x.Row(i)
		for e, f := range index {
			panel[int(f)*panelRows+k] = values[e]
		}
	}
}

// transpose takes eight rows at a time, so that each write fills a cache line.
// The last row stands in for those that a short panel lacks.
func (m *Matrix) transpose(panel []float64, rows []int) {
	for k := 0; k < panelRows; k += 8 {
		row := func(e int) []float64 {
			_, values := m.x.Row(rows[min(k+e, len(rows)-1)])
			return values
		}
		x0 := row(0)
		n := len(x0)
		x1, x2, x3, x4, x5, x6, x7 := row(1)[:n], row(2)[:n], row(3)[:n], row(4)[:n], row(5)[:n], row(6)[:n], row(7)[:n]
		for f := range x0 {
			out := (*[8]float64)(panel[f*panelRows+k:])
			out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = x0[f], x1[f], x2[f], x3[f], x4[f], x5[f], x6[f], x7[f]
		}
	}
}
