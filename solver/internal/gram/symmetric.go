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
	var both, colsOnly, rowsOnly []int
	var bothCoef, colsOnlyCoef []float64
	for k, j := range cols {
		if roles[j] == isRow {
			both, bothCoef = append(both, j), append(bothCoef, coef[k])
		} else {
			colsOnly, colsOnlyCoef = append(colsOnly, j), append(colsOnlyCoef, coef[k])
		}
		roles[j] |= isCol
	}
	for _, i := range rows {
		if roles[i] == isRow {
			rowsOnly = append(rowsOnly, i)
		}
	}
	shared, rest := make([]float64, len(both)), out[:len(rowsOnly)]
	m.tiles.multiplyDirect(ctx, shared, both, colsOnly, colsOnlyCoef)
	m.addSymmetric(ctx, shared, both, bothCoef)
	m.tiles.multiplyDirect(ctx, rest, rowsOnly, cols, coef)
	byRow := make([]float64, m.x.Rows)
	for k, i := range both {
		byRow[i] = shared[k]
	}
	for k, i := range rowsOnly {
		byRow[i] = rest[k]
	}
	for k, i := range rows {
		out[k] = byRow[i]
	}
}

// addSymmetric adds to out the product with index as both rows and columns.
func (m *Matrix) addSymmetric(ctx context.Context, out []float64, index []int, coef []float64) {
	n, t := len(index), m.tiles
	// Each panel leaves its part of the columns' sums apart, to be added in one order whatever the threads did.
	// Taking the rows in bands bounds the memory for that.
	const bandRows = 64 * panelRows
	parts, loops := make([]float64, bandRows/panelRows*batchCols), simd.For[float64]()
	for first := 0; first < n; first += batchCols {
		batch := index[first:min(first+batchCols, n)]
		for top := first; top < n; top += bandRows {
			band := index[top:min(top+bandRows, n)]
			clear(parts)
			t.eachTile(ctx, band, batch, top == first, func(w *scratch[float64], row, col int, tile []float64) {
				// Columns before the panel's own stand for two values each, and those after it are another panel's.
				i, j, width := top+row, first+col, len(tile)/panelRows
				rowCoef := coef[i:min(i+panelRows, n)]
				clear(w.sums[:])
				loops.Accumulate(w.sums[:], tile, coef[j:j+min(width, i+panelRows-j)])
				addTo(out[i:i+len(rowCoef)], w.sums[:])
				for k := range min(width, i-j) {
					parts[row/panelRows*batchCols+col+k] = simd.Dot(rowCoef, tile[k*panelRows:])
				}
			})
			for row := 0; row < len(band); row += panelRows {
				simd.Axpy(1, parts[row/panelRows*batchCols:][:len(batch)], out[first:])
			}
		}
	}
}
