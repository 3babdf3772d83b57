package dual

import (
	"context"

	"github.com/svmlab/svmlab/solver/internal/gram"
	"github.com/svmlab/svmlab/solver/internal/memory"
)

// kernelView is the kernel matrix indexed by variables. Where two share a row, its values are computed once.
type kernelView struct {
	matrix *gram.Matrix
	rows   []int // by variable

	out, in      rowSet
	values, coef []float64
}

// rowSet is the distinct rows of some variables.
type rowSet struct {
	rows   []int
	places []int // for each of the variables, the position of its row in rows, or NoRow
	known  []int // by row: its position in rows, plus 1; zero between calls
}

func newKernelView(matrix *gram.Matrix, rows []int) kernelView {
	n := len(matrix.All())
	return kernelView{matrix: matrix, rows: rows, out: rowSet{known: make([]int, n)}, in: rowSet{known: make([]int, n)}}
}

func (r *rowSet) collect(rowOf, variables []int) {
	r.rows, r.places = r.rows[:0], r.places[:0]
	for _, v := range variables {
		row := rowOf[v]
		if row == NoRow {
			r.places = append(r.places, NoRow)
			continue
		}
		if r.known[row] == 0 {
			r.rows = append(r.rows, row)
			r.known[row] = len(r.rows)
		}
		r.places = append(r.places, r.known[row]-1)
	}
	for _, row := range r.rows {
		r.known[row] = 0
	}
}

// spreadOver sets each variable's element of out to its row's element of values.
func (r *rowSet) spreadOver(out, values []float64) {
	for k, place := range r.places {
		if place == NoRow {
			out[k] = 0
		} else {
			out[k] = values[place]
		}
	}
}

// diagonal returns Kᵥᵥ for each variable.
func (k *kernelView) diagonal() []float64 {
	byRow, out := k.matrix.Diagonal(), make([]float64, len(k.rows))
	for v, row := range k.rows {
		if row != NoRow {
			out[v] = byRow[row]
		}
	}
	return out
}

// block fills the square matrix q with the kernel values of the variables in set.
func (k *kernelView) block(ctx context.Context, q []float64, set []int) {
	k.in.collect(k.rows, set)
	n, distinct := len(set), len(k.in.rows)
	if distinct == n {
		k.matrix.Block(ctx, q, k.in.rows)
		return
	}
	k.values = memory.Resize(k.values, distinct*distinct)
	k.matrix.Block(ctx, k.values, k.in.rows)
	for i, place := range k.in.places {
		if place == NoRow {
			clear(q[i*n:][:n])
		} else {
			k.in.spreadOver(q[i*n:], k.values[place*distinct:])
		}
	}
}

// multiply sets out[i] = Σⱼ coef[j]·K(variables[i], cols[j]).
func (k *kernelView) multiply(ctx context.Context, out []float64, variables, cols []int, coef []float64) {
	k.in.collect(k.rows, cols)
	k.coef = memory.Resize(k.coef, len(k.in.rows))
	clear(k.coef)
	for j, place := range k.in.places {
		if place != NoRow {
			k.coef[place] += coef[j]
		}
	}
	// A column is not needed where a row's two variables cancel.
	needed := 0
	for j, c := range k.coef {
		if c != 0 {
			k.in.rows[needed], k.coef[needed] = k.in.rows[j], c
			needed++
		}
	}
	k.out.collect(k.rows, variables)
	k.values = memory.Resize(k.values, len(k.out.rows))
	k.matrix.Multiply(ctx, k.values, k.out.rows, k.in.rows[:needed], k.coef[:needed])
	k.out.spreadOver(out, k.values)
}
