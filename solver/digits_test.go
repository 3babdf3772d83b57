package solver_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

// exactViolation returns LIBSVM's measure of a hard margin with one feature and the kernel (xz + 1)^degree,
// in 256 bits.
func exactViolation(p solver.Problem, coef []float64) float64 {
	exact := func(v float64) *big.Float { return big.NewFloat(v).SetPrec(256) }
	least, most := inf, -inf
	for i, y := range p.Y {
		sum := exact(-y)
		for j, c := range coef {
			base, term := exact(p.X.At(i, 0)), exact(c)
			base.Add(base.Mul(base, exact(p.X.At(j, 0))), exact(1))
			for range p.Kernel.Degree {
				term.Mul(term, base)
			}
			sum.Add(sum, term)
		}
		gradient, _ := sum.Float64()
		if y > 0 || coef[i] != 0 {
			least = min(least, gradient)
		}
		if y < 0 || coef[i] != 0 {
			most = max(most, gradient)
		}
	}
	return most - least
}

// alternating needs the whole of its polynomial's degree, and so a very large α.
func alternating(xs []float64) solver.Problem {
	p := solver.Problem{X: mat.NewDense(len(xs), 1, xs), Rule: solver.MaxAlpha}
	p.Kernel = kernel.Kernel{Type: kernel.Polynomial, Gamma: 1, Coef0: 1, Degree: len(xs) - 1}
	for i := range xs {
		p.Y = append(p.Y, float64(1-2*(i%2)))
	}
	return p
}

func TestTheKernelsOwnRoundingCounts(t *testing.T) {
	p := alternating([]float64{
		-0.6258, -0.6116, -0.5956, -0.2953, -0.2266, -0.0641, 0.2068,
		0.2837, 0.3988, 0.5473, 0.6222, 0.6791, 0.8825, 0.9194,
	})
	if r := train(t, p); r.Status != solver.IterationLimit {
		t.Errorf("%s with a violation of %g, which is really %g", r.Status, r.Violation, exactViolation(p, r.Coef))
	}
	rng, seen := rand.New(rand.NewPCG(10, 10)), map[solver.Status]int{}
	for trial := range 400 {
		xs := make([]float64, 6+rng.IntN(14))
		for i := range xs {
			xs[i] = 2*rng.Float64() - 1
		}
		slices.Sort(xs)
		p := alternating(xs)
		p.Rule, p.C = solver.Fixed, inf
		r, err := solver.Train(t.Context(), p, solver.Settings{})
		if err != nil {
			continue // the digits ran out
		}
		seen[r.Status]++
		if r.Status != solver.Optimal {
			continue
		}
		if v := exactViolation(p, r.Coef); v > 1e-2 || v > 2e-6 && len(r.Warnings) == 0 {
			t.Errorf("trial %d is optimal, with %q, at a true violation of %g", trial, r.Warnings, v)
		}
	}
	if seen[solver.Optimal] < 100 || seen[solver.IterationLimit] < 20 {
		t.Errorf("the trials miss a kind of problem: %v", seen)
	}
}

// While no row of the smaller class reaches its margin, α is proportional to C (Keerthi and Lin 2003).
func TestTinyCKeepsItsDigits(t *testing.T) {
	forSeeds(t, 41, func(t *testing.T, _ *rand.Rand, p solver.Problem) {
		direction := func(c float64) []float64 {
			p.C = c
			r := train(t, p)
			if r.Status != solver.Optimal {
				t.Fatalf("C = %g: %s, %q", c, r.Status, r.Warnings)
			}
			floats.Scale(1/c, r.Coef)
			return expansion(p, r.Coef)
		}
		want := direction(1e-4 / float64(len(p.Y)))
		for _, c := range []float64{1e-9, 1e-40} {
			near(t, "w/C", direction(c), want, 1e-5)
		}
	})
}

func TestHugeC(t *testing.T) {
	for _, c := range []float64{1e18, 1e60, 1e100, 1e300} {
		for _, k := range kernels[:3] {
			p := points(k, inf, article...)
			want := train(t, p)
			for _, p.Loss = range []solver.Loss{solver.Hinge, solver.SquaredHinge} {
				p.C = c
				r := train(t, p)
				if r.Status != solver.Optimal || r.C != c || r.AtBound != 0 || r.DualityGap > 1e-6 {
					t.Errorf("separable, %v, C = %g: %+v", k, c, r)
				}
				near(t, "α and decisions", append(r.Alpha, r.Decision...), append(want.Alpha, want.Decision...), 1e-8)
			}
		}
	}
	// Where no machine is free of slack, the primal objective is C times the least total slack.
	for _, f := range []solver.Formulation{solver.CSVC, solver.EpsilonSVR} {
		forSmallSeeds(t, 30, func(t *testing.T, rng *rand.Rand, p solver.Problem) {
			p = variant{formulation: f}.pose(rng, p)
			p.Kernel, p.C = kernel.Kernel{}, 1e7
			want := train(t, p)
			for _, p.C = range []float64{1e17, 1e30, 1e100} {
				r := train(t, p)
				if r.Status != solver.Optimal || r.C != p.C {
					t.Fatalf("C = %g: %s, %q", p.C, r.Status, r.Warnings)
				}
				checkFeasible(t, p, r)
				near(t, "decisions", r.Decision, want.Decision, 1e-6)
				near(t, "objective/C", []float64{-r.Objective / p.C}, []float64{floats.Sum(want.Slack)}, 1e-6)
			}
		})
	}
}

