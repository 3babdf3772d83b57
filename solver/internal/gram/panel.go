package gram

import (
	"github.com/svmlab/svmlab/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
)

// layOut fills the worker's panel from at most panelRows rows. If they are dense, it subtracts centre.
func (w *scratch[T]) layOut(x *table.Table, rows []int, centre []float64) {
	w.panel = memory.Resize(w.panel, panelRows*x.Cols)
	if x.Sparse() {
		w.scatter(x, rows)
	} else {
		w.transpose(x, rows, centre)
	}
}

// scatter first takes the last rows out again, which is quicker than clearing a large panel.
func (w *scratch[T]) scatter(x *table.Table, rows []int) {
	for k, i := range w.scattered {
		index, _ := x.Row(i)
		for _, f := range index {
			w.panel[int(f)*panelRows+k] = 0
		}
	}
	w.scattered = append(w.scattered[:0], rows...)
	for k, i := range rows {
		index, values := x.Row(i)
		for e, f := range index {
			w.panel[int(f)*panelRows+k] = T(values[e])
		}
	}
}

// transpose takes eight rows at a time. The last row stands in for those that a short panel lacks.
func (w *scratch[T]) transpose(x *table.Table, rows []int, centre []float64) {
	loops := simd.For[T]()
	for k := 0; k < panelRows && x.Cols > 0; k += len(w.eight) {
		for e := range w.eight {
			_, w.eight[e] = x.Row(rows[min(k+e, len(rows)-1)])
		}
		loops.Transpose(w.panel[k:], &w.eight, centre)
	}
}
