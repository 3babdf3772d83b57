package solver

import (
	"context"
)

const (
	// A row is isolated if its kernel value with every different row is below this.
	negligibleKernelValue = 1e-2
	// The kernel matrix is the identity in effect if fewer than fewestJoined of sampledRows rows have a neighbour.
	sampledRows, fewestJoined = 16, 3
)

// rowsAreIsolated reports whether a kernel of distances is the identity in effect, as it is on unscaled data.
// A handful of rows, as in a worked example, may well lie far apart on purpose.
// column is the matrix's first, and is overwritten.
func (t *Trainer) rowsAreIsolated(ctx context.Context, column []float64) bool {
	if !t.problem.Kernel.TranslationInvariant() || t.rows.Rows < sampledRows {
		return false
	}
	joined := 0
	for k := 0; k < sampledRows && joined < fewestJoined; k++ {
		j := k * t.rows.Rows / sampledRows
		if j > 0 {
			t.fillColumn(ctx, column, j)
		}
		if t.hasNeighbour(j, column) {
			joined++
		}
	}
	return joined < fewestJoined
}

// hasNeighbour passes over copies of row j, unless they are most of the data.
func (t *Trainer) hasNeighbour(j int, column []float64) bool {
	copies := 0
	for i, k := range column {
		if k < negligibleKernelValue {
			continue
		}
		if t.rows.SquaredDistance(i, t.rows, j) > 0 {
			return true
		}
		copies++
	}
	return 2*copies >= len(column)
}
