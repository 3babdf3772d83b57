package qp_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/qp"
)

// size is the largest entry of the vectors, or 1.
func size(vectors ...[]float64) float64 {
	return max(1, floats.Norm(slices.Concat(vectors...), math.Inf(1)))
}

// kktError is the largest relative error in the optimality conditions. It is written from their
// definition and shares no code with the solver.
func kktError(l lists, r *qp.Result) float64 {
	x, lambda := r.X, r.Lambda
	hx := times(l.h, x)
	gradient := floats.AddTo(make([]float64, len(x)), hx, l.f)
	objectiveTerms := []float64{floats.Dot(hx, x), floats.Dot(l.f, x)}
	gap, wrongSign := floats.Sum(objectiveTerms), 0.0
	// constrain adds a constraint's share of the Lagrangian and of the dual objective.
	constrain := func(row []float64, limit, multiplier float64) {
		if multiplier != 0 {
			floats.AddScaled(gradient, multiplier, row)
			gap += multiplier * limit
		}
	}
	for i, row := range l.a {
		constrain(row, l.b[i], lambda.Inequality[i])
	}
	for i, row := range l.aeq {
		constrain(row, l.beq[i], lambda.Equality[i])
	}
	for j := range x {
		unit := make([]float64, len(x))
		unit[j] = 1
		constrain(unit, l.lower[j], -lambda.Lower[j])
		constrain(unit, l.upper[j], lambda.Upper[j])
	}
	if slices.Min(slices.Concat(lambda.Inequality, lambda.Lower, lambda.Upper)) < 0 {
		wrongSign = math.Inf(1)
	}
	objectiveError := math.Abs(objectiveTerms[0]/2 + objectiveTerms[1] - r.Objective)
	return max(wrongSign, violation(l, x), floats.Norm(gradient, math.Inf(1))/size(hx, l.f),
		max(math.Abs(gap), objectiveError)/size(objectiveTerms))
}

// violation is the relative error in the rows, or infinity if x is out of bounds.
func violation(l lists, x []float64) (worst float64) {
	for j, v := range x {
		if !(l.lower[j] <= v && v <= l.upper[j]) {
			return math.Inf(1)
		}
	}
	ax, ex := times(l.a, x), times(l.aeq, x)
	for i, v := range ax {
		worst = max(worst, v-l.b[i])
	}
	for i, v := range ex {
		worst = max(worst, math.Abs(v-l.beq[i]))
	}
	return worst / size(ax, ex, x)
}

// solveFor solves l and fails unless it gets the flag, with the evidence that goes with it.
func solveFor(t *testing.T, l lists, want qp.ExitFlag) *qp.Result {
	t.Helper()
	r, err := qp.Solve(t.Context(), l.problem(), qp.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	if r.ExitFlag != want {
		t.Fatalf("got %v (%s), want %v", r.ExitFlag, r.Message, want)
	}
	switch want {
	case qp.Optimal:
		if e := kktError(l, r); !(e <= 1e-6) {
			t.Fatalf("the optimality conditions are off by %g", e)
		}
	case qp.Unbounded:
		checkRay(t, l, r)
	}
	return r
}

func checkRay(t *testing.T, l lists, r *qp.Result) {
	t.Helper()
	objective := func(x []float64) float64 { return floats.Dot(times(l.h, x), x)/2 + floats.Dot(l.f, x) }
	last := math.Inf(1)
	for _, distance := range []float64{0, 1, 1e3} {
		x := floats.AddScaledTo(make([]float64, len(r.X)), r.X, distance, r.Ray)
		if v := violation(l, x); !(v <= 1e-6 && objective(x) < last) {
			t.Fatalf("at %g along the ray the violation is %g, and the objective %g after %g",
				distance, v, objective(x), last)
		}
		last = objective(x)
	}
}

func checkObjective(t *testing.T, r *qp.Result, want float64) {
	t.Helper()
	if !(math.Abs(r.Objective-want) <= 1e-7*max(1, math.Abs(want))) {
		t.Fatalf("the objective is %.12g, want %.12g", r.Objective, want)
	}
}

func checkVector(t *testing.T, name string, got []float64, want ...float64) {
	t.Helper()
	if !floats.EqualApprox(got, want, 1e-11) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}
