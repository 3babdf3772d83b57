package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/sparse"
)

// forSeeds runs a property on seeded random problems: mostly small, some of several working sets,
// a third on a lattice, which brings ties and duplicates.
func forSeeds(t *testing.T, count int, property func(t *testing.T, rng *rand.Rand, p solver.Problem)) {
	forSeedsOf(t, count, true, property)
}

func forSmallSeeds(t *testing.T, count int, property func(t *testing.T, rng *rand.Rand, p solver.Problem)) {
	forSeedsOf(t, count, false, property)
}

func forSeedsOf(t *testing.T, count int, large bool, property func(t *testing.T, rng *rand.Rand, p solver.Problem)) {
	for seed := range count {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(uint64(seed), 7))
			rows := 2 + rng.IntN(80)
			if large && seed%20 == 0 {
				rows = 500 + rng.IntN(900)
			}
			p := clouds(rng, rows, 1+rng.IntN(6), 6*rng.Float64())
			if rng.IntN(3) == 0 {
				p = mapped(p, func(_, _ int, v float64) float64 { return math.Round(v) })
			}
			p.C = math.Pow(10, 6*rng.Float64()-3)
			p.Kernel = kernel.Kernel{
				Type:  []kernel.Type{kernel.Linear, kernel.RBF, kernel.Polynomial}[rng.IntN(3)],
				Gamma: math.Pow(10, 2*rng.Float64()-2), Coef0: 1, Degree: 2 + rng.IntN(2),
			}
			property(t, rng, p)
		})
	}
}

func TestOptimalityConditionsAndZeroGap(t *testing.T) {
	forSeeds(t, 300, func(t *testing.T, rng *rand.Rand, p solver.Problem) {
		if rng.IntN(6) == 0 {
			p.Kernel.Type, p.Kernel.Coef0 = kernel.Sigmoid, -1
		}
		if rng.IntN(4) == 0 {
			for range p.Y {
				p.Weights = append(p.Weights, 0.1+3*rng.Float64())
			}
		}
		r := train(t, p)
		checkOptimal(t, p, r, 2e-8)
		decided, err := r.Model.Decide(t.Context(), p.X)
		if err != nil {
			t.Fatal(err)
		}
		near(t, "Decide on the training rows", decided, r.Decision, 1e-7)
	})
}

func TestInvariance(t *testing.T) {
	forSeeds(t, 120, func(t *testing.T, rng *rand.Rand, p solver.Problem) {
		want := train(t, p)
		same := func(what string, other solver.Problem, back func(i int, g []float64) float64) {
			r := train(t, other)
			got := make([]float64, len(p.Y))
			for i := range got {
				got[i] = back(i, r.Decision)
			}
			near(t, what+": decision values", got, want.Decision, 1e-5)
			near(t, what+": objective", []float64{r.Objective}, []float64{want.Objective}, 1e-8)
		}
		order := rng.Perm(len(p.Y))
		shuffled, swapped := mapped(p, func(i, j int, _ float64) float64 { return p.X.At(order[i], j) }), p
		shuffled.Y, swapped.Y = nil, nil
		for i, y := range p.Y {
			shuffled.Y = append(shuffled.Y, p.Y[order[i]])
			swapped.Y = append(swapped.Y, -y)
		}
		same("row order", shuffled, func(i int, g []float64) float64 { return g[slices.Index(order, i)] })
		same("label swap", swapped, func(i int, g []float64) float64 { return -g[i] })
		if p.Kernel.Type != kernel.Polynomial {
			moved := mapped(p, func(_, j int, v float64) float64 { return v + 1000*float64(j+1) })
			same("translation", moved, func(i int, g []float64) float64 { return g[i] })
		}
	})
}

// With no bound there is either a hard margin or rows that overlap, and the limit is the machine of every larger C.
func TestUnboundedRulesEndWithAProof(t *testing.T) {
	seen := map[bool]int{}
	forSeeds(t, 200, func(t *testing.T, _ *rand.Rand, p solver.Problem) {
		p.Rule = solver.MaxAlpha
		if p.Kernel.Type != kernel.Linear {
			p.Kernel = kernel.Kernel{Type: kernel.Polynomial, Gamma: 0.5, Coef0: 1, Degree: 2}
		}
		r := train(t, p)
		checkOptimal(t, p, r, 2e-8)
		near(t, "max α", []float64{slices.Max(r.Alpha)}, []float64{r.C}, 1e-12)
		seen[r.Limit]++
		p.Rule, p.C = solver.Fixed, 30*r.C
		near(t, "decision values at a larger C", train(t, p).Decision, r.Decision, 1e-6)
		p.C = inf
		if hard := train(t, p); (hard.Status == solver.NotSeparable) != r.Limit || (len(r.Overlap) > 0) != r.Limit {
			t.Fatalf("the hard margin is %s, but Limit is %v with rows %v", hard.Status, r.Limit, r.Overlap)
		}
		if r.Limit {
			// No machine can give all the overlapping rows their margin, so the slack is at least 1 on one of them.
			part := p
			part.X, part.Y, part.C = mat.NewDense(len(r.Overlap), mat.DenseCopyOf(p.X).RawMatrix().Cols, nil), nil, 1000
			for k, i := range r.Overlap {
				part.X.(*mat.Dense).SetRow(k, mat.Row(nil, i, p.X))
				part.Y = append(part.Y, p.Y[i])
			}
			if objective := train(t, part).Objective; objective > -1999 {
				t.Fatalf("rows %v do not overlap: objective %g", r.Overlap, objective)
			}
		}
	})
	if seen[true] < 30 || seen[false] < 30 {
		t.Errorf("the trials miss a kind of problem: %v", seen)
	}
}

