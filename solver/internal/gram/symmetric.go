package gram

import (
	"context"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// MultiplyOnce is Multiply for a product that will not come again. It does not use the cache, and computes
// one value for Kᵢⱼ and Kⱼᵢ where it needs both. The rows and columns must be one table, each without repeats.
func (m *Matrix) MultiplyOnce(ctx context.Context, out []float64, rows, cols []int, coef []float64) {
	if m.kernel.IsLinear() || m.binary != nil {
		m.Multiply(ctx, out, rows, cols, coef)
		return
	}
	const isRow, isCol = 1, 2
	roles := make([]uint8, m.x.Rows)
	for _, i := range rows {
		roles[i] = isRow
	}
	var colsOnly []int
	var colsOnlyCoef []float64
	ordered, sharedCoef := make([]int, 0, len(rows)), make([]float64, 0, len(cols))
	for k, j := range cols {
		if roles[j] == isRow {
			ordered = append(ordered, j)
			sharedCoef = append(sharedCoef, coef[k])
		} else {
			colsOnly = append(colsOnly, j)
			colsOnlyCoef = append(colsOnlyCoef, coef[k])
		}
		roles[j] |= isCol
	}
	// The rows that are columns too come first, and the others follow.
	shared := len(ordered)
	for _, i := range rows {
		if roles[i] == isRow {
			ordered = append(ordered, i)
		}
	}
	out = out[:len(rows)]
	m.tiles.multiplyDirect(ctx, out[:shared], ordered[:shared], colsOnly, colsOnlyCoef)
	m.addSymmetric(ctx, out[:shared], ordered[:shared], sharedCoef)
	m.tiles.multiplyDirect(ctx, out[shared:], ordered[shared:], cols, coef)
	m.byRow = resize(m.byRow, m.x.Rows)
	for k, i := range ordered {
		m.byRow[i] = out[k]
	}
	for k, i := range rows {
		out[k] = m.byRow[i]
	}
}

// addSymmetric adds to out the product with index as both rows and columns.
func (m *Matrix) addSymmetric(ctx context.Context, out []float64, index []int, coef []float64) {
	n, t := len(index), m.tiles
	// Each panel leaves its part of the columns' sums apart, to be added in one order whatever the threads did.
	// Taking the rows in bands bounds the memory for that.
	const bandRows = 64 * panelRows
	width, loops := min(n, batchCols), simd.For[float64]()
	for first := 0; first < n; first += batchCols {
		batch := index[first:min(first+batchCols, n)]
		for top := first; top < n; top += bandRows {
			band := index[top:min(top+bandRows, n)]
			m.parts = resize(m.parts, roundUp(len(band), panelRows)/panelRows*width)
			clear(m.parts)
			t.eachTile(ctx, band, batch, top == first, func(w *scratch[float64], row, col int, tile []float64) {
				// Columns before the panel's own stand for two values each, and those after it are another panel's.
				i, j, count := top+row, first+col, len(tile)/panelRows
				rowCoef := coef[i:min(i+panelRows, n)]
				clear(w.sums[:])
				loops.Accumulate(w.sums[:], tile, coef[j:j+min(count, i+panelRows-j)])
				addTo(out[i:i+len(rowCoef)], w.sums[:])
				for k := range min(count, i-j) {
					m.parts[row/panelRows*width+col+k] = simd.Dot(rowCoef, tile[k*panelRows:])
				}
			})
			for row := 0; row < len(band); row += panelRows {
				simd.Axpy(1, m.parts[row/panelRows*width:][:len(batch)], out[first:])
			}
		}
	}
}
