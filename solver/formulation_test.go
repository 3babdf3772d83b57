package solver_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

func forVariants(t *testing.T, test func(t *testing.T, v variant)) {
	for _, v := range variants() {
		t.Run(v.String(), func(t *testing.T) { test(t, v) })
	}
}

// lacksMargin reports whether ν-SVC has said that ν is too small, and holds that against C-SVC:
// Σα/Cn falls as C grows, so ν has a margin if a moderate C goes below it.
func lacksMargin(t *testing.T, p solver.Problem, r *solver.Result) bool {
	if p.Formulation != solver.NuSVC || r.Status == solver.Optimal && r.C < 1e5 {
		return false
	}
	p.Formulation, p.C = solver.CSVC, 100
	other := train(t, p)
	if reached := floats.Sum(other.Alpha) / (p.C * floats.Sum(weightsOf(p))); reached < p.Nu-1e-9 {
		t.Fatalf("ν = %g is %s (%q), but C-SVC reaches %g", p.Nu, r.Status, r.Warnings, reached)
	}
	return true
}

func TestEveryPrimalMeetsItsDual(t *testing.T) {
	forVariants(t, func(t *testing.T, v variant) {
		forSmallSeeds(t, 60, func(t *testing.T, rng *rand.Rand, p solver.Problem) {
			if rng.IntN(3) == 0 {
				for range p.Y {
					p.Weights = append(p.Weights, 0.1+3*rng.Float64())
				}
			}
			p = v.pose(rng, p)
			if r := train(t, p); !lacksMargin(t, p, r) {
				checkDuality(t, p, r)
			}
		})
	})
}

// These sizes take several working sets, and the linear kernel's ways through w.
func TestEveryFormulationOnManyRows(t *testing.T) {
	forVariants(t, func(t *testing.T, v variant) {
		rng := rand.New(rand.NewPCG(5, 5))
		p := v.pose(rng, mapped(clouds(rng, 1100, 3, 3), func(_, _ int, x float64) float64 { return x + 2 }))
		p.Nu, p.Epsilon, p.C = 0.3, 0.6, 0.5
		for _, p.Kernel = range []kernel.Kernel{linear, {Type: kernel.RBF, Gamma: 0.2}} {
			checkDuality(t, p, train(t, p))
		}
	})
}

func TestWarmStartsInEveryFormulation(t *testing.T) {
	forVariants(t, func(t *testing.T, v variant) {
		forSmallSeeds(t, 8, func(t *testing.T, rng *rand.Rand, p solver.Problem) {
			p = v.pose(rng, p)
			trainer, err := solver.NewTrainer(p, solver.Settings{})
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range []float64{1e-7, 0.03, 1, 1, 70, 0.5} {
				r, err := trainer.Solve(t.Context(), c, solver.Fixed)
				if err != nil {
					t.Fatal(err)
				}
				if !lacksMargin(t, p, r) {
					checkDuality(t, p, r)
				}
			}
		})
	})
}

func TestThreadsAndCacheChangeNoBitOfARegression(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	p := variant{formulation: solver.NuSVR}.pose(rng, clouds(rng, 700, 80, 3))
	p.Kernel = kernel.Kernel{Type: kernel.RBF, Gamma: 0.01}
	got, err := solver.Train(t.Context(), p, solver.Settings{Threads: 3, CacheBytes: 1})
	if err != nil || !reflect.DeepEqual(got, train(t, p)) {
		t.Errorf("the results differ (%v)", err)
	}
}

// Multiplying the targets, ε and C by one number multiplies the fit by it, and adding to the targets adds to b.
func TestUnitsOfTheTarget(t *testing.T) {
	for _, f := range []solver.Formulation{solver.EpsilonSVR, solver.NuSVR} {
		forSmallSeeds(t, 20, func(t *testing.T, rng *rand.Rand, p solver.Problem) {
			p = variant{formulation: f}.pose(rng, p)
			want := train(t, p)
			for _, change := range [][2]float64{{1e-6, 0}, {1e6, 0}, {1e-30, 0}, {1e30, 0}, {1, 1e6}} {
				q, unit, origin := p, change[0], change[1]
				q.Y, q.C, q.Epsilon = slices.Clone(p.Y), unit*p.C, unit*p.Epsilon
				floats.Scale(unit, q.Y)
				floats.AddConst(origin, q.Y)
				r := train(t, q)
				if r.Status != solver.Optimal || len(r.Warnings) != len(want.Warnings) {
					t.Fatalf("%v: %s, %q", change, r.Status, r.Warnings)
				}
				floats.AddConst(-origin, r.Decision)
				floats.Scale(1/unit, r.Decision)
				near(t, "the fit", r.Decision, want.Decision, 1e-6)
			}
		})
	}
}

