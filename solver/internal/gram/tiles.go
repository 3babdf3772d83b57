package gram

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/internal/memory"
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
	// functionCost is the time for exp, tanh or a power, in multiply-adds.
	functionCost = 16
	// Sparse rows are unpacked into panels if there are so few features, or if that multiplies their size by so little.
	fewFeatures, maxUnpacking = 1024, 24
)

// tiler computes kernel values in one precision, a tile at a time: first a sum over the features
// for each pair of rows, then the kernel's function of that sum.
type tiler[T simd.Float] struct {
	operands
	product product[T]
	// function turns a tile of sums into values. It is nil if they are values already.
	function       func(tile, rowNorms, colNorms []T)
	xNorms, zNorms []T // each row's sum with itself, for a kernel of distances
	// largestNorm bounds the terms that cancel in a distance between a column and a row near it.
	largestNorm float64

	colNorms []T // of the batch
	scratch  []scratch[T]
	cache    *cache[T] // nil where a column is no slower to compute than to read
}

// product computes the sums of panels of rows with a batch of columns.
type product[T simd.Float] interface {
	// Load takes the next batch and returns how many columns a tile should have, a multiple of tileCols.
	Load(ctx context.Context, cols []int) (width int)
	// LayOut prepares a worker for at most panelRows rows. Like Fill, it may run concurrently.
	LayOut(w *scratch[T], rows []int)
	// Fill computes the tile of those rows, from position col of the batch.
	Fill(tile []T, w *scratch[T], rows []int, col int)
	// Cost estimates the time for one value, in dense multiply-adds.
	Cost() int
}

// scratch is one worker's memory. Rows are laid out afresh for each batch of columns: that takes
// a few per cent of the time, where keeping them would take a second copy of the data.
type scratch[T simd.Float] struct {
	tile, panel []T
	norms, sums [panelRows]T
	scattered   []int        // the sparse rows that the panel holds
	eight       [8][]float64 // the dense rows that are being transposed
}

// newTiler serves the kernels that are functions of x·z or of a distance.
// Dense rows are taken less centre, which may be nil.
func newTiler[T simd.Float](o operands, centre []float64) *tiler[T] {
	t := &tiler[T]{operands: o, function: functionOf[T](o.kernel), scratch: make([]scratch[T], o.threads)}
	manhattan := o.kernel.Type == kernel.Laplacian
	var norm rowNorm
	switch unpacks := o.x.Cols <= maxUnpacking*o.x.Width(); {
	case !unpacks && (manhattan || o.x.Cols > fewFeatures):
		p := &invertedProduct[T]{operands: o, manhattan: manhattan}
		t.product, norm = p, p.norm
	case o.z.Sparse() && !manhattan:
		t.product, norm = &sparseProduct[T]{operands: o}, squaredNorm
	default:
		p := newDenseProduct[T](o, centre, manhattan)
		t.product, norm = p, p.norm
	}
	if o.Decays() {
		t.zNorms, t.largestNorm = normsOf[T](o.z, norm)
		t.xNorms = t.zNorms
		if o.x != o.z {
			t.xNorms, _ = normsOf[T](o.x, norm)
		}
	}
	return t
}

// rowNorm returns a product's sum for row i with itself, and the sum of the sizes of its terms.
type rowNorm func(rows *table.Table, i int) (sum, size float64)

func squaredNorm(rows *table.Table, i int) (sum, size float64) {
	sum = rows.SquaredNorms()[i]
	return sum, sum
}

func normsOf[T simd.Float](rows *table.Table, norm rowNorm) (norms []T, largestSize float64) {
	norms = make([]T, rows.Rows)
	for i := range norms {
		sum, size := norm(rows, i)
		norms[i], largestSize = T(sum), max(largestSize, size)
	}
	return norms, largestSize
}

// functionOf returns the step from a tile of sums to the values of k, or nil for the linear kernel.
func functionOf[T simd.Float](k kernel.Kernel) func(tile, rowNorms, colNorms []T) {
	loops := simd.For[T]()
	switch k.Type {
	case kernel.RBF, kernel.Laplacian:
		return func(tile, rowNorms, colNorms []T) {
			loops.Gaussian(tile, rowNorms, colNorms[:len(tile)/panelRows], k.Gamma)
		}
	case kernel.Polynomial:
		return func(tile, _, _ []T) { loops.Power(tile, k.Gamma, k.Coef0, k.Degree) }
	case kernel.Sigmoid:
		return func(tile, _, _ []T) { loops.Tanh(tile, k.Gamma, k.Coef0) }
	}
	return nil
}

