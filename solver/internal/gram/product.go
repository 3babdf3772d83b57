package gram

import (
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

// Sparse rows are unpacked into panels only if that multiplies their size by less than this.
const maxUnpacking = 24

// product computes the dot products of panels of rows with a batch of columns.
type product interface {
	// load takes the next batch and returns how many columns a tile should have.
	load(cols []int) (width int)
	// fill computes the tile of a panel's rows, from position col of the batch. It may run concurrently.
	fill(tile, panel []float64, rows []int, col int)
	needsPanels() bool
	// cost estimates the time for one value, in dense multiply-adds.
	cost() int
}

func (m *Matrix) chooseProduct() product {
	switch m.kernel.Type {
	case "", kernel.Linear, kernel.Polynomial, kernel.RBF, kernel.Sigmoid:
	case kernel.Precomputed:
		p, err := newPrecomputed(m.x, m.z)
		m.err = err
		return p
	default:
		return &general{kernel: m.kernel, x: m.x, z: m.z}
	}
	switch {
	case m.exact:
		return &exactGaussian{x: m.x, z: m.z, gamma: m.kernel.Gamma}
	case m.x.Cols > maxUnpacking*m.x.Width():
		return &invertedProduct{x: m.x, z: m.z}
	case m.z.Sparse():
		return &sparseProduct{z: m.z}
	}
	return &denseProduct{z: m.z}
}

// stripe is how many features of a panel stay in the first-level cache, beside a tile, while its columns pass.
const stripe = 64

// denseProduct is a matrix product of panels and dense columns. The columns are packed in the order in
// which fill reads them: by tile, then stripe, then group of simd.TileCols, then feature.
type denseProduct struct {
	z      *table.Table
	packed []float64
}

func (p *denseProduct) needsPanels() bool { return true }
func (p *denseProduct) cost() int         { return p.z.Cols }

func (p *denseProduct) load(cols []int) int {
	p.packed = resize(p.packed, roundUp(len(cols), simd.TileCols)*p.z.Cols)
	rest := p.packed
	for tile := range slices.Chunk(cols, tileCols) {
		for from := 0; from < p.z.Cols; from += stripe {
			for group := range slices.Chunk(tile, simd.TileCols) {
				var z [simd.TileCols][]float64
				for k := range z {
					_, z[k] = p.z.Row(group[min(k, len(group)-1)])
				}
				for f := from; f < min(from+stripe, p.z.Cols); f++ {
					rest[0], rest[1], rest[2], rest[3], rest[4], rest[5] = z[0][f], z[1][f], z[2][f], z[3][f], z[4][f], z[5][f]
					rest = rest[simd.TileCols:]
				}
			}
		}
	}
	return tileCols
}

func (p *denseProduct) fill(tile, panel []float64, _ []int, col int) {
	rest := p.packed[col*p.z.Cols:]
	for from := 0; from < p.z.Cols; from += stripe {
		features := min(stripe, p.z.Cols-from)
		for j := 0; j < len(tile)/panelRows; j += simd.TileCols {
			simd.DenseDots(tile[j*panelRows:], panel[from*panelRows:][:features*panelRows], rest, from > 0)
			rest = rest[features*simd.TileCols:]
		}
	}
}

// sparseProduct multiplies panels by the non-zeros of each column.
type sparseProduct struct {
	z             *table.Table
	starts        []int
	counts, index []int32
	values        []float64
}

func (p *sparseProduct) needsPanels() bool { return true }
func (p *sparseProduct) cost() int         { return 3 * p.z.Width() / 2 }

func (p *sparseProduct) load(cols []int) int {
	p.counts = resize(p.counts, roundUp(len(cols), simd.TileCols))
	clear(p.counts)
	p.starts, p.index, p.values = p.starts[:0], p.index[:0], p.values[:0]
	for k, j := range cols {
		index, values := p.z.Row(j)
		p.counts[k], p.starts = int32(len(index)), append(p.starts, len(p.index))
		p.index, p.values = append(p.index, index...), append(p.values, values...)
	}
	return tileCols
}

func (p *sparseProduct) fill(tile, panel []float64, _ []int, col int) {
	start := p.starts[col]
	simd.SparseDots(tile, panel, p.counts[col:][:len(tile)/panelRows], p.index[start:], p.values[start:])
}

// invertedProduct serves very sparse data. It lists, for each feature, the columns that have it,
// so that only pairs of non-zeros are multiplied.
type invertedProduct struct {
	x, z     *table.Table
	head     []int32 // by feature: its last posting, counting from 1
	postings []posting
}

type posting struct {
	value                  float64
	feature, col, previous int32
}

func (p *invertedProduct) needsPanels() bool { return false }
func (p *invertedProduct) cost() int         { return 64 + 32*p.x.Width()*p.z.Width()/p.x.Cols }

func (p *invertedProduct) load(cols []int) int {
	p.head = resize(p.head, p.z.Cols)
	for _, old := range p.postings {
		p.head[old.feature] = 0
	}
	p.postings = p.postings[:0]
	for k, j := range cols {
		index, values := p.z.Row(j)
		for e, f := range index {
			p.postings = append(p.postings, posting{values[e], f, int32(k), p.head[f]})
			p.head[f] = int32(len(p.postings))
		}
	}
	return batchCols
}

func (p *invertedProduct) fill(tile, _ []float64, rows []int, _ int) {
	clear(tile)
	for k, i := range rows {
		index, values := p.x.Row(i)
		for e, f := range index {
			for at := p.head[f]; at > 0; at = p.postings[at-1].previous {
				if match := &p.postings[at-1]; int(match.col)*panelRows < len(tile) {
					tile[int(match.col)*panelRows+k] += values[e] * match.value
				}
			}
		}
	}
}

// exactGaussian gives RBF values from the differences of the rows. It is slow, and keeps
// its digits when the data spans many thousand widths of the kernel.
type exactGaussian struct {
	x, z  *table.Table
	gamma float64
	cols  []int
}

func (p *exactGaussian) needsPanels() bool { return false }
func (p *exactGaussian) cost() int         { return 300 + 50*p.z.Width() }

func (p *exactGaussian) load(cols []int) int {
	p.cols = cols
	return tileCols
}

func (p *exactGaussian) fill(tile, _ []float64, rows []int, col int) {
	for c, j := range p.cols[col:min(col+len(tile)/panelRows, len(p.cols))] {
		for k, i := range rows {
			tile[c*panelRows+k] = math.Exp(max(-p.gamma*p.x.SquaredDistance(i, p.z, j), simd.LeastExponent*math.Ln2))
		}
	}
}
