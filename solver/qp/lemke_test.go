package qp_test

import (
	"math"
	"math/big"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/qp"
)

// truth is the right answer to a problem.
type truth struct {
	flag      qp.ExitFlag
	objective float64
}

func rational(v float64) *big.Rat { return new(big.Rat).SetFloat64(v) }

// exactTruth solves a small convex problem without any rounding, by a method that the solver does not use.
func exactTruth(l lists) truth {
	x := exactMinimiser(l)
	if x == nil {
		l.h, l.f = zeros(len(l.f), len(l.f)), constant(len(l.f), 0)
		if exactMinimiser(l) == nil {
			return truth{flag: qp.Infeasible}
		}
		return truth{flag: qp.Unbounded}
	}
	return truth{qp.Optimal, exactObjective(l, x)}
}

func exactObjective(l lists, x []*big.Rat) float64 {
	sum := new(big.Rat)
	for j, row := range l.h {
		term := rational(l.f[j])
		for k, v := range row {
			term.Add(term, new(big.Rat).Mul(rational(v/2), x[k]))
		}
		sum.Add(sum, term.Mul(term, x[j]))
	}
	objective, _ := sum.Float64()
	return objective
}

// exactMinimiser poses the optimality conditions as a complementarity problem in x⁺, x⁻ and the
// multipliers. It returns nil if they have no solution.
func exactMinimiser(l lists) []*big.Rat {
	n := len(l.f)
	var g [][]float64 // all constraints as g·x ≤ limits
	var limits []float64
	add := func(sign float64, row []float64, limit float64) {
		if !math.IsInf(limit, 0) {
			g = append(g, floats.ScaleTo(make([]float64, n), sign, row))
			limits = append(limits, sign*limit)
		}
	}
	for i, row := range l.a {
		add(1, row, l.b[i])
	}
	for i, row := range l.aeq {
		add(1, row, l.beq[i])
		add(-1, row, l.beq[i])
	}
	for j, unit := range zeros(n, n) {
		unit[j] = 1
		add(1, unit, l.upper[j])
		add(-1, unit, l.lower[j])
	}
	m, q := zeros(2*n+len(g), 2*n+len(g)), append(make([]float64, 2*n), limits...)
	for j := range 2 * n {
		sign := float64(1 - 2*(j/n))
		q[j] = sign * l.f[j%n]
		for k, v := range l.h[j%n] {
			m[j][k], m[j][n+k] = sign*v, -sign*v
		}
		for i, row := range g {
			m[j][2*n+i], m[2*n+i][j] = sign*row[j%n], -sign*row[j%n]
		}
	}
	z := lemke(m, q)
	if z == nil {
		return nil
	}
	for j := range n {
		z[j].Sub(z[j], z[n+j])
	}
	return z[:n]
}

// lemke finds z ≥ 0 with w = m·z + q ≥ 0 and z·w = 0, for a semidefinite m, or returns nil.
func lemke(m [][]float64, q []float64) []*big.Rat {
	n := len(q)
	// The columns are q, each w, each z and the artificial variable.
	artificial := 2*n + 1
	t, basis, row := make([][]*big.Int, n), make([]int, n), 0
	for i := range t {
		t[i], basis[i] = wholeNumbers(append(floats.ScaleTo(make([]float64, n), -1, m[i]), q[i]), i), 1+i
		if lexicallyLess(t[i], t[row], big.NewInt(1), big.NewInt(1)) {
			row = i
		}
	}
	determinant := big.NewInt(1)
	for entering := artificial; floats.Min(q) < 0; {
		determinant = pivotWhole(t, row, entering, determinant)
		leaving := basis[row]
		basis[row] = entering
		if leaving == artificial {
			break
		}
		entering, row = (leaving-1+n)%(2*n)+1, -1
		for i := range t {
			if t[i][entering].Sign() > 0 && (row < 0 || lexicallyLess(t[i], t[row], t[i][entering], t[row][entering])) {
				row = i
			}
		}
		if row < 0 {
			return nil
		}
	}
	z := make([]*big.Rat, n)
	for j := range z {
		z[j] = new(big.Rat)
	}
	for i, k := range basis {
		if k > n {
			z[k-n-1].SetFrac(t[i][0], determinant)
		}
	}
	return z
}

// wholeNumbers returns row i of Lemke's tableau from (−m, q), scaled to have no fractions.
func wholeNumbers(values []float64, i int) []*big.Int {
	n, scale := len(values)-1, big.NewInt(1)
	for _, v := range values {
		if denominator := rational(v).Denom(); denominator.Cmp(scale) > 0 {
			scale = denominator
		}
	}
	row := make([]*big.Int, 2*n+2)
	for c := range row {
		row[c] = new(big.Int)
	}
	for k, v := range values {
		row[(n+1+k)%(2*n+1)].Set(new(big.Rat).Mul(rational(v), new(big.Rat).SetInt(scale)).Num())
	}
	row[1+i].SetInt64(1)
	row[2*n+1].SetInt64(-1)
	return row
}

// lexicallyLess compares a/p with b/q, for positive p and q. Breaking ties so prevents cycling.
func lexicallyLess(a, b []*big.Int, p, q *big.Int) bool {
	for c := range a {
		if order := new(big.Int).Mul(a[c], q).Cmp(new(big.Int).Mul(b[c], p)); order != 0 {
			return order < 0
		}
	}
	return false
}

// pivotWhole is Bareiss's pivot, whose divisions are exact. It returns the new common denominator.
func pivotWhole(t [][]*big.Int, row, column int, denominator *big.Int) *big.Int {
	if t[row][column].Sign() < 0 {
		for _, v := range t[row] {
			v.Neg(v)
		}
	}
	pivot, product := new(big.Int).Set(t[row][column]), new(big.Int)
	for i, other := range t {
		if i == row {
			continue
		}
		weight := new(big.Int).Set(other[column])
		for c, v := range other {
			v.Mul(v, pivot).Sub(v, product.Mul(weight, t[row][c])).Quo(v, denominator)
		}
	}
	return pivot
}