// ofDots returns K(x, z) for each x·z, for a kernel that depends on nothing else.
func ofDots(k kernel.Kernel, dots []float64) []float64 {
	function := functionOf[float64](k)
	if function == nil {
		return dots
	}
	padded := slices.Concat(dots, make([]float64, panelRows))
	function(padded, nil, nil)
	return padded[:len(dots)]
}

// cost estimates the time for one kernel value, in dense multiply-adds.
func (t *tiler[T]) cost() int {
	if t.function == nil {
		return t.product.Cost()
	}
	return t.product.Cost() + functionCost
}

// tileUser takes a tile of values. row and col are the positions of its first.
type tileUser[T simd.Float] func(w *scratch[T], row, col int, tile []T)

// eachTile computes the values of rows against cols and hands them to use,
// concurrently for different rows and in column order for the same ones.
// With triangle set, rows and cols are one list, and it leaves out tiles that lie wholly above the diagonal.
func (t *tiler[T]) eachTile(ctx context.Context, rows, cols []int, triangle bool, use tileUser[T]) {
	panels := roundUp(len(rows), panelRows) / panelRows
	for first := 0; first < len(cols) && panels > 0 && ctx.Err() == nil; first += batchCols {
		batch := cols[first:min(first+batchCols, len(cols))]
		t.colNorms = resize(t.colNorms, roundUp(len(batch), simd.TileCols))
		gatherNorms(t.colNorms, t.zNorms, batch)
		width := t.product.Load(ctx, batch)
		parallel.For(ctx, t.threads, panels, panelRows*(len(batch)+16)*t.cost(), func(worker, from, to int) {
			w := &t.scratch[worker]
			w.tile = memory.Resize(w.tile, width*panelRows)
			for row := from * panelRows; row < to*panelRows; row += panelRows {
				inPanel, end := rows[row:min(row+panelRows, len(rows))], len(batch)
				if triangle {
					end = min(end, row+panelRows-first)
				}
				if end <= 0 {
					continue
				}
				gatherNorms(w.norms[:], t.xNorms, inPanel)
				t.product.LayOut(w, inPanel)
				for col := 0; col < end; col += width {
					count := min(width, len(batch)-col)
					tile := w.tile[:roundUp(count, simd.TileCols)*panelRows]
					t.product.Fill(tile, w, inPanel, col)
					if t.function != nil {
						t.function(tile, w.norms[:], t.colNorms[col:])
					}
					use(w, row, first+col, tile[:count*panelRows])
				}
			}
		})
	}
}

func gatherNorms[T simd.Float](out, norms []T, index []int) {
	clear(out)
	if norms != nil {
		for k, i := range index {
			out[k] = norms[i]
		}
	}
}

// multiply is Matrix.Multiply. Terms are summed in T over runs of tileCols columns, and the runs in float64.
func (t *tiler[T]) multiply(ctx context.Context, out []float64, rows, cols []int, coef []T) {
	if t.cache.suits(rows, cols) {
		t.multiplyCached(ctx, out, rows, cols, coef)
	} else {
		t.multiplyDirect(ctx, out, rows, cols, coef)
	}
}

func (t *tiler[T]) multiplyDirect(ctx context.Context, out []float64, rows, cols []int, coef []T) {
	clear(out)
	loops := simd.For[T]()
	t.eachTile(ctx, rows, cols, false, func(w *scratch[T], row, col int, tile []T) {
		for j := 0; j < len(tile)/panelRows; j += tileCols {
			clear(w.sums[:])
			loops.Accumulate(w.sums[:], tile[j*panelRows:], coef[col+j:col+min(j+tileCols, len(tile)/panelRows)])
			addTo(out[row:min(row+panelRows, len(out))], w.sums[:])
		}
	})
}

func addTo[T simd.Float](out []float64, terms []T) {
	for i, term := range terms[:len(out)] {
		out[i] += float64(term)
	}
}

// block is Matrix.Block, with the rows of q stride apart.
func (t *tiler[T]) block(ctx context.Context, q []T, stride int, index []int) {
	if t.cache != nil {
		t.blockCached(ctx, q, stride, index)
		return
	}
	t.eachTile(ctx, index, index, false, func(_ *scratch[T], row, col int, tile []T) {
		height := min(panelRows, len(index)-row)
		for j := range len(tile) / panelRows {
			copy(q[(col+j)*stride+row:], tile[j*panelRows:][:height])
		}
	})
}

// leastValue is the floor that simd.Gaussian puts under its values.
var leastValue = math.Ldexp(1, simd.LeastExponent)
