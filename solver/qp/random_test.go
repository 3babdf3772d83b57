package qp_test

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// shape describes a random problem.
type shape struct {
	n, inequalities, equalities int
	rank                        int     // of H
	density                     float64 // of the rows
	degeneracy                  float64 // the share of active constraints whose multiplier is zero
	whole                       bool    // small whole numbers, which make many ties
}

func randomShape(rng *rand.Rand, most int) shape {
	n := 1 + rng.IntN(most)
	return shape{
		n: n, inequalities: rng.IntN(3) * rng.IntN(n+1),
		equalities: []int{0, 1, rng.IntN(n + 1), rng.IntN(n + 3)}[rng.IntN(4)],
		rank:       []int{0, 1, rng.IntN(n + 1), n}[rng.IntN(4)], density: 0.2 + 0.8*rng.Float64(),
		degeneracy: float64(rng.IntN(2)) / 2, whole: rng.IntN(2) == 0,
	}
}

func (s shape) number(rng *rand.Rand) float64 {
	if s.whole {
		return float64(rng.IntN(7) - 3)
	}
	return rng.NormFloat64()
}

func (s shape) rows(rng *rand.Rand, count int) [][]float64 {
	rows := zeros(count, s.n)
	for _, row := range rows {
		for j := range row {
			if rng.Float64() < s.density {
				row[j] = s.number(rng)
			}
		}
	}
	return rows
}

func gram(factor [][]float64, n int) [][]float64 {
	h := zeros(n, n)
	for _, row := range factor {
		for j, v := range row {
			floats.AddScaled(h[j], v, row)
		}
	}
	return h
}

// optimal builds a problem backwards from a point that satisfies its optimality conditions,
// and returns it with the optimal objective.
func (s shape) optimal(rng *rand.Rand) (lists, float64) {
	l := lists{
		h: gram(s.rows(rng, s.rank), s.n), a: s.rows(rng, s.inequalities), aeq: s.rows(rng, s.equalities),
		f: make([]float64, s.n),
	}
	// inequality returns a slack and a multiplier, at most one of them positive.
	inequality := func() (slack, multiplier float64) {
		size := 0.25 + math.Abs(s.number(rng))
		switch {
		case rng.IntN(2) == 0:
			return size, 0
		case rng.Float64() < s.degeneracy:
			return 0, 0
		}
		return 0, size
	}
	x := make([]float64, s.n)
	for j := range x {
		x[j] = s.number(rng)
		limits := []float64{math.Inf(-1), math.Inf(1)}
		for k, sign := range []float64{-1, 1} {
			if slack, multiplier := inequality(); rng.IntN(2) == 0 {
				limits[k] = x[j] + sign*slack
				l.f[j] -= sign * multiplier
			}
		}
		l.lower = append(l.lower, limits[0])
		l.upper = append(l.upper, limits[1])
	}
	for _, row := range l.a {
		slack, multiplier := inequality()
		l.b = append(l.b, floats.Dot(row, x)+slack)
		floats.AddScaled(l.f, -multiplier, row)
	}
	for _, row := range l.aeq {
		l.beq = append(l.beq, floats.Dot(row, x))
		floats.AddScaled(l.f, s.number(rng), row)
	}
	hx := times(l.h, x)
	floats.Sub(l.f, hx)
	return l, floats.Dot(hx, x)/2 + floats.Dot(l.f, x)
}

// unbounded builds a feasible problem around a ray of descent.
func (s shape) unbounded(rng *rand.Rand) lists {
	x, ray := s.rows(rng, 1)[0], make([]float64, s.n)
	for j := range ray {
		ray[j] = float64(rng.IntN(3) - 1)
	}
	pivot := rng.IntN(s.n)
	ray[pivot] = 1
	// withSlopes makes rows whose products with the ray are 0, or also −1.
	withSlopes := func(count, kinds int) [][]float64 {
		rows := s.rows(rng, count)
		for _, row := range rows {
			row[pivot] = 0
			row[pivot] = -floats.Dot(row, ray) - float64(rng.IntN(kinds))
		}
		return rows
	}
	l := lists{
		h: gram(withSlopes(s.rank, 1), s.n), a: withSlopes(s.inequalities, 2), aeq: withSlopes(s.equalities, 1),
		f: withSlopes(1, 1)[0],
	}
	l.f[pivot]--
	l.b, l.beq = times(l.a, x), times(l.aeq, x)
	for i := range l.b {
		l.b[i] += float64(rng.IntN(2))
	}
	l.lower, l.upper = constant(s.n, math.Inf(-1)), constant(s.n, math.Inf(1))
	for j, v := range ray {
		if v >= 0 && rng.IntN(2) == 0 {
			l.lower[j] = x[j] - float64(rng.IntN(2))
		}
		if v <= 0 && rng.IntN(2) == 0 {
			l.upper[j] = x[j] + float64(rng.IntN(2))
		}
	}
	return l
}

func times(rows [][]float64, x []float64) (product []float64) {
	for _, row := range rows {
		product = append(product, floats.Dot(row, x))
	}
	return product
}

// clouds returns two overlapping classes of points.
func clouds(rng *rand.Rand, count, features int, distance float64) (x [][]float64, y []float64) {
	x = shape{n: features, density: 1}.rows(rng, count)
	for i, row := range x {
		y = append(y, float64(2*(i%2)-1))
		row[0] += distance * y[i] / 2
	}
	return x, y
}

// svmDual is the dual of a linear SVM, as MATLAB scripts write it.
func svmDual(x [][]float64, y []float64, c float64) lists {
	n := len(y)
	l := lists{
		h: zeros(n, n), f: constant(n, -1), aeq: [][]float64{y}, beq: []float64{0}, lower: constant(n, 0),
		upper: constant(n, c),
	}
	for i := range n {
		for j := range n {
			l.h[i][j] = y[i] * y[j] * floats.Dot(x[i], x[j])
		}
	}
	return l
}

// svmPrimal is the soft-margin primal in the variables (w, b, ξ).
func svmPrimal(x [][]float64, y []float64, c float64) lists {
	features := len(x[0])
	n := features + 1 + len(y)
	l := lists{
		h: zeros(n, n), f: constant(n, c), a: zeros(len(y), n), b: constant(len(y), -1), lower: constant(n, 0),
		upper: constant(n, math.Inf(1)),
	}
	for j := range features + 1 {
		l.f[j], l.lower[j] = 0, math.Inf(-1)
		if j < features {
			l.h[j][j] = 1
		}
	}
	for i, row := range l.a {
		floats.AddScaled(row[:features], -y[i], x[i])
		row[features], row[features+1+i] = -y[i], -1
	}
	return l
}
