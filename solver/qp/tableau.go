package qp

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/qp/internal/dd"
)

// tableau is the simplex method's form of the constraints, in double-double arithmetic.
//
// Variables 0 to n−1 are x, and variable n+i is the slack a·x of row i, so that every constraint
// is a bound. There are n nonbasic variables, and each basic one is a combination of them.
// Elimination does not square the rows' condition number, and 32 digits leave 16 after the worst
// that float64 data can express.
type tableau struct {
	entries         [][]dd.Number // basic[i] = Σ entries[i][c]·nonbasic[c]
	basic, nonbasic []int
	position        []int // each variable's row or column
	isBasic         []bool

	value, floor, ceiling []dd.Number // each variable's value and bounds
}

// newTableau returns the tableau in which the slacks are basic. Only x has its values.
func newTableau(r *reduction, x []float64) *tableau {
	n, m := len(x), len(r.b)
	t := &tableau{isBasic: make([]bool, n+m), value: dd.Vector(slices.Concat(x, r.b))}
	for j := range n {
		floor, ceiling := r.exactBounds(j)
		t.floor = append(t.floor, floor)
		t.ceiling = append(t.ceiling, ceiling)
		t.nonbasic = append(t.nonbasic, j)
		t.position = append(t.position, j)
		switch x[j] {
		case r.lower[j]:
			t.value[j] = floor
		case r.upper[j]:
			t.value[j] = ceiling
		}
	}
	for i, row := range r.a {
		floor := math.Inf(-1)
		if i < r.equalities {
			floor = r.b[i]
		}
		t.floor = append(t.floor, dd.Of(floor))
		t.ceiling = append(t.ceiling, dd.Of(r.b[i]))
		t.entries = append(t.entries, dd.Vector(row))
		t.basic = append(t.basic, n+i)
		t.position = append(t.position, i)
		t.isBasic[n+i] = true
	}
	return t
}

// crash makes active the rows that a point presses on, as far as they are clearly independent,
// and gives the basic variables their values.
func (t *tableau) crash(ctx context.Context, p *program, at point) {
	const smallestPivot = 1e-7
	n := len(at.x)
	// The best basic variables are free and linear, then free, then on a bound that does not hold them.
	preference, gradient := make([]float64, n+len(at.y)), p.gradient(at)
	size := largest(gradient, p.f)
	for j, g := range gradient {
		switch {
		case t.canRise(j) && t.canFall(j) && len(p.h.rows[j]) == 0:
			preference[j] = 100
		case t.canRise(j) && t.canFall(j):
			preference[j] = 1
		case math.Abs(g) <= 1e-12*size:
			preference[j] = 1e-3
		}
	}
	for _, i := range p.pressedRows(at.y) {
		column, best := -1, smallestPivot
		for c, entry := range t.entries[i] {
			if score := entry.Size() * preference[t.nonbasic[c]]; score > best && entry.Size() > smallestPivot {
				column, best = c, score
			}
		}
		if column >= 0 && ctx.Err() == nil {
			t.pivot(i, column)
		}
	}
	t.solveBasic()
}

// pressedRows lists the equalities, then the inequalities with a multiplier, largest first.
func (p *program) pressedRows(y []float64) (rows []int) {
	for i, multiplier := range y {
		if i < p.equalities || multiplier > 0 {
			rows = append(rows, i)
		}
	}
	slices.SortStableFunc(rows[p.equalities:], func(i, k int) int { return cmp.Compare(y[k], y[i]) })
	return rows
}

// solveBasic works out the basic variables from the others.
func (t *tableau) solveBasic() {
	for i, k := range t.basic {
		var sum dd.Number
		var terms float64
		for c, entry := range t.entries[i] {
			if v := t.value[t.nonbasic[c]]; !entry.IsZero() {
				sum = sum.AddMul(entry, v)
				terms += entry.Size() * v.Size()
			}
		}
		t.set(k, sum, terms)
	}
}

// set gives variable k a value that is a sum of terms, or the bound that it equals but for residue.
func (t *tableau) set(k int, v dd.Number, terms float64) {
	t.value[k] = v
	for _, bound := range [...]dd.Number{t.floor[k], t.ceiling[k]} {
		if v.Sub(bound).Size() <= dd.Residue*terms {
			t.value[k] = bound
		}
	}
}

