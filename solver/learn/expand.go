package learn

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/internal/gram"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/table"
)

// blockValues bounds the kernel values that are held at once, however many rows and classes there are.
const blockValues = 1 << 20

// A visitor is given a row's number, and a function that returns the decision value of any machine on that row.
type visitor func(row int, g func(machine int) float64)

// eachRow visits the rows of x, from several goroutines. Machines share their support vectors,
// so each kernel value is computed once, and a decision value only if it is asked for.
func (m *Model) eachRow(ctx context.Context, x mat.Matrix, visit visitor) error {
	var overflowed atomic.Bool
	checked := func(row int, g func(int) float64) {
		visit(row, func(p int) float64 {
			value := g(p)
			if math.IsNaN(value) || math.IsInf(value, 0) {
				overflowed.Store(true)
			}
			return value
		})
	}
	rows, threads := table.New(m.Transform(x)), cmp.Or(m.Threads, runtime.GOMAXPROCS(0))
	if m.Vectors == nil {
		m.eachByWeights(ctx, rows, threads, checked)
	} else if err := m.eachByVectors(ctx, rows, threads, checked); err != nil {
		return err
	}
	if overflowed.Load() && ctx.Err() == nil {
		return fmt.Errorf("the %v %w on these rows, or a value is missing", m.Kernel, solver.ErrOverflow)
	}
	return ctx.Err()
}

func (m *Model) eachByWeights(ctx context.Context, rows *table.Table, threads int, visit visitor) {
	parallel.For(ctx, threads, rows.Rows, len(m.Machines)*rows.Width(), func(_, from, to int) {
		for row := from; row < to; row++ {
			columns, values := rows.Row(row)
			visit(row, func(p int) float64 {
				w, sum := m.Machines[p].W, 0.0
				for k, j := range columns {
					if int(j) < len(w) {
						sum += w[j] * values[k]
					}
				}
				return sum + m.Machines[p].B
			})
		}
	})
}

func (m *Model) eachByVectors(ctx context.Context, rows *table.Table, threads int, visit visitor) error {
	vectors := table.New(m.Vectors)
	matrix := gram.Between(m.Kernel, rows, vectors, threads)
	if err := matrix.Err(); err != nil {
		return fieldErrorf("X", "%v", err)
	}
	// A block of fewer rows would spend its time on laying out the vectors.
	const fewestRows = 64
	size := min(max(blockValues/vectors.Rows, fewestRows), rows.Rows)
	kernels := make([]float64, size*vectors.Rows)
	for first := 0; first < rows.Rows && ctx.Err() == nil; first += size {
		block := matrix.All()[first:min(first+size, rows.Rows)]
		matrix.Rows(ctx, kernels, block)
		parallel.For(ctx, threads, len(block), 16*vectors.Rows, func(_, from, to int) {
			for k := from; k < to; k++ {
				row := kernels[k*vectors.Rows:][:vectors.Rows]
				visit(first+k, func(p int) float64 { return m.Machines[p].expand(row) })
			}
		})
	}
	return nil
}

// expand returns g(x), given K(x, z) for each z of the model's vectors.
func (p *Machine) expand(kernels []float64) float64 {
	sum := 0.0
	for k, vector := range p.Support {
		sum += p.Coef[k] * kernels[vector]
	}
	return sum + p.B
}
