package dual

import (
	"context"
	"slices"

	"github.com/svmlab/svmlab/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/gram"
)

// kernelView is the kernel matrix indexed by variables. Where two share a row, its values are computed once.
type kernelView struct {
	matrix  *gram.Matrix
	rough   *gram.Rough // nil while the search is in float64
	rows    []int       // by variable; in a large problem, the first of equal rows stands for them all
	repeats bool        // some rows are equal

	out, in      rowSet
	values, coef []float64
}

// rowSet is the distinct rows of some variables.
type rowSet struct {
	rows   []int
	places []int32 // for each of the variables, the position of its row in rows, or NoRow
	known  []int32 // by row: its position in rows, plus 1; zero between calls, so sets can share it
	same   bool    // each variable is its own row, so rows is the list of variables and places is not used
}

func newKernelView(matrix *gram.Matrix, rows []int) kernelView {
	n := len(matrix.All())
	k := kernelView{matrix: matrix, rows: rows}
	k.in.known = make([]int32, n)
	k.out.known = k.in.known
	if n <= usualSet {
		return k
	}
	first := matrix.FirstEqual()
	k.repeats = first != nil && !slices.Equal(first, matrix.All())
	if k.repeats {
		k.rows = slices.Clone(rows)
		for v, row := range rows {
			if row != NoRow {
				k.rows[v] = first[row]
			}
		}
	}
	k.out.same = slices.Equal(k.rows, matrix.All())
	return k
}

func (r *rowSet) collect(rowOf, variables []int) {
	if r.same {
		r.rows = variables
		return
	}
	r.rows, r.places = slices.Grow(r.rows[:0], len(variables)), slices.Grow(r.places[:0], len(variables))
	for _, v := range variables {
		row := rowOf[v]
		if row == NoRow {
			r.places = append(r.places, NoRow)
			continue
		}
		if r.known[row] == 0 {
			r.rows = append(r.rows, row)
			r.known[row] = int32(len(r.rows))
		}
		r.places = append(r.places, r.known[row]-1)
	}
	for _, row := range r.rows {
		r.known[row] = 0
	}
}

// spreadOver sets each variable's element of out to its row's element of values.
func (r *rowSet) spreadOver(out, values []float64) {
	if r.same {
		copy(out, values)
		return
	}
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
	if slices.Equal(k.rows, k.matrix.All()) {
		return k.matrix.Diagonal()
	}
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
	k.matrix.Block(ctx, q, k.blockRows(set))
	clearRowless(k, q, len(set), set)
}

// roughBlock is block in float32, with the rows of q stride apart.
func (k *kernelView) roughBlock(ctx context.Context, q []float32, stride int, set []int) {
	k.rough.Block(ctx, q, stride, k.blockRows(set))
	clearRowless(k, q, stride, set)
}

// blockRows lets row 0 stand in for NoRow.
func (k *kernelView) blockRows(set []int) []int {
	k.in.rows = k.in.rows[:0]
	for _, v := range set {
		k.in.rows = append(k.in.rows, max(k.rows[v], 0))
	}
	return k.in.rows
}

func clearRowless[T float32 | float64](k *kernelView, q []T, stride int, set []int) {
	if last := len(set) - 1; k.rows[set[last]] == NoRow {
		for i := range set {
			q[i*stride+last], q[last*stride+i] = 0, 0
		}
	}
}

// collectProduct prepares the product of the variables' rows with coef on the rows of cols, which it returns.
// k.values is to take the product by row, and is out itself if each variable is its own row.
func (k *kernelView) collectProduct(out []float64, variables, cols []int, coef []float64) ([]int, []float64) {
	k.in.collect(k.rows, cols)
	k.coef = memory.Resize(k.coef, len(k.in.rows))
	clear(k.coef)
	for j, place := range k.in.places {
		if place != NoRow {
			k.coef[place] += coef[j]
		}
	}
	// A column is not needed where a row's variables cancel.
	needed := 0
	for j, c := range k.coef {
		if c != 0 {
			k.in.rows[needed], k.coef[needed] = k.in.rows[j], c
			needed++
		}
	}
	k.out.collect(k.rows, variables)
	if k.out.same {
		k.values = out[:len(variables)]
	} else {
		k.values = memory.Resize(k.values, len(k.out.rows))
	}
	return k.in.rows[:needed], k.coef[:needed]
}

// multiply sets out[i] = Σⱼ coef[j]·K(variables[i], cols[j]), in float64.
func (k *kernelView) multiply(ctx context.Context, out []float64, variables, cols []int, coef []float64) {
	cols, coef = k.collectProduct(out, variables, cols, coef)
	if k.rough != nil {
		k.matrix.MultiplyOnce(ctx, k.values, k.out.rows, cols, coef)
	} else {
		k.matrix.Multiply(ctx, k.values, k.out.rows, cols, coef)
	}
	k.out.spreadOver(out, k.values)
}

// multiplyQuickly is multiply in the precision of the search.
func (k *kernelView) multiplyQuickly(ctx context.Context, out []float64, variables, cols []int, coef []float64) {
	if k.rough == nil {
		k.multiply(ctx, out, variables, cols, coef)
		return
	}
	cols, coef = k.collectProduct(out, variables, cols, coef)
	k.rough.Multiply(ctx, k.values, k.out.rows, cols, coef)
	k.out.spreadOver(out, k.values)
}

// enclose is multiplyQuickly with a bound on each error.
func (k *kernelView) enclose(ctx context.Context, out, radius []float64, variables, cols []int, coef []float64) {
	cols, coef = k.collectProduct(out, variables, cols, coef)
	radii := make([]float64, len(k.values))
	k.rough.Enclose(ctx, k.values, radii, k.out.rows, cols, coef)
	k.out.spreadOver(out, k.values)
	k.out.spreadOver(radius, radii)
}

// sharingRows returns those of variables that share their row with a wanted one.
func (k *kernelView) sharingRows(variables []int, wanted func(v int) bool) (sharing []int) {
	taken := make([]bool, len(k.matrix.All()))
	for _, v := range variables {
		if k.rows[v] != NoRow && wanted(v) {
			taken[k.rows[v]] = true
		}
	}
	for _, v := range variables {
		if k.rows[v] != NoRow && taken[k.rows[v]] {
			sharing = append(sharing, v)
		}
	}
	return sharing
}
