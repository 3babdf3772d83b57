package qp_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/qp"
)

type (
	rows   = [][]float64
	vector = []float64
)

var inf = math.Inf(1)

// complete fills in the bounds that l leaves out.
func complete(l lists) lists { return listsOf(l.problem()) }

func TestWorkedExamples(t *testing.T) {
	h, f := rows{{1, -1}, {-1, 2}}, vector{-2, -6}

	r := solveFor(t, complete(lists{h: h, f: f, a: rows{{1, 1}, {-1, 2}, {2, 1}}, b: vector{2, 2, 3}}), qp.Optimal)
	checkVector(t, "x", r.X, 2./3, 4./3)
	checkVector(t, "ineqlin", r.Lambda.Inequality, 28./9, 4./9, 0)
	checkObjective(t, r, -74./9)

	r = solveFor(t, complete(lists{h: h, f: f, aeq: rows{{1, 1}}, beq: vector{0}}), qp.Optimal)
	checkVector(t, "x", r.X, -0.8, 0.8)
	checkVector(t, "eqlin", r.Lambda.Equality, 3.6)
	checkObjective(t, r, -1.6)

	r = solveFor(t, lists{
		h: rows{{1, -1, 1}, {-1, 2, -2}, {1, -2, 4}}, f: vector{2, -3, 1},
		aeq: rows{{1, 1, 1}}, beq: vector{0.5}, lower: constant(3, 0), upper: constant(3, 1),
	}, qp.Optimal)
	checkVector(t, "x", r.X, 0, 0.5, 0)
	// The gradient is (1.5, −2, 0), and x₂ is free.
	checkVector(t, "eqlin", r.Lambda.Equality, 2)
	checkVector(t, "lower", r.Lambda.Lower, 3.5, 0, 2)
	checkVector(t, "upper", r.Lambda.Upper, 0, 0, 0)
	checkObjective(t, r, -1.25)
}