func TestWarmStartsGiveTheSameOptimum(t *testing.T) {
	forSeeds(t, 41, func(t *testing.T, _ *rand.Rand, p solver.Problem) {
		trainer, err := solver.NewTrainer(p, solver.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range []float64{0.03, 1, 1, 70, 0.5} {
			r, err := trainer.Solve(t.Context(), c, solver.Fixed)
			if err != nil {
				t.Fatal(err)
			}
			checkOptimal(t, p, r, 2e-8)
		}
	})
}

// Past one working set, a warm start also carries over the gradient from which the proof is computed.
func TestWarmStartsOnManyRows(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	p := clouds(rng, 1300, 3, 1)
	p.Kernel = kernel.Kernel{Type: kernel.RBF, Gamma: 0.3}
	for range p.Y {
		p.Weights = append(p.Weights, 0.5+rng.Float64())
	}
	trainer, err := solver.NewTrainer(p, solver.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []float64{1e-12, 0.01, 0.013, 0.017, 0.3, 0.31, 7, 300, 290, 0.1} {
		r, err := trainer.Solve(t.Context(), c, solver.Fixed)
		if err != nil {
			t.Fatal(err)
		}
		checkOptimal(t, p, r, 2e-8)
	}
}

func TestThreadsAndCacheChangeNoBit(t *testing.T) {
	p := clouds(rand.New(rand.NewPCG(1, 1)), 2500, 150, 3)
	for _, p.Kernel = range []kernel.Kernel{{}, {Type: kernel.RBF, Gamma: 0.005}} {
		var want *solver.Result
		for _, s := range []solver.Settings{
			{Threads: 1}, {Threads: 2, CacheBytes: 1}, {Threads: 5, CacheBytes: 10 << 20},
		} {
			got, err := solver.Train(t.Context(), p, s)
			if want == nil {
				want = got
			}
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%v: the result differs with %+v (%v)", p.Kernel, s, err)
			}
		}
	}
}

func TestSparseRows(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, features := range []int{12, 420} {
		p := clouds(rng, 1100, 1, 0)
		starts, index, values := []int{0}, []int32{}, []float64{}
		for _, y := range p.Y {
			for _, f := range slices.Sorted(slices.Values(rng.Perm(features)[:rng.IntN(6)])) {
				index = append(index, int32(f))
				values = append(values, rng.NormFloat64()+y*float64(f%2))
			}
			starts = append(starts, len(index))
		}
		x, err := sparse.New(features, starts, index, values)
		if err != nil {
			t.Fatal(err)
		}
		for _, p.Kernel = range []kernel.Kernel{{}, {Type: kernel.RBF, Gamma: 0.1}} {
			p.X = x
			r := train(t, p)
			checkOptimal(t, p, r, 2e-8)
			// A sparse row gets the dense row's value, however many trailing zeros it has.
			dense := mat.NewDense(1, features, nil)
			dense.Set(0, 1, 2)
			for _, width := range []int{2, features + 3} {
				row, _ := sparse.New(width, []int{0, 1}, []int32{1}, []float64{2})
				a, errA := r.Model.Decide(t.Context(), dense)
				b, errB := r.Model.Decide(t.Context(), row)
				if errA != nil || errB != nil || !floats.EqualApprox(a, b, 1e-12) {
					t.Errorf("got %v (%v) and %v (%v)", a, errA, b, errB)
				}
			}
		}
	}
}

func TestCancelAndIterationLimit(t *testing.T) {
	p := clouds(rand.New(rand.NewPCG(3, 3)), 1500, 5, 1)
	for _, p.Kernel = range []kernel.Kernel{{}, {Type: kernel.RBF, Gamma: 1}} {
		ctx, cancel := context.WithCancel(t.Context())
		trainer, err := solver.NewTrainer(p, solver.Settings{Progress: func(solver.Progress) { cancel() }})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := trainer.Solve(ctx, 1, solver.Fixed); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v after cancelling", err)
		}
		r, err := trainer.Solve(t.Context(), 1, solver.Fixed)
		if err != nil {
			t.Fatal(err)
		}
		checkOptimal(t, p, r, 2e-8)
	}
	r, err := solver.Train(t.Context(), p, solver.Settings{MaxIterations: 1})
	if err != nil || r.Status != solver.IterationLimit || r.Violation < 0.1 {
		t.Fatalf("one iteration gave %+v, %v", r, err)
	}
	warns(t, r, "not the optimum")
}
