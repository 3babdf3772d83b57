package qp

import (
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/qp/internal/dd"
)

// reduction is a program made ready for solving, and the way back to the original. Rows that
// say nothing are left out, inequalities on one variable become bounds, and the rest is scaled.
type reduction struct {
	*program
	original *program
	rows     []int // the original's row for each row
	// lowerRow and upperRow give the original's row that a variable's bound came from, or −1.
	lowerRow, upperRow []int
	scaling
}

func reduce(original *program) *reduction {
	n := len(original.f)
	r := &reduction{
		program: &program{
			h: original.h, f: original.f, lower: slices.Clone(original.lower), upper: slices.Clone(original.upper),
		},
		original: original,
		lowerRow: slices.Repeat([]int{-1}, n), upperRow: slices.Repeat([]int{-1}, n),
	}
	for i, row := range original.a {
		j, count := nonZeros(row)
		b := original.b[i]
		switch {
		case math.IsInf(b, 1), count == 0 && original.excess(i, -b) == 0:
			continue
		case count == 1 && i >= original.equalities:
			becameBound := r.tighten(j, i)
			if becameBound {
				continue
			}
		}
		r.a = append(r.a, row)
		r.b = append(r.b, b)
		r.rows = append(r.rows, i)
		if i < original.equalities {
			r.equalities++
		}
	}
	r.scaling = equilibrate(r.program)
	r.program = r.apply(r.program)
	return r
}

// nonZeros returns the position of a non-zero entry of v, and how many there are.
func nonZeros(v []float64) (position, count int) {
	for j, entry := range v {
		if entry != 0 {
			position = j
			count++
		}
	}
	return position, count
}

// tighten turns the original's row i, an inequality on variable j alone, into a bound.
// It declines if the bounds would cross: the row then stays, to be proved infeasible or not.
func (r *reduction) tighten(j, i int) bool {
	coefficient := r.original.a[i][j]
	limit := r.original.b[i] / coefficient
	switch {
	case math.Abs(limit) > maxMagnitude, coefficient > 0 && limit < r.lower[j], coefficient < 0 && limit > r.upper[j]:
		return false
	case coefficient > 0 && limit < r.upper[j]:
		r.upper[j], r.upperRow[j] = limit, i
	case coefficient < 0 && limit > r.lower[j]:
		r.lower[j], r.lowerRow[j] = limit, i
	}
	return true
}

// exactBounds returns the bounds of variable j without the rounding error of tighten's division.
func (r *reduction) exactBounds(j int) (lower, upper dd.Number) {
	exactly := func(bound float64, i int) dd.Number {
		if i < 0 || r.lower[j] == r.upper[j] {
			return dd.Of(bound)
		}
		return dd.Of(r.original.b[i]).Div(dd.Of(r.original.a[i][j])).Mul(dd.Of(1 / r.column[j]))
	}
	return exactly(r.lower[j], r.lowerRow[j]), exactly(r.upper[j], r.upperRow[j])
}

// start returns the point at which to begin, given an x of the original.
func (r *reduction) start(x []float64) point {
	scaled := make([]float64, len(x))
	for j, v := range x {
		scaled[j] = v / r.column[j]
	}
	return r.startAt(scaled)
}

// restore returns the original's point.
func (r *reduction) restore(at point) point {
	lower, upper := r.boundMultipliers(at.x, r.gradient(at))
	return point{r.restoreX(at.x), r.restoreY(at.y, lower, upper)}
}

// restoreX returns the original's x or direction.
func (r *reduction) restoreX(x []float64) []float64 {
	restored := make([]float64, len(x))
	for j, v := range x {
		restored[j] = v*r.column[j] + 0 // adding 0 turns −0 into 0
	}
	return restored
}

// restoreY returns the multipliers of the original's rows, given those of the rows and bounds.
func (r *reduction) restoreY(y, lower, upper []float64) []float64 {
	restored := make([]float64, len(r.original.b))
	for k, i := range r.rows {
		restored[i] = y[k]*r.row[k]/r.cost + 0 // as in restoreX
	}
	for j, unit := range r.column {
		if i := r.lowerRow[j]; i >= 0 {
			restored[i] = lower[j] / (r.cost * unit * -r.original.a[i][j])
		}
		if i := r.upperRow[j]; i >= 0 {
			restored[i] = upper[j] / (r.cost * unit * r.original.a[i][j])
		}
	}
	return restored
}

// restoreCombination returns the combination of the original's rows that matches y, with the
// rows that became bounds cancelling what y leaves of their variables.
func (r *reduction) restoreCombination(y []float64) []float64 {
	lower, upper := make([]float64, len(r.f)), make([]float64, len(r.f))
	r.a.addCombination(y, lower)
	for j, c := range lower {
		lower[j], upper[j] = max(c, 0), max(-c, 0)
	}
	return r.restoreY(y, lower, upper)
}