func TestNuAtItsLimit(t *testing.T) {
	// The one negative row must supply ν/2 of three rows.
	p := points(linear, 0, article...)
	p.Formulation, p.Nu = solver.NuSVC, 2.0/3
	r := train(t, p)
	checkDuality(t, p, r)
	warns(t, r, "limit")

	p.Formulation, p.Nu, p.Kernel = solver.OneClass, 1, kernels[1]
	r = train(t, p)
	checkDuality(t, p, r)
	near(t, "α and the greatest decision", append(r.Alpha, slices.Max(r.Decision)), []float64{1, 1, 1, 0}, 1e-15)

	p.Formulation, p.C = solver.NuSVR, 0.01
	checkDuality(t, p, train(t, p))
}

func TestNuTooSmallForAMargin(t *testing.T) {
	for _, rows := range []int{60, 1500} {
		p := clouds(rand.New(rand.NewPCG(7, 7)), rows, 2, 0.5)
		p.Formulation, p.Nu = solver.NuSVC, 0.1
		r := train(t, p)
		if r.Status != solver.NotSeparable || r.Model != nil || len(r.Overlap) < rows/10 || r.Notes[0].Field != "Nu" {
			t.Errorf("%d rows: %s, %v", rows, r.Status, r.Notes)
		}
	}
}

func TestNuTooSmallForAKernel(t *testing.T) {
	p := clouds(rand.New(rand.NewPCG(7, 7)), 400, 1, 0.5)
	p.Formulation, p.Nu, p.Kernel = solver.NuSVC, 0.1, kernels[1]
	r := train(t, p)
	warns(t, r, "Use a larger ν")
	if r.Status != solver.IterationLimit || r.Iterations > 100 {
		t.Errorf("%s after %d iterations", r.Status, r.Iterations)
	}
}

func TestRegressionsThatAreConstant(t *testing.T) {
	for _, k := range kernels[:3] {
		p := points(k, 1, []float64{0, 1}, []float64{1, 4}, []float64{2, 2})
		p.Formulation, p.Epsilon = solver.EpsilonSVR, 10
		r := train(t, p)
		checkDuality(t, p, r)
		near(t, "a wide tube", r.Decision, []float64{2.5, 2.5, 2.5}, 1e-15)
		warns(t, r, "holds every row")

		p.Nu, p.Epsilon = 0.5, 0
		for _, p.Formulation = range []solver.Formulation{solver.EpsilonSVR, solver.NuSVR} {
			for _, y := range []float64{0, 7, 1e9} {
				p.Y = []float64{y, y, y}
				r := train(t, p)
				checkDuality(t, p, r)
				near(t, "constant targets", append(r.Decision, r.Epsilon), []float64{y, y, y, 0}, 1e-15)
			}
		}
	}
}

// With a large C an RBF machine passes through every row, whatever ν allows.
func TestATubeThatCloses(t *testing.T) {
	p := points(kernels[1], 0, []float64{0, 1}, []float64{1, 4}, []float64{2, 2}, []float64{4, 3})
	p.Formulation, p.Nu = solver.NuSVR, 0.5
	for _, p.C = range []float64{100, 1e11, 1e100} {
		r := train(t, p)
		sums := expansion(p, r.Coef)
		floats.AddConst(r.Model.B, sums)
		near(t, "the fit and ε", append(sums, r.Epsilon), append(slices.Clone(p.Y), 0), 1e-11)
		if r.Status != solver.Optimal || len(r.Warnings) > 0 {
			t.Errorf("C = %g: %s, %q", p.C, r.Status, r.Warnings)
		}
	}
}

func TestOneClassAroundTheOrigin(t *testing.T) {
	p := clouds(rand.New(rand.NewPCG(8, 8)), 50, 2, 0)
	p.Formulation, p.Nu, p.Y = solver.OneClass, 0.2, nil
	r := train(t, p)
	checkDuality(t, p, r)
	warns(t, r, "no region")
}

func TestHardMarginWithEachBias(t *testing.T) {
	// With b penalised, the margin conditions 6w + b = 1 and 2w + b = −1 still decide.
	// No line through the origin will do.
	p := points(linear, inf, article...)
	for _, p.Loss = range []solver.Loss{solver.Hinge, solver.SquaredHinge} {
		p.Bias = solver.PenalisedBias
		near(t, "w and b", hyperplane(train(t, p)), []float64{0.5, 0.5, -2}, 1e-12)
		p.Bias = solver.NoBias
		if r := train(t, p); r.Status != solver.NotSeparable || !slices.Equal(r.Overlap, []int{0, 2}) {
			t.Errorf("no bias: %s, rows %v", r.Status, r.Overlap)
		}
	}
	for _, bias := range []solver.Bias{solver.PenalisedBias, solver.NoBias} {
		forSmallSeeds(t, 30, func(t *testing.T, _ *rand.Rand, p solver.Problem) {
			p.Formulation, p.Kernel, p.Bias, p.Rule = solver.CSVC, linear, bias, solver.MaxAlpha
			r := train(t, p)
			checkDuality(t, p, r)
			p.Rule, p.C = solver.Fixed, 30*r.C
			near(t, "decision values at a larger C", train(t, p).Decision, r.Decision, 1e-6)
		})
	}
}

