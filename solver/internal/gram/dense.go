package gram

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
)

// denseProduct is a matrix product of panels and dense columns. The columns are packed in the order in
// which Fill reads them: by tile, then stripe, then group of simd.TileCols, then feature.
type denseProduct[T simd.Float] struct {
	operands
	centre    []float64 // subtracted from every row before it is rounded to T
	centred   bool      // centre is not the origin
	manhattan bool      // the terms are min(x, z), not x·z
	sums      func(tile, panel, cols []T, resume bool)
	packed    []T
}

func newDenseProduct[T simd.Float](o operands, centre []float64, manhattan bool) *denseProduct[T] {
	p := &denseProduct[T]{operands: o, centre: centre, centred: centre != nil, manhattan: manhattan}
	p.sums = simd.For[T]().DenseDots
	if centre == nil {
		p.centre = make([]float64, o.x.Cols)
	}
	if manhattan {
		p.sums = simd.For[T]().DenseMinima
	}
	return p
}

// stripe is how many features of a panel stay in the first-level cache, beside a tile, while its columns pass.
func stripe[T simd.Float]() int {
	if simd.Single[T]() {
		return 128
	}
	return 64
}

func (p *denseProduct[T]) Cost() int {
	if p.manhattan {
		return 3 * p.z.Cols / 2
	}
	return p.z.Cols
}

func (p *denseProduct[T]) norm(rows *table.Table, i int) (sum, size float64) {
	index, values := rows.Row(i)
	switch {
	case p.manhattan:
		for k, f := range index {
			term := values[k] - p.centre[f]
			sum += term
			size += math.Abs(term)
		}
		return sum, size
	case p.centred:
		sum = simd.SquaredDistance(values, p.centre)
		return sum, sum
	}
	return squaredNorm(rows, i)
}

func (p *denseProduct[T]) Load(ctx context.Context, cols []int) int {
	features := p.z.Cols
	p.packed = memory.Resize(p.packed, roundUp(len(cols), simd.TileCols)*features)
	parallel.For(ctx, p.threads, roundUp(len(cols), tileCols)/tileCols, 8*tileCols*features, func(_, from, to int) {
		for col := from * tileCols; col < to*tileCols; col += tileCols {
			p.pack(p.packed[col*features:], cols[col:min(col+tileCols, len(cols))])
		}
	})
	return tileCols
}

// pack writes one tile's columns. The last stands in for those that a short group lacks.
func (p *denseProduct[T]) pack(out []T, cols []int) {
	width, first := roundUp(len(cols), simd.TileCols), 0
	var buffers [simd.TileCols][]float64
	for group := range slices.Chunk(cols, simd.TileCols) {
		var z [simd.TileCols][]float64
		for k := range z {
			if p.z.Sparse() {
				buffers[k] = resize(buffers[k], p.z.Cols)
			}
			z[k] = p.z.Dense(group[min(k, len(group)-1)], buffers[k])
		}
		for from := 0; from < p.z.Cols; from += stripe[T]() {
			to := min(from+stripe[T](), p.z.Cols)
			rest := out[from*width+first*(to-from):]
			for f := from; f < to; f++ {
				c, six := p.centre[f], (*[simd.TileCols]T)(rest[(f-from)*simd.TileCols:])
				six[0], six[1], six[2] = T(z[0][f]-c), T(z[1][f]-c), T(z[2][f]-c)
				six[3], six[4], six[5] = T(z[3][f]-c), T(z[4][f]-c), T(z[5][f]-c)
			}
		}
		first += simd.TileCols
	}
}

func (p *denseProduct[T]) LayOut(w *scratch[T], rows []int) { w.layOut(p.x, rows, p.centre) }

func (p *denseProduct[T]) Fill(tile []T, w *scratch[T], _ []int, col int) {
	if p.z.Cols == 0 {
		clear(tile)
	}
	rest, width := p.packed[col*p.z.Cols:], len(tile)/panelRows
	for from := 0; from < p.z.Cols; from += stripe[T]() {
		to := min(from+stripe[T](), p.z.Cols)
		p.sums(tile, w.panel[from*panelRows:to*panelRows], rest[from*width:], from > 0)
	}
}