func TestOneIterationIsNotEnough(t *testing.T) {
	forVariants(t, func(t *testing.T, v variant) {
		rng := rand.New(rand.NewPCG(11, 11))
		for _, rows := range []int{30, 1200} {
			p := v.pose(rng, mapped(clouds(rng, rows, 2, 2), func(_, _ int, x float64) float64 { return x + 3 }))
			p.Nu = 0.6
			for _, p.Kernel = range kernels[:2] {
				r, err := solver.Train(t.Context(), p, solver.Settings{MaxIterations: 1})
				if err != nil || r.Status != solver.IterationLimit || r.Notes[0].Field != "MaxIterations" {
					t.Fatalf("%d rows, %v: %v, %v", rows, p.Kernel, r.Notes, err)
				}
			}
		}
	})
	// A generous limit leaves room for the steps that a badly conditioned problem needs.
	p := clouds(rand.New(rand.NewPCG(12, 12)), 400, 5, 1)
	p.C = 1e4
	r, err := solver.Train(t.Context(), p, solver.Settings{MaxIterations: 100})
	if err != nil {
		t.Fatal(err)
	}
	checkOptimal(t, p, r, 2e-8)
}

func TestOverlapInManyFeatures(t *testing.T) {
	for _, gap := range []float64{1, 8} {
		p := clouds(rand.New(rand.NewPCG(13, 13)), 1300, 410, gap)
		p.Formulation, p.C = solver.CSVC, inf
		hard := train(t, p)
		if (hard.Status == solver.NotSeparable) != (gap == 1) {
			t.Fatalf("gap %g: %s", gap, hard.Status)
		}
		p.Rule = solver.MaxAlpha
		r := train(t, p)
		checkDuality(t, p, r)
		// A total slack of 1 or more at the optimum of a large C confirms the overlap.
		if r.Limit != (gap == 1) || r.Limit != (floats.Sum(r.Slack) > 1) {
			t.Errorf("gap %g: Limit is %v, with a slack of %g", gap, r.Limit, floats.Sum(r.Slack))
		}
	}
}

func TestAnIdentityMatrixAsksForScaling(t *testing.T) {
	p := clouds(rand.New(rand.NewPCG(14, 14)), 100, 4, 2)
	for _, kind := range []kernel.Type{kernel.RBF, kernel.Laplacian} {
		p.Kernel = kernel.Kernel{Type: kind, Gamma: 1}
		for unit, want := range map[float64]bool{1: false, 100: true} {
			// Every row appears twice, which must not hide that.
			r := train(t, mapped(p, func(i, j int, _ float64) float64 { return unit * p.X.At(i/2, j) }))
			if got := slices.ContainsFunc(r.Notes, func(w solver.Warning) bool { return w.Field == "X" }); got != want {
				t.Errorf("%s in units of %g: %q", kind, unit, r.Warnings)
			}
		}
	}
}

func TestPrecomputedKernel(t *testing.T) {
	forVariants(t, func(t *testing.T, v variant) {
		rng := rand.New(rand.NewPCG(15, 15))
		p := v.pose(rng, clouds(rng, 30, 2, 2))
		p.Kernel, p.Nu = kernels[1], 0.5
		near(t, "decisions", train(t, precomputed(p)).Decision, train(t, p).Decision, 1e-7)
	})
	if r := train(t, precomputed(points(linear, inf, xor...))); r.Status != solver.NotSeparable {
		t.Errorf("XOR is %s", r.Status)
	}
}

func precomputed(p solver.Problem) solver.Problem {
	n := len(p.Y)
	x := mat.NewDense(n, n+1, nil)
	for i := range n {
		x.Set(i, 0, float64(i+1))
		for j := range n {
			x.Set(i, j+1, p.Kernel.Eval(mat.Row(nil, i, p.X), mat.Row(nil, j, p.X)))
		}
	}
	p.X, p.Kernel = x, kernel.Kernel{Type: kernel.Precomputed}
	return p
}

func TestEveryStepDescends(t *testing.T) {
	var seen []solver.Progress
	p := clouds(rand.New(rand.NewPCG(16, 16)), 100, 2, 2)
	r, err := solver.Train(t.Context(), p, solver.Settings{
		EveryStep: true, Progress: func(p solver.Progress) { seen = append(seen, p) },
	})
	if err != nil || len(seen) < 10 || seen[0].Objective != 0 ||
		math.Abs(seen[len(seen)-1].Objective-r.Objective) > 1e-10 {
		t.Fatalf("%v, %v", seen, err)
	}
	for k, now := range seen[1:] {
		if now.Steps < seen[k].Steps || now.Objective > seen[k].Objective+1e-10 {
			t.Fatalf("%+v follows %+v", now, seen[k])
		}
	}
}
