package qp_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/qp"
)

// flagOf is solveFor without the check of the residuals, which huge multipliers cannot pass in float64.
func flagOf(t *testing.T, l lists, want qp.ExitFlag) *qp.Result {
	t.Helper()
	r, err := qp.Solve(t.Context(), l.problem(), qp.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	if r.ExitFlag != want {
		t.Fatalf("got %v (%s) with objective %g, want %v", r.ExitFlag, r.Message, r.Objective, want)
	}
	return r
}

func TestTwoNearlyParallelRows(t *testing.T) {
	identity := rows{{1, 0}, {0, 1}}
	for _, gap := range []float64{1e-2, 1e-4, 1e-6, 1e-8, 1e-10, 1e-12, 1e-13, 0x1p-44} {
		t.Run(fmt.Sprint(gap), func(t *testing.T) {
			pair, ones := rows{{1, 1}, {1, 1 + gap}}, vector{1, 1}
			// Only (1, 0) lies on both lines.
			r := flagOf(t, lists{h: identity, f: vector{0, -1000}, aeq: pair, beq: ones}, qp.Optimal)
			checkVector(t, "x", append(r.X, r.Objective), 1, 0, 0.5)
			r = flagOf(t, lists{f: vector{0, -1}, aeq: pair, beq: ones, lower: vector{-1, -1}, upper: ones}, qp.Optimal)
			checkVector(t, "x in a box", append(r.X, r.Objective), 1, 0, 0)

			// They leave no direction for a saddle to fall in.
			checkObjective(t, flagOf(t, lists{h: rows{{0, 1}, {1, 0}}, f: ones, aeq: pair, beq: ones}, qp.Optimal), 1)

			// The lines are not parallel, so they meet somewhere.
			distance := 1e-7 / (pair[1][1] - 1)
			checkObjective(t, flagOf(t, lists{h: identity, aeq: pair, beq: vector{0, 1e-7}}, qp.Optimal),
				distance*distance)

			// A thin wedge closes at (1, 0), so its edges are no rays.
			wedge := rows{{-1, -1}, pair[1]}
			checkObjective(t, flagOf(t, lists{f: vector{0, -1}, a: wedge, b: vector{-1, 1}}, qp.Optimal), 0)
			flagOf(t, lists{f: vector{0, 1}, a: wedge, b: vector{-1, 1}}, qp.Unbounded)
		})
	}
}

func TestTheLastDigitsOfRows(t *testing.T) {
	l := lists{h: rows{{1, 0}, {0, 1}}, f: vector{0, -1}, aeq: rows{{0.1, 0.7}, {0.3, 2.1}}, beq: vector{0.1, 0.3}}
	// The second row is three times the first but for rounding.
	checkVector(t, "x", flagOf(t, l, qp.Optimal).X, -0.12, 0.16)

	l.aeq, l.beq = rows{{1, 1}, {1, 1 + 1e-12}}, vector{1, 1}
	if r := flagOf(t, l, qp.Optimal); len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], "nearly dependent") {
		t.Errorf("the warnings are %q", r.Warnings)
	}
	l.aeq[1][1] = 1 + 2e-15
	flagOf(t, l, qp.IterationLimit)

	// The lines meet at (−4, 5). Points in the box miss them by less than the tolerance.
	l.aeq[1][1], l.beq[1], l.lower, l.upper = 1+1e-10, 1+5e-10, vector{-1, -1}, vector{1, 1}
	flagOf(t, l, qp.IterationLimit)
}

// TestDifferences projects a curve on the polynomials by setting its differences to zero.
// The rows' condition number is near 1e9 at order 4, and beyond 1e16 at order 8.
func TestDifferences(t *testing.T) {
	const n = 400
	for _, order := range []int{4, 6, 8} {
		l := lists{h: zeros(n, n), aeq: zeros(n-order, n), beq: constant(n-order, 0)}
		powers := mat.NewDense(n, order, nil)
		for j, position := range floats.Span(make([]float64, n), -1, 1) {
			l.h[j][j] = 1
			l.f = append(l.f, -math.Sin(3*position))
			for k := range order {
				powers.Set(j, k, math.Pow(position, float64(k)))
			}
		}
		for i, row := range l.aeq {
			row[i] = 1
			for k := range order {
				row[i+k+1] = -row[i+k] * float64(order-k) / float64(k+1)
			}
		}
		var coefficients, fit mat.VecDense
		if err := coefficients.SolveVec(powers, mat.NewVecDense(n, slices.Clone(l.f))); err != nil {
			t.Fatal(err)
		}
		fit.MulVec(powers, &coefficients)
		checkObjective(t, flagOf(t, l, qp.Optimal), -mat.Dot(&fit, &fit)/2)
	}
}

func TestASmallTermBesideHugeOnes(t *testing.T) {
	r := flagOf(t, lists{
		h: rows{{4e30, -2e28, 0}, {-2e28, 1e26, 0}, {0, 0, 400}}, f: vector{-6e30, 3e28, -800},
		a: rows{{1, 1, 0}, {-1, -1, 0}}, b: vector{0.9, 0.9}, lower: vector{-0.2, -0.2, 0}, upper: vector{0.2, 0.2, 10},
	}, qp.Optimal)
	checkVector(t, "x", r.X, 0.2, -0.2, 2)

	// The origin is stationary, but the minimum is −200.
	saddle := lists{h: rows{{4e30, 0}, {0, -400}}, f: vector{0, 0}, lower: vector{-1, -1}, upper: vector{1, 1}}
	flagOf(t, saddle, qp.IterationLimit)
	saddle.h = rows{{4, 0}, {0, -1e-17}}
	checkObjective(t, flagOf(t, saddle, qp.Optimal), 0)
}