// pivot exchanges the basic variable of a row with the nonbasic one of a column.
func (t *tableau) pivot(row, column int) {
	solved := t.entries[row]
	factor := dd.Of(-1).Div(solved[column])
	solved[column] = dd.Of(-1)
	for c, entry := range solved {
		if !entry.IsZero() {
			solved[c] = entry.Mul(factor)
		}
	}
	for i, other := range t.entries {
		if weight := other[column]; i != row {
			other[column] = dd.Number{}
			dd.Axpy(weight, solved, other)
		}
	}
	leaving, entering := t.basic[row], t.nonbasic[column]
	t.basic[row], t.nonbasic[column] = entering, leaving
	t.position[entering], t.position[leaving] = row, column
	t.isBasic[entering], t.isBasic[leaving] = true, false
}

func (t *tableau) canRise(k int) bool { return t.value[k].Less(t.ceiling[k]) }
func (t *tableau) canFall(k int) bool { return t.floor[k].Less(t.value[k]) }

// canDescend reports whether variable k is free to move against a slope.
func (t *tableau) canDescend(k int, slope float64) bool {
	return slope < 0 && t.canRise(k) || slope > 0 && t.canFall(k)
}

// descentColumns lists the columns whose variable can move against its reduced cost.
func (t *tableau) descentColumns(reduced []dd.Number) (columns []int) {
	for c, k := range t.nonbasic {
		if t.canDescend(k, reduced[c].Float()) {
			columns = append(columns, c)
		}
	}
	return columns
}

// side is +1 if variable k is above its bounds, −1 if it is below, and otherwise 0.
func (t *tableau) side(k int) float64 {
	switch {
	case t.ceiling[k].Less(t.value[k]):
		return 1
	case t.value[k].Less(t.floor[k]):
		return -1
	}
	return 0
}

// reducedCosts returns the slope of a cost along each column. The cost may leave out the slacks.
func (t *tableau) reducedCosts(cost []dd.Number) []dd.Number {
	reduced := make([]dd.Number, len(t.nonbasic))
	for c, k := range t.nonbasic {
		if k < len(cost) {
			reduced[c] = cost[k]
		}
	}
	for i, k := range t.basic {
		if k < len(cost) {
			dd.Axpy(cost[k], t.entries[i], reduced)
		}
	}
	return reduced
}

// multipliers returns the rows' multipliers that go with reduced costs.
func (t *tableau) multipliers(reduced []dd.Number) []dd.Number {
	n := len(t.nonbasic)
	y := make([]dd.Number, len(t.basic))
	for c, k := range t.nonbasic {
		if k >= n {
			y[k-n] = reduced[c].Neg()
		}
	}
	return y
}

// block is the first bound that a direction meets.
type block struct {
	variable    int // −1 if there is none
	step, bound dd.Number
}

// ratioTest finds the first bound along d. A variable that is out of bounds stops at the bound
// that it breaks. Of those that tie, the fastest makes the best pivot.
func (t *tableau) ratioTest(d []dd.Number) block {
	first := block{variable: -1, step: dd.Of(math.Inf(1))}
	for k, velocity := range d {
		if velocity.IsZero() || t.side(k)*velocity.Float() > 0 {
			continue
		}
		bound := t.floor[k]
		if t.side(k) > 0 || t.side(k) == 0 && velocity.Float() > 0 {
			bound = t.ceiling[k]
		}
		step := bound.Sub(t.value[k]).Div(velocity)
		if math.IsNaN(step.Float()) { // the bound is infinite, or as good as
			continue
		}
		if step.Less(first.step) || step == first.step && velocity.Size() > d[first.variable].Size() {
			first = block{k, step, bound}
		}
	}
	return first
}

// advance moves every variable by step·d.
func (t *tableau) advance(d []dd.Number, step dd.Number) {
	for k, velocity := range d {
		if !velocity.IsZero() {
			t.set(k, t.value[k].AddMul(step, velocity), step.Size()*velocity.Size())
		}
	}
}
