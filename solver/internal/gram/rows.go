package gram

import (
	"context"

	"github.com/svmlab/svmlab/internal/indices"
)

// Rows fills out with the given rows of the matrix, whole and one after another.
func (m *Matrix) Rows(ctx context.Context, out []float64, rows []int) {
	width := m.z.Rows
	if b := m.binary; b != nil {
		b.eachTile(ctx, rows, indices.Sequence(width), func(row, col int, tile []uint8) {
			for i := range min(byteRows, len(rows)-row) {
				line := out[(row+i)*width+col:][:len(tile)/byteRows]
				for j := range line {
					line[j] = b.values[tile[j*byteRows+i]]
				}
			}
		})
		return
	}
	cols := indices.Sequence(width)
	m.tiles.eachTile(ctx, rows, cols, false, func(_ *scratch[float64], row, col int, tile []float64) {
		for i := range min(panelRows, len(rows)-row) {
			line := out[(row+i)*width+col:][:len(tile)/panelRows]
			for j := range line {
				line[j] = tile[j*panelRows+i]
			}
		}
	})
}
