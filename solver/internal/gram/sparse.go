package gram

import (
	"context"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// sparseProduct multiplies panels by the non-zeros of each column.
type sparseProduct[T simd.Float] struct {
	operands
	origin        []float64
	starts        []int
	counts, index []int32
	values        []T
}

func (p *sparseProduct[T]) Cost() int { return 3 * p.z.Width() / 2 }

func (p *sparseProduct[T]) Load(_ context.Context, cols []int) int {
	p.origin = resize(p.origin, p.x.Cols)
	p.counts = resize(p.counts, roundUp(len(cols), simd.TileCols))
	clear(p.counts)
	p.starts = p.starts[:0]
	p.index = p.index[:0]
	p.values = p.values[:0]
	for k, j := range cols {
		index, values := p.z.Row(j)
		p.counts[k] = int32(len(index))
		p.starts = append(p.starts, len(p.index))
		p.index = append(p.index, index...)
		for _, v := range values {
			p.values = append(p.values, T(v))
		}
	}
	return tileCols
}

func (p *sparseProduct[T]) LayOut(w *scratch[T], rows []int) { w.layOut(p.x, rows, p.origin) }

func (p *sparseProduct[T]) Fill(tile []T, w *scratch[T], _ []int, col int) {
	start := p.starts[col]
	simd.For[T]().SparseDots(tile, w.panel, p.counts[col:][:len(tile)/panelRows], p.index[start:], p.values[start:])
}