func TestEdgeCases(t *testing.T) {
	identity, saddle, flat := rows{{1, 0}, {0, 1}}, rows{{1, 0}, {0, -1}}, rows{{1, 0}, {0, 0}}
	f := vector{-1, -2}
	for name, c := range map[string]struct {
		lists
		flag qp.ExitFlag
		x    vector
	}{
		"no constraints": {lists{h: identity, f: f}, qp.Optimal, vector{1, 2}},
		"all zero":       {lists{h: zeros(2, 2), f: vector{0, 0}}, qp.Optimal, vector{0, 0}},
		"every variable fixed": {
			lists{h: saddle, f: f, lower: vector{3, 4}, upper: vector{3, 4}}, qp.Optimal, vector{3, 4},
		},
		"concave but fixed": {
			lists{h: saddle, f: f, lower: vector{-inf, 4}, upper: vector{inf, 4}}, qp.Optimal, vector{1, 4},
		},
		"harmless zero rows": {
			lists{h: identity, f: f, a: zeros(1, 2), b: vector{0}, aeq: zeros(1, 2), beq: vector{1e-17}}, qp.Optimal,
			vector{1, 2},
		},
		"infinite b": {
			lists{h: identity, f: f, a: rows{{1, 1}, {1, 1}}, b: vector{inf, 1}}, qp.Optimal, vector{0, 1},
		},
		"zero in the equality": {
			lists{h: identity, f: f, aeq: rows{{0, 2}}, beq: vector{1}}, qp.Optimal, vector{1, 0.5},
		},
		"one feasible point": {
			lists{h: identity, f: f, aeq: rows{{0.1, 0.2}}, beq: vector{0.3}, lower: vector{1, 1}}, qp.Optimal,
			vector{1, 1},
		},
		"rows that pin": {
			lists{h: identity, f: f, a: rows{{0, 3}, {0, -1}}, b: vector{0.3, -0.1}}, qp.Optimal, vector{1, 0.1},
		},
		"small curvature": {lists{h: rows{{1, 0}, {0, 1e-12}}, f: f}, qp.Optimal, vector{1, 2e12}},
		"far bound":       {lists{h: flat, f: f, upper: vector{inf, 1e20}}, qp.Optimal, vector{1, 1e20}},
		"saddle on a line": {
			lists{h: saddle, f: vector{-3, 0}, aeq: rows{{1, -2}}, beq: vector{0}}, qp.Optimal, vector{4, 2},
		},
		"crossed bounds": {
			lists{h: identity, f: f, lower: vector{0, 1}, upper: vector{1, 0}}, qp.Infeasible, nil,
		},
		"infinite lower bound": {lists{h: identity, f: f, lower: vector{0, inf}}, qp.Infeasible, nil},
		"b is −Inf":            {lists{h: identity, f: f, a: rows{{1, 1}}, b: vector{-inf}}, qp.Infeasible, nil},
		"impossible zero row":  {lists{h: identity, f: f, aeq: zeros(1, 2), beq: vector{1}}, qp.Infeasible, nil},
		"crossed rows": {
			lists{h: identity, f: f, a: rows{{1, 0}, {-1, 0}}, b: vector{0, -1}}, qp.Infeasible, nil,
		},
		"sum out of reach": {
			lists{h: identity, f: f, aeq: rows{{1, -1}}, beq: vector{3}, lower: vector{0, 0}, upper: vector{1, 1}},
			qp.Infeasible, nil,
		},
		"barely infeasible": {
			lists{h: identity, f: f, aeq: rows{{1, 1}, {1, 1}}, beq: vector{1, 1.000001}}, qp.Infeasible, nil,
		},
		"infeasible with a ray": {
			lists{h: flat, f: f, a: rows{{1, 0}}, b: vector{-1}, lower: vector{0, 0}}, qp.Infeasible, nil,
		},
		"singular":            {lists{h: flat, f: f}, qp.Unbounded, nil},
		"noise for curvature": {lists{h: rows{{1, 0}, {0, -1e-17}}, f: f}, qp.Unbounded, nil},
		"linear on a line": {
			lists{h: rows{{0, 1}, {1, 0}}, f: vector{0, 0}, aeq: rows{{1, 0}}, beq: vector{1}}, qp.Unbounded, nil,
		},
		"saddle in a box":   {lists{h: saddle, f: f, lower: vector{0, 0}, upper: vector{1, 1}}, qp.NonConvex, nil},
		"slight saddle":     {lists{h: rows{{1e6, 0}, {0, -1e-3}}, f: vector{0, 0}}, qp.NonConvex, nil},
		"product":           {lists{h: rows{{0, 1}, {1, 0}}, f: vector{0, 0}}, qp.NonConvex, nil},
		"concave on a line": {lists{h: saddle, f: f, aeq: rows{{2, -1}}, beq: vector{0}}, qp.NonConvex, nil},
	} {
		t.Run(name, func(t *testing.T) {
			if r := solveFor(t, complete(c.lists), c.flag); c.x != nil {
				checkVector(t, "x", r.X, c.x...)
			}
		})
	}
}

func TestBoundsWrittenAsRowsKeepTheFastPath(t *testing.T) {
	l := svmDual(rows{{3, 3}, {4, 3}, {1, 1}}, vector{1, 1, -1}, inf)
	l.a, l.b, l.lower = rows{{-1, 0, 0}, {0, -4, 0}, {0, 0, -1}}, vector{0, 0, 0}, constant(3, -inf)
	r := solveFor(t, l, qp.Optimal)
	// The second point's margin exceeds 1 by ½.
	checkVector(t, "ineqlin", r.Lambda.Inequality, 0, 0.5/4, 0)
	if r.Algorithm != "projected-gradient" {
		t.Errorf("solved by %s", r.Algorithm)
	}
}

func TestWarnings(t *testing.T) {
	for warning, p := range map[string]qp.Problem{
		"not symmetric": {H: dense(rows{{2, 2}, {0, 2}}), F: vector{-3, -3}},
		"slightly negative": {
			H: dense(rows{{1, 1.00001}, {1.00001, 1}}), F: vector{-3, -3}, Upper: vector{1, 1}, Lower: vector{0, 0},
		},
	} {
		r, err := qp.Solve(t.Context(), p, qp.Settings{})
		if err != nil || r.ExitFlag != qp.Optimal || len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], warning) {
			t.Fatalf("%s: got %+v, %v", warning, r, err)
		}
		checkVector(t, "x", r.X, 1, 1)
	}
}

