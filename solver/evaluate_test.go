package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver"
)

func evaluate(t *testing.T, p solver.Problem, coef []float64, tolerance float64) *solver.Evaluation {
	t.Helper()
	e, err := solver.Evaluate(t.Context(), p, coef, solver.Settings{Tolerance: tolerance})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestEvaluateAcceptsTheOptimum(t *testing.T) {
	forVariants(t, func(t *testing.T, v variant) {
		forSmallSeeds(t, 15, func(t *testing.T, rng *rand.Rand, p solver.Problem) {
			p = v.pose(rng, p)
			r := train(t, p)
			if lacksMargin(t, p, r) {
				return
			}
			got := evaluate(t, p, r.Coef, 1e-6).Result
			if got.Status != solver.Optimal || !slices.Equal(got.Bounded, r.Bounded) {
				t.Fatalf("%s: %q", got.Status, got.Warnings)
			}
			near(t, "objective and C", []float64{got.Objective, got.C}, []float64{r.Objective, r.C}, 1e-9)
			if len(r.Warnings) == 0 {
				near(t, "decisions and ε", append(got.Decision, got.Epsilon), append(r.Decision, r.Epsilon), 1e-6)
			}
		})
	})
}

// The optimum of other data is feasible. Its gap must be the textbook's, and no other b may do better.
func TestEvaluateMeasuresAFeasiblePoint(t *testing.T) {
	forVariants(t, func(t *testing.T, v variant) {
		rng := rand.New(rand.NewPCG(9, 9))
		p := v.pose(rng, clouds(rng, 40, 2, 2))
		p.Kernel, p.Nu = kernels[1], 0.5
		coef := train(t, mapped(p, func(_, _ int, x float64) float64 { return x + rng.NormFloat64() })).Coef
		e := evaluate(t, p, coef, 1e-3)
		r := e.Result
		if r.Status != solver.IterationLimit || e.BoundExcess > 1e-12 || e.Imbalance > 1e-12 {
			t.Fatalf("%s, excess %g, imbalance %g", r.Status, e.BoundExcess, e.Imbalance)
		}
		primal, dual, slack := objectives(p, r)
		near(t, "objective and gap", []float64{r.Objective, r.DualityGap}, []float64{dual, primal + dual}, 1e-10)
		near(t, "slack", r.Slack, slack, 1e-10)
		if p.Bias == solver.PenalisedBias || p.Bias == solver.NoBias {
			return
		}
		for _, step := range []float64{1e-3, -2e-3} {
			r.Model.B += step
			if moved, _, _ := objectives(p, r); moved < primal-1e-10 {
				t.Errorf("another b lowers the primal from %.12g to %.12g", primal, moved)
			}
		}
	})
}

func TestEvaluateOnTheArticlesPoints(t *testing.T) {
	p := points(linear, 1, article...)
	for _, c := range []struct {
		coef              []float64
		status            solver.Status
		excess, imbalance float64
	}{
		{[]float64{0.25, 0, -0.25}, solver.Optimal, 0, 0},
		{[]float64{0.25 - 1e-9, 1e-9, -0.25}, solver.Optimal, 0, 0}, // as an interior-point method leaves it
		{[]float64{0, 0, 0}, solver.IterationLimit, 0, 0},
		{[]float64{0.24, 0.01, -0.25}, solver.IterationLimit, 0, 0},
		{[]float64{0.5, -0.25, -0.25}, solver.IterationLimit, 0.25, 0},
		{[]float64{0.25, 0, -0.5}, solver.IterationLimit, 0, 0.25},
	} {
		e := evaluate(t, p, c.coef, 1e-3)
		if e.Result.Status != c.status || math.Abs(e.BoundExcess-c.excess)+math.Abs(e.Imbalance-c.imbalance) > 1e-15 {
			t.Errorf("%v: %s, excess %g, imbalance %g", c.coef, e.Result.Status, e.BoundExcess, e.Imbalance)
		}
	}
	// Far from the origin, an imbalance moves w.
	far := mapped(p, func(_, _ int, x float64) float64 { return x + 1000 })
	near(t, "w", evaluate(t, far, []float64{0.25, 0, -0.5}, 1e-3).Result.Model.W, []float64{-249.75, -249.75}, 1e-12)
	// ν-SVC's margins must be ±1.
	p.Formulation, p.Nu = solver.NuSVC, 0.5
	coef := train(t, p).Coef
	floats.Scale(1.1, coef)
	if r := evaluate(t, p, coef, 1e-3).Result; r.Status.Converged() {
		t.Error("a stretched ν-SVC is called optimal")
	}
	for _, coef := range [][]float64{nil, {0, 0, math.NaN()}, {1e300, 0, -1e300}} {
		if _, err := solver.Evaluate(t.Context(), p, coef, solver.Settings{}); err == nil {
			t.Errorf("%v gave no error", coef)
		}
	}
}
