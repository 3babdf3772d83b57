package qp_test

import (
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/qp"
)

var trialCount = flag.Int("trials", 500, "the number of random problems for each property")

// trials runs a property on small random shapes, each with its own seed.
func trials(t *testing.T, property func(t *testing.T, rng *rand.Rand, s shape)) {
	for trial := range *trialCount {
		t.Run(strconv.Itoa(trial), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, uint64(trial)))
			property(t, rng, randomShape(rng, 20))
		})
	}
}

func TestRandomOptimal(t *testing.T) {
	trials(t, func(t *testing.T, rng *rand.Rand, s shape) {
		l, objective := s.optimal(rng)
		checkObjective(t, solveFor(t, l, qp.Optimal), objective)
		checkObjective(t, solveFor(t, l.redundant(rng).rescaled(rng, 3), qp.Optimal), objective)
		checkObjective(t, solveFor(t, l.dual(), qp.Optimal), -objective)
	})
}

func TestRandomInfeasible(t *testing.T) {
	trials(t, func(t *testing.T, rng *rand.Rand, s shape) {
		l, _ := s.optimal(rng)
		solveFor(t, l.contradicted(rng).rescaled(rng, 2), qp.Infeasible)
	})
}

func TestRandomUnbounded(t *testing.T) {
	trials(t, func(t *testing.T, rng *rand.Rand, s shape) {
		solveFor(t, s.unbounded(rng).redundant(rng).rescaled(rng, 1), qp.Unbounded)
	})
}

func TestARayDoesNotHideInfeasibility(t *testing.T) {
	trials(t, func(t *testing.T, rng *rand.Rand, s shape) {
		l := s.unbounded(rng).contradicted(rng)
		solveFor(t, l, qp.Infeasible)
		// With far bounds, x runs to where the violation is tiny beside it.
		for j := range l.f {
			l.lower[j], l.upper[j] = max(l.lower[j], -1e10), min(l.upper[j], 1e10)
		}
		solveFor(t, l, qp.Infeasible)
	})
}

func TestConvexOnlyWhereTheEqualitiesHold(t *testing.T) {
	trials(t, func(t *testing.T, rng *rand.Rand, s shape) {
		// Taking away ½‖Aeq·x − beq‖², less its constant, changes nothing on the feasible set.
		l, objective := s.optimal(rng)
		for j, row := range gram(l.aeq, s.n) {
			floats.Sub(l.h[j], row)
		}
		for i, row := range l.aeq {
			floats.AddScaled(l.f, l.beq[i], row)
		}
		checkObjective(t, solveFor(t, l, qp.Optimal), objective+floats.Dot(l.beq, l.beq)/2)
	})
}

func TestRandomNonConvex(t *testing.T) {
	trials(t, func(t *testing.T, rng *rand.Rand, s shape) {
		// The constraints allow the ray, and H is flat along it until it is bent down.
		l := s.unbounded(rng)
		ray := solveFor(t, l, qp.Unbounded).Ray
		for j, v := range ray {
			floats.AddScaled(l.h[j], -v, ray)
		}
		solveFor(t, l.rescaled(rng, 1), qp.NonConvex)
	})
}

func TestStartAndRoundingNoiseDoNotMatter(t *testing.T) {
	trials(t, func(t *testing.T, rng *rand.Rand, s shape) {
		s.rank, s.density = s.n+5, max(s.density, 0.6)
		l, objective := s.optimal(rng)
		for _, row := range l.a {
			floats.AddConst(1e-17*floats.Norm(row, 2), row)
		}
		p := l.problem()
		p.X0 = floats.ScaleTo(make([]float64, s.n), 1e4, s.rows(rng, 1)[0])
		r, err := qp.Solve(t.Context(), p, qp.Settings{})
		if err == nil && r.ExitFlag == qp.IterationLimit && s.whole {
			// At a degenerate vertex the noise can matter, but rational arithmetic must confirm that it does.
			if exact := exactTruth(l); exact.flag != qp.Optimal || exact.objective > objective+1e-3 {
				return
			}
		}
		if err != nil || r.ExitFlag != qp.Optimal {
			t.Fatalf("got %+v, %v", r, err)
		}
		checkObjective(t, r, objective)
	})
}

// jsonencode writes 15 digits, so a redundant row arrives with more than float64's rounding error.
func TestFifteenDigitsAreEnough(t *testing.T) {
	trials(t, func(t *testing.T, rng *rand.Rand, s shape) {
		l, objective := s.optimal(rng)
		l = l.redundant(rng)
		for _, row := range slices.Concat(l.h, l.a, l.aeq, rows{l.f, l.b, l.beq, l.lower, l.upper}) {
			for j, v := range row {
				row[j], _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64)
			}
		}
		checkObjective(t, solveFor(t, l, qp.Optimal), objective)
	})
}

func TestExtremeMagnitudesGiveFiniteResults(t *testing.T) {
	trials(t, func(t *testing.T, rng *rand.Rand, s shape) {
		l, _ := s.optimal(rng)
		for _, v := range slices.Concat(l.a, l.aeq, [][]float64{l.f, l.b, l.beq, l.lower, l.upper}) {
			if len(v) > 0 && rng.IntN(3) == 0 {
				v[rng.IntN(len(v))] *= math.Pow(10, float64(rng.IntN(400)-305))
			}
		}
		scale := math.Pow(10, float64(rng.IntN(400)-305))
		for _, row := range l.h {
			floats.Scale(scale, row)
		}
		r, err := qp.Solve(t.Context(), l.problem(), qp.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		// JSON has no NaN or infinity.
		if _, err := json.Marshal(r); err != nil {
			t.Errorf("%v in %+v", err, r)
		}
	})
}

func TestLargerDegenerateProblems(t *testing.T) {
	for name, s := range map[string]shape{
		"linear": {n: 200, inequalities: 450, density: 0.05, degeneracy: 0.5},
		"square": {
			n: 200, inequalities: 100, equalities: 150, rank: 20, density: 0.03, degeneracy: 0.5, whole: true,
		},
		"many rows": {n: 10, inequalities: 5000, equalities: 2, rank: 3, density: 1, degeneracy: 0.99},
	} {
		t.Run(name, func(t *testing.T) {
			l, objective := s.optimal(rand.New(rand.NewPCG(2, 2)))
			checkObjective(t, solveFor(t, l, qp.Optimal), objective)
		})
	}
}