func TestAbsentArguments(t *testing.T) {
	var noRows *mat.Dense
	for name, p := range map[string]qp.Problem{
		"no H": {F: vector{1, -1}, A: noRows, Lower: vector{1, 0}, Upper: vector{3, 2}},
		"no f": {H: mat.NewDiagDense(2, vector{1, 1}), Aeq: &mat.Dense{}, Lower: vector{1, 2}},
	} {
		r, err := qp.Solve(t.Context(), p, qp.Settings{})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		checkVector(t, name, r.X, 1, 2)
	}
}

func sample() lists {
	l, _ := shape{n: 30, inequalities: 30, equalities: 5, rank: 10, density: 1}.optimal(rand.New(rand.NewPCG(6, 6)))
	return l
}

func TestSettings(t *testing.T) {
	l := sample()
	r, err := qp.Solve(t.Context(), l.problem(), qp.Settings{MaxIterations: 1})
	if err != nil || r.ExitFlag != qp.IterationLimit || r.Iterations != 1 {
		t.Errorf("one iteration: got %+v, %v", r, err)
	}
	// With a large C, the gradient is a sum whose terms cancel to several digits.
	x, y := clouds(rand.New(rand.NewPCG(7, 7)), 50, 3, 1)
	l = svmDual(x, y, 1e4)
	r, err = qp.Solve(t.Context(), l.problem(), qp.Settings{OptimalityTolerance: 1e-30, ConstraintTolerance: 1e-30})
	if err != nil || r.ExitFlag != qp.Optimal || len(r.Warnings) != 1 || kktError(l, r) > 1e-9 {
		t.Errorf("a tolerance out of reach: got %+v, %v", r, err)
	}
}

func TestSolveLeavesItsArgumentsAlone(t *testing.T) {
	p, want := sample().problem(), sample().problem()
	if _, err := qp.Solve(t.Context(), p, qp.Settings{}); err != nil || !reflect.DeepEqual(p, want) {
		t.Errorf("the problem changed (error %v)", err)
	}
}

func TestSolveHonoursContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r, err := qp.Solve(ctx, sample().problem(), qp.Settings{}); r != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", r, err)
	}
}

func TestErrorsNameTheArgument(t *testing.T) {
	h, nan := dense(rows{{1, 0}, {0, 1}}), math.NaN()
	row := dense(rows{{1, 1}})
	for want, p := range map[string]qp.Problem{
		"the problem has no variables":     {},
		"the matrix H is 1×2":              {H: row},
		"H(2,1) is NaN":                    {H: dense(rows{{1, 0}, {nan, 1}})},
		"f has length 3":                   {H: h, F: vector{1, 2, 3}},
		"f(2) is +Inf":                     {H: h, F: vector{1, inf}},
		"A is 1×3":                         {H: h, A: dense(rows{{1, 1, 1}}), B: vector{1}},
		"A(1,2) is 1e+200":                 {H: h, A: dense(rows{{1, 1e200}}), B: vector{1}},
		"b has length 0, but A is 1×2":     {H: h, A: row},
		"b(1) is NaN":                      {H: h, A: row, B: vector{nan}},
		"Aeq is 2×1":                       {H: h, Aeq: row.T(), Beq: vector{1, 1}},
		"beq has length 1, but Aeq is 0×0": {H: h, Beq: vector{0}},
		"beq(1) is -Inf":                   {H: h, Aeq: row, Beq: vector{-inf}},
		"lb has length 1":                  {H: h, Lower: vector{0}},
		"ub(1) is NaN":                     {H: h, Upper: vector{nan, 1}},
		"x0(2) is NaN":                     {H: h, X0: vector{0, nan}},
		"the problem has 10001 variables":  {F: make(vector, 10_001)},
		"the matrices A and Aeq have":      {A: mat.NewBandDense(20_000, 10_000, 0, 0, nil)},
	} {
		if _, err := qp.Solve(t.Context(), p, qp.Settings{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s…", err, want)
		}
	}
	for want, s := range map[string]qp.Settings{
		"OptimalityTolerance": {OptimalityTolerance: nan},
		"ConstraintTolerance": {ConstraintTolerance: -1},
		"MaxIterations":       {MaxIterations: -1},
	} {
		if _, err := qp.Solve(t.Context(), qp.Problem{H: h}, s); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s…", err, want)
		}
	}
}
