package gram

import (
	"github.com/svmlab/svmlab/solver/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/simd"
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
		var eight [8][]float64
		for e := range eight {
			_, eight[e] = m.x.Row(rows[min(k+e, len(rows)-1)])
		}
		simd.Transpose(panel[k:], &eight)
	}
}
