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

	xOnes, zOnes  ones
	starts        []int
	counts, index []int32 // of the batch's columns
	scratch       []byteScratch
	sums          []float64
}

// ones lists the features that are 1 in each row, in a sixth of the memory of a sparse row.
type ones struct {
	starts []int32
	index  []uint16
	most   int // in one row
}

func (o *ones) of(row int) []uint16 { return o.index[o.starts[row]:o.starts[row+1]] }

// byteScratch is one worker's memory.
type byteScratch struct {
	tile, panel []uint8
	start       [byteRows]uint8 // each row's count against a column of zeros
	rows        []int           // that the panel holds
}

// newBinary returns nil unless the rows are binary and every count fits a byte.
func newBinary(o operands) *binary {
	if o.x.Cols > mostBinaryFeatures {
		return nil
	}
	b := &binary{operands: o, present: 1, scratch: make([]byteScratch, o.threads)}
	isBinary := b.xOnes.list(o.x)
	if o.z == o.x {
		b.zOnes = b.xOnes
	} else {
		isBinary = isBinary && b.zOnes.list(o.z)
	}
	most := min(b.xOnes.most, b.zOnes.most)
	if o.Decays() {
		b.absent, b.present = 1, math.MaxUint8 // −1 in a byte
		most = min(b.xOnes.most+b.zOnes.most, o.x.Cols)
	}
	if !isBinary || most >= len(b.values) {
		return nil
	}
	for count := range most + 1 {
		b.values[count] = valueOfCount(o.kernel, float64(count))
	}
	return b
}

// list reports whether every value of t is 0 or 1, and no row has more ones than a byte can count.
func (o *ones) list(t *table.Table) bool {
	total := 0
	for i := range t.Rows {
		_, values := t.Row(i)
		count := 0
		for _, v := range values {
			if v == 1 {
				count++
			} else if v != 0 {
				return false
			}
		}
		total += count
		o.most = max(o.most, count)
	}
	if o.most > math.MaxUint8 || total > math.MaxInt32 {
		return false
	}
	o.starts, o.index = make([]int32, t.Rows+1), make([]uint16, 0, total)
	for i := range t.Rows {
		index, values := t.Row(i)
		for e, v := range values {
			if v == 1 {
				o.index = append(o.index, uint16(index[e]))
			}
		}
		o.starts[i+1] = int32(len(o.index))
	}
	return true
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
	b.starts = b.starts[:0]
	b.counts = b.counts[:0]
	b.index = b.index[:0]
	for _, j := range cols {
		features := b.zOnes.of(j)
		b.starts = append(b.starts, len(b.index))
		b.counts = append(b.counts, int32(len(features)))
		for _, f := range features {
			b.index = append(b.index, int32(f))
		}
	}
}

// layOut fills the worker's panel from at most byteRows rows.
func (b *binary) layOut(w *byteScratch, rows []int) {
	// A small panel is quicker to fill afresh, and a large one to clear of its last rows.
	if w.panel == nil || b.x.Cols <= fewFeatures/2 {
		w.tile, w.panel = memory.Resize(w.tile, byteCols*byteRows), memory.Resize(w.panel, max(1, b.x.Cols)*byteRows)
		w.panel[0] = b.absent
		for filled := 1; filled < len(w.panel); filled *= 2 {
			copy(w.panel[filled:], w.panel[:filled])
		}
	} else {
		b.mark(w.panel, w.rows, b.absent)
	}
	b.mark(w.panel, rows, b.present)
	w.rows = append(w.rows[:0], rows...)
	for k, i := range rows {
		w.start[k] = b.absent * uint8(len(b.xOnes.of(i)))
	}
}

// mark puts a value in the panel wherever one of its rows has a 1.
func (b *binary) mark(panel []uint8, rows []int, value uint8) {
	for k, i := range rows {
		lane := panel[k:]
		for _, f := range b.xOnes.of(i) {
			lane[int(f)*byteRows] = value
		}
	}
}

// eachTile is tiler.eachTile for counts.
func (b *binary) eachTile(ctx context.Context, rows, cols []int, use func(row, col int, tile []uint8)) {
	const batchCols = 16 * byteCols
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
			lookUp(q[col*stride+row:][:height], counts, &values)
			col++
		}
	})
}

func lookUp[T simd.Float](out []T, counts []uint8, values *[256]T) {
	for ; len(out) >= 8; out, counts = out[8:], counts[8:] {
		o, c := (*[8]T)(out), (*[8]uint8)(counts)
		o[0], o[1], o[2], o[3] = values[c[0]], values[c[1]], values[c[2]], values[c[3]]
		o[4], o[5], o[6], o[7] = values[c[4]], values[c[5]], values[c[6]], values[c[7]]
	}
	for k := range out {
		out[k] = values[counts[k]]
	}
}
