package qp_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/qp"
)

// lists is a problem with every vector present and matrices as lists of rows, which is easy to
// rewrite. The rewritings in this file change the optimal objective in a known way.
type lists struct {
	h, a, aeq               [][]float64
	f, b, beq, lower, upper []float64
}

func dense(rows [][]float64) mat.Matrix {
	if len(rows) == 0 {
		return nil
	}
	return mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...))
}

func rowsOf(m mat.Matrix) (rows [][]float64) {
	if m == nil {
		return nil
	}
	count, _ := m.Dims()
	for i := range count {
		rows = append(rows, mat.Row(nil, i, m))
	}
	return rows
}

func constant(n int, v float64) []float64 { return slices.Repeat([]float64{v}, n) }

func zeros(rows, columns int) (m [][]float64) {
	for range rows {
		m = append(m, make([]float64, columns))
	}
	return m
}

func (l lists) problem() qp.Problem {
	return qp.Problem{
		H: dense(l.h), F: l.f, A: dense(l.a), B: l.b, Aeq: dense(l.aeq), Beq: l.beq, Lower: l.lower, Upper: l.upper,
	}
}

func listsOf(p qp.Problem) lists {
	n := len(p.F)
	l := lists{rowsOf(p.H), rowsOf(p.A), rowsOf(p.Aeq), p.F, p.B, p.Beq, p.Lower, p.Upper}
	if len(l.lower) == 0 {
		l.lower = constant(n, math.Inf(-1))
	}
	if len(l.upper) == 0 {
		l.upper = constant(n, math.Inf(1))
	}
	return l
}

// rescaled permutes rows and columns, and changes their units by up to so many powers of ten.
func (l lists) rescaled(rng *rand.Rand, decades float64) lists {
	return l.converted(rng, func() float64 { return math.Pow(10, decades*(2*rng.Float64()-1)) })
}

// converted permutes rows and columns, and multiplies each by a factor.
func (l lists) converted(rng *rand.Rand, factor func() float64) (out lists) {
	order, units := rng.Perm(len(l.f)), make([]float64, len(l.f))
	for j := range units {
		units[j] = factor()
	}
	convert := func(row []float64, by float64) (converted []float64) {
		for _, j := range order {
			converted = append(converted, row[j]*(by*units[j]))
		}
		return converted
	}
	out.f = convert(l.f, 1)
	for _, j := range order {
		out.h = append(out.h, convert(l.h[j], units[j]))
		out.lower = append(out.lower, l.lower[j]/units[j])
		out.upper = append(out.upper, l.upper[j]/units[j])
	}
	for _, i := range rng.Perm(len(l.a)) {
		by := factor()
		out.a = append(out.a, convert(l.a[i], by))
		out.b = append(out.b, l.b[i]*by)
	}
	for _, i := range rng.Perm(len(l.aeq)) {
		by := factor()
		out.aeq = append(out.aeq, convert(l.aeq[i], by))
		out.beq = append(out.beq, l.beq[i]*by)
	}
	return out
}

// redundant adds sums of pairs of rows, which say nothing new.
func (l lists) redundant(rng *rand.Rand) lists {
	extend := func(rows [][]float64, b []float64) ([][]float64, []float64) {
		rows, b = slices.Clone(rows), slices.Clone(b)
		for range (len(rows) + 2) / 3 {
			i, k := rng.IntN(len(rows)), rng.IntN(len(rows))
			rows = append(rows, floats.AddTo(make([]float64, len(l.f)), rows[i], rows[k]))
			b = append(b, b[i]+b[k])
		}
		return rows, b
	}
	l.a, l.b = extend(l.a, l.b)
	l.aeq, l.beq = extend(l.aeq, l.beq)
	return l
}

// contradicted adds an inequality that a sum of the others rules out.
func (l lists) contradicted(rng *rand.Rand) lists {
	rows, b := slices.Concat(l.a, l.aeq), slices.Concat(l.b, l.beq)
	sum, limit := make([]float64, len(l.f)), 0.0
	for range min(len(rows), 5) {
		i := rng.IntN(len(rows))
		floats.Sub(sum, rows[i])
		limit -= b[i]
	}
	l.a = append(slices.Clip(l.a), sum)
	l.b = append(slices.Clip(l.b), limit-1-math.Abs(limit)/100)
	return l
}

// joined sets two problems side by side, so that their objectives add.
func (l lists) joined(other lists) lists {
	diagonal := func(first, second [][]float64) (rows [][]float64) {
		for _, row := range first {
			rows = append(rows, slices.Concat(row, make([]float64, len(other.f))))
		}
		for _, row := range second {
			rows = append(rows, slices.Concat(make([]float64, len(l.f)), row))
		}
		return rows
	}
	return lists{
		diagonal(l.h, other.h), diagonal(l.a, other.a), diagonal(l.aeq, other.aeq),
		slices.Concat(l.f, other.f), slices.Concat(l.b, other.b), slices.Concat(l.beq, other.beq),
		slices.Concat(l.lower, other.lower), slices.Concat(l.upper, other.upper),
	}
}

// dual returns Dorn's dual, whose optimal objective is minus that of l. Its variables are x and
// the multipliers, and its equalities say that the Lagrangian's gradient is zero.
func (l lists) dual() lists {
	n := len(l.f)
	d := lists{beq: floats.ScaleTo(make([]float64, n), -1, l.f)}
	var columns [][]float64
	add := func(column []float64, cost, lower float64) {
		columns = append(columns, column)
		d.f = append(d.f, cost)
		d.lower = append(d.lower, lower)
	}
	for _, row := range l.h {
		add(row, 0, math.Inf(-1))
	}
	for i, row := range l.a {
		add(row, l.b[i], 0)
	}
	for i, row := range l.aeq {
		add(row, l.beq[i], math.Inf(-1))
	}
	for j := range n {
		for k, bound := range []float64{l.lower[j], l.upper[j]} {
			if unit := make([]float64, n); !math.IsInf(bound, 0) {
				unit[j] = float64(2*k - 1)
				add(unit, unit[j]*bound, 0)
			}
		}
	}
	d.aeq, d.h, d.upper = rowsOf(dense(columns).T()), zeros(len(d.f), len(d.f)), constant(len(d.f), math.Inf(1))
	for j, row := range l.h {
		copy(d.h[j], row)
	}
	return d
}
