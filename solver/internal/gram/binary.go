package gram

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

const (
	byteRows = simd.ByteRows
	// byteCols columns make a tile of bytes that fits the first-level cache.
	byteCols = 64
	// A panel of bytes with more features than this would not fit the second-level cache.
	mostBinaryFeatures = 4096
	// binaryCost is the time for one value, in multiply-adds.
	binaryCost = 12
)

// binary serves rows whose values are all 0 or 1. Two such rows' kernel value depends only on a count:
// of the features that they share or, for a kernel of distances, of those in which they differ.
// So the counts are taken in bytes, many rows at once, and the values are read from a table.
type binary struct {
	operands
	values [256]float64 // by count
	// A column adds absent to the count of a row that lacks one of its features, and present to one that has it.
	absent, present uint8

	starts        []int
	counts, index []int32 // of the batch's columns
	scratch       []byteScratch
	sums          []float64
}

// byteScratch is one worker's memory.
type byteScratch struct {
	tile, panel []uint8
	start       [byteRows]uint8 // each row's count against a column of zeros
	marked      []int32         // the places in the panel that hold present
}

// newBinary returns nil unless the rows are binary and every count fits a byte.
func newBinary(o operands) *binary {
	if o.x.Cols > mostBinaryFeatures {
		return nil
	}
	xOnes, isBinary := mostOnes(o.x)
	zOnes := xOnes
	if isBinary && o.z != o.x {
		zOnes, isBinary = mostOnes(o.z)
	}
	b := &binary{operands: o, present: 1, scratch: make([]byteScratch, o.threads)}
	most := min(xOnes, zOnes)
	if o.decays() {
		b.absent, b.present = 1, math.MaxUint8 // −1 in a byte
		most = min(xOnes+zOnes, o.x.Cols)
	}
	if !isBinary || most >= len(b.values) {
		return nil
	}
	for count := range most + 1 {
		b.values[count] = valueOfCount(o.kernel, float64(count))
	}
	return b
}

// mostOnes returns the largest number of ones in a row, and whether all other values are 0.
func mostOnes(t *table.Table) (most int, isBinary bool) {
	for i := range t.Rows {
		_, values := t.Row(i)
		ones := 0
		for _, v := range values {
			if v != 0 && v != 1 {
				return 0, false
			}
			ones += int(v)
		}
		most = max(most, ones)
	}
	return most, true
}

// valueOfCount evaluates k on two rows of one feature whose dot product, or distance, is the count.
func valueOfCount(k kernel.Kernel, count float64) float64 {
	if k.Type == kernel.RBF || k.Type == kernel.Laplacian {
		return max(math.Exp(-k.Gamma*count), leastValue)
	}
	return k.Eval([]float64{count}, []float64{1})
}

// load lists the ones of each column.
func (b *binary) load(cols []int) {
	b.starts, b.counts, b.index = b.starts[:0], b.counts[:0], b.index[:0]
	for _, j := range cols {
		start := len(b.index)
		index, values := b.z.Row(j)
		for e, f := range index {
			if values[e] != 0 {
				b.index = append(b.index, f)
			}
		}
		b.starts, b.counts = append(b.starts, start), append(b.counts, int32(len(b.index)-start))
	}
}

// layOut fills the worker's panel from at most byteRows rows.
func (b *binary) layOut(w *byteScratch, rows []int) {
	if w.tile == nil {
		w.tile, w.panel = memory.Resize(w.tile, byteCols*byteRows), memory.Resize(w.panel, b.x.Cols*byteRows)
		for place := range w.panel {
			w.panel[place] = b.absent
		}
	}
	for _, place := range w.marked {
		w.panel[place] = b.absent
	}
	w.marked = w.marked[:0]
	for k, i := range rows {
		before := len(w.marked)
		index, values := b.x.Row(i)
		for e, f := range index {
			if values[e] != 0 {
				place := f*byteRows + int32(k)
				w.panel[place] = b.present
				w.marked = append(w.marked, place)
			}
		}
		w.start[k] = b.absent * uint8(len(w.marked)-before)
	}
}

// eachTile is tiler.eachTile for counts.
func (b *binary) eachTile(ctx context.Context, rows, cols []int, use func(row, col int, tile []uint8)) {
	const batchCols = 64 * byteCols
	panels := roundUp(len(rows), byteRows) / byteRows
	for first := 0; first < len(cols) && ctx.Err() == nil; first += batchCols {
		b.load(cols[first:min(first+batchCols, len(cols))])
		parallel.For(ctx, b.threads, panels, byteRows*(len(b.counts)+64)*binaryCost, func(worker, from, to int) {
			w := &b.scratch[worker]
			for row := from * byteRows; row < to*byteRows; row += byteRows {
				b.layOut(w, rows[row:min(row+byteRows, len(rows))])
				for col := 0; col < len(b.counts); col += byteCols {
					counts := b.counts[col:min(col+byteCols, len(b.counts))]
					simd.AddRows(w.tile, w.start[:], w.panel, counts, b.index[b.starts[col]:])
					use(row, first+col, w.tile[:len(counts)*byteRows])
				}
			}
		})
	}
}

// multiply is Matrix.Multiply.
func (b *binary) multiply(ctx context.Context, out []float64, rows, cols []int, coef []float64) {
	b.sums = resize(b.sums, roundUp(len(rows), byteRows))
	clear(b.sums)
	b.eachTile(ctx, rows, cols, func(row, col int, tile []uint8) {
		simd.AccumulateCounts((*[byteRows]float64)(b.sums[row:]), tile, coef[col:][:len(tile)/byteRows], &b.values)
	})
	copy(out, b.sums)
}

// binaryBlock is Matrix.Block in either precision, with the rows of q stride apart.
func binaryBlock[T simd.Float](ctx context.Context, b *binary, q []T, stride int, index []int) {
	var values [256]T
	for count, v := range b.values {
		if !simd.Single[T]() || math.Abs(v) > math.Ldexp(1, simd.LeastExponentSingle) {
			values[count] = T(v)
		}
	}
	b.eachTile(ctx, index, index, func(row, col int, tile []uint8) {
		height := min(byteRows, len(index)-row)
		for counts := range slices.Chunk(tile, byteRows) {
			out := q[col*stride+row:][:height]
			for k, count := range counts[:height] {
				out[k] = values[count]
			}
			col++
		}
	})
}