func TestBadValuesNameTheirField(t *testing.T) {
	type problem = solver.Problem
	for _, c := range []struct {
		field, words string
		spoil        func(*problem)
	}{
		{"X", "X is nil", func(p *problem) { p.X = nil }},
		{"X", "(1, 0) of X", func(p *problem) { *p = points(linear, 1, []float64{1, 1}, []float64{math.NaN(), -1}) }},
		{"X", "serial number", func(p *problem) { p.Kernel.Type = kernel.Precomputed }},
		{"Y", "2 labels", func(p *problem) { p.Y = p.Y[1:] }},
		{"Y", "Y[1]", func(p *problem) { p.Y[1] = 0 }},
		{"Y", "both classes", func(p *problem) { p.Y[2] = 1 }},
		{"Y", "target Y[1]", func(p *problem) { p.Formulation, p.Y[1] = solver.EpsilonSVR, inf }},
		{"C", "bound C", func(p *problem) { p.C = 0 }},
		{"C", "hard margin", func(p *problem) { p.Formulation, p.C = solver.EpsilonSVR, inf }},
		{"Weights", "weight 2", func(p *problem) { p.Weights = []float64{1, 1, -1} }},
		{"Kernel", "gamma", func(p *problem) { p.Kernel.Type = kernel.RBF }},
		{"Kernel", "overflows",
			func(p *problem) { p.Kernel = kernel.Kernel{Type: kernel.Polynomial, Gamma: 9, Degree: 99} }},
		{"Formulation", "unknown", func(p *problem) { p.Formulation = "svr" }},
		{"Nu", "at most 1", func(p *problem) { p.Formulation = solver.OneClass }},
		{"Nu", "feasible ν is 0.666666", func(p *problem) { p.Formulation, p.Nu = solver.NuSVC, 0.7 }},
		{"Epsilon", "half-width", func(p *problem) { p.Formulation, p.Epsilon = solver.EpsilonSVR, -1 }},
		{"Loss", "unknown", func(p *problem) { p.Loss = "log" }},
		{"Loss", "removes the bound", func(p *problem) { p.Formulation, p.Loss = solver.NuSVR, solver.SquaredHinge }},
		{"Bias", "unknown", func(p *problem) { p.Bias = "some" }},
		{"Bias", "threshold", func(p *problem) { p.Formulation, p.Bias = solver.OneClass, solver.NoBias }},
		{"Rule", "squared hinge", func(p *problem) { p.Rule, p.Loss = solver.MaxAlpha, solver.SquaredHinge }},
		{"Rule", "hard margin", func(p *problem) { p.Rule, p.Formulation = solver.MeanAlpha, solver.EpsilonSVR }},
	} {
		p := points(linear, 1, article...)
		c.spoil(&p)
		_, err := solver.Train(t.Context(), p, solver.Settings{})
		bad, ok := errors.AsType[*solver.FieldError](err)
		if !ok || bad.Field != c.field || !strings.Contains(err.Error(), c.words) {
			t.Errorf("got %#v, want an error in %s with %q", err, c.field, c.words)
		}
	}
}

// The numbers are those that LIBSVM's svm-train prints with -g 0.1 -n 0.4 -c 2 -p 0.2 -e 1e-9.
func TestLIBSVMsConventions(t *testing.T) {
	p := external(t, "heart_scale", 13, func(int) bool { return true })
	p.Kernel, p.Nu, p.C, p.Epsilon = kernel.Kernel{Type: kernel.RBF, Gamma: 0.1}, 0.4, 2, 0.2
	for f, want := range map[solver.Formulation][]float64{
		solver.NuSVC:      {23.686259, 0.390577, 1.467174, 0, 128, 93},
		solver.OneClass:   {1578.243863, 31.916260, 1, 0, 114, 99},
		solver.EpsilonSVR: {-137.387278, 0.280458, 2, 0.2, 156, 92},
		solver.NuSVR:      {-179.325104, 0.277641, 2, 0.303946, 136, 83},
	} {
		p.Formulation = f
		r := train(t, p)
		got := []float64{r.Objective, -r.Model.B, r.C, r.Epsilon, float64(r.SupportVectors), float64(r.AtBound)}
		if !floats.EqualApprox(got, want, 2e-6) {
			t.Errorf("%s: obj, rho, C, ε, nSV and nBSV are %v, want %v", f, got, want)
		}
	}
}

func TestWorse(t *testing.T) {
	order := []solver.Status{solver.Optimal, solver.Stationary, solver.IterationLimit, solver.NotSeparable, "new"}
	for i, a := range order {
		for j, b := range order {
			if got := solver.Worse(a, b); got != order[max(i, j)] || got.Converged() != (max(i, j) < 2) {
				t.Errorf("Worse(%s, %s) = %s", a, b, got)
			}
		}
	}
}
