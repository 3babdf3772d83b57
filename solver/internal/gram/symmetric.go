package gram

import (
	"context"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// MultiplySymmetric is Multiply with index as both rows and columns, which must be one table.
// It computes each value once for Kᵢⱼ and Kⱼᵢ, and does not use the cache.
func (m *Matrix) MultiplySymmetric(ctx context.Context, out []float64, index []int, coef []float64) {
	n, t := len(index), m.tiles
	if m.kernel.IsLinear() || m.binary != nil {
		m.Multiply(ctx, out, index, index, coef)
		return
	}
	clear(out[:n])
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
