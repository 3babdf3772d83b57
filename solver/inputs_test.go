package solver_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

var (
	linear  = kernel.Kernel{}
	article = [][]float64{{3, 3, 1}, {4, 3, 1}, {1, 1, -1}}
	xor     = [][]float64{{0, 0, 1}, {1, 1, 1}, {0, 1, -1}, {1, 0, -1}}
	kernels = []kernel.Kernel{
		linear, {Type: kernel.RBF, Gamma: 1},
		{Type: kernel.Polynomial, Gamma: 1, Coef0: 1, Degree: 3}, {Type: kernel.Sigmoid, Gamma: 0.1, Coef0: -1},
	}
)

func hyperplane(r *solver.Result) []float64 { return append(slices.Clone(r.Model.W), r.Model.B) }

func TestRulesOnTheArticlesPoints(t *testing.T) {
	p := points(linear, inf, article...)
	// With α₁ = α₃ = C = 1/6, w = (⅓, ⅓), and the conditions leave −5/3 ≤ b ≤ −1 and b ≥ −4/3.
	for rule, want := range map[solver.Rule][]float64{
		solver.Fixed: {0.5, 0.5, -2, 0}, solver.MaxAlpha: {0.5, 0.5, -2, 4},
		solver.MeanAlpha: {1.0 / 3, 1.0 / 3, -7.0 / 6, 6},
	} {
		p.Rule = rule
		r := train(t, p)
		near(t, "w, b and 1/C", append(hyperplane(r), 1/r.C), want, 1e-14)
	}
}

func TestXORIsNotLinear(t *testing.T) {
	p := points(linear, inf, xor...)
	if r := train(t, p); r.Status != solver.NotSeparable || !slices.Equal(r.Overlap, []int{0, 1, 2, 3}) {
		t.Errorf("hard margin: %+v", r)
	}
	p.Rule = solver.MaxAlpha
	r := train(t, p)
	if !r.Limit || r.Margin != 0 || !slices.Equal(r.Model.W, []float64{0, 0}) {
		t.Errorf("max α: %+v, w = %v", r, r.Model.W)
	}
	warns(t, r, "no hyperplane")
	warns(t, r, "unbounded")
}

func TestOnePointWithBothLabels(t *testing.T) {
	for _, k := range kernels {
		p := points(k, 10, []float64{0, 0, 1}, []float64{2, 1, 1}, []float64{5, 5, -1}, []float64{2, 1, -1})
		checkOptimal(t, p, train(t, p), 1e-8)
		p.C = inf
		if r := train(t, p); r.Status != solver.NotSeparable || !slices.Equal(r.Overlap, []int{1, 3}) {
			t.Errorf("%v: %+v", k, r)
		}
		p.Rule = solver.MaxAlpha
		if k.Semidefinite() {
			checkOptimal(t, p, train(t, p), 1e-8)
		}
	}
}

func TestEveryAlphaAtABound(t *testing.T) {
	r := train(t, points(linear, 0.1, article...))
	near(t, "w and b", hyperplane(r), []float64{0.2, 0.2, -0.3}, 1e-14)
	warns(t, r, "not unique")
}

func TestRowsThatSayNothing(t *testing.T) {
	for _, k := range kernels {
		for _, v := range []float64{0, 7} {
			p := points(k, 1, []float64{v, 1}, []float64{v, 1}, []float64{v, -1})
			r := train(t, p)
			checkOptimal(t, p, r, 1e-8)
			warns(t, r, "no hyperplane")
		}
	}
}

func TestDigitsRunningOut(t *testing.T) {
	square := kernel.Kernel{Type: kernel.Polynomial, Gamma: 1, Coef0: 1, Degree: 2}
	for _, far := range []float64{99999, 1e8, 1e12} {
		for _, c := range []float64{1, inf} {
			p := points(square, c, []float64{1, far, -1}, []float64{2, far, 1})
			r, err := solver.Train(t.Context(), p, solver.Settings{})
			switch {
			case err != nil:
				if !strings.Contains(err.Error(), "cal") {
					t.Errorf("%g, C = %g: %v", far, c, err)
				}
			case r.Status == solver.NotSeparable:
				t.Errorf("%g: two distinct points are called inseparable", far)
			case far > 1e5 || r.Violation > 1e-8:
				warns(t, r, "cal")
			default:
				near(t, "decision values", r.Decision, []float64{-1, 1}, 1e-4)
			}
		}
	}
}

func TestOverflowNamesTheKernel(t *testing.T) {
	p := points(kernel.Kernel{Type: kernel.Polynomial, Gamma: 1, Coef0: 1, Degree: 400}, 1, article...)
	_, err := solver.Train(t.Context(), p, solver.Settings{})
	if !errors.Is(err, solver.ErrOverflow) || !strings.Contains(err.Error(), "degree 400") {
		t.Errorf("training: %v", err)
	}
	p.Kernel.Degree = 5
	_, err = train(t, p).Model.Decide(t.Context(), mat.NewDense(1, 2, []float64{1e100, 0}))
	if !errors.Is(err, solver.ErrOverflow) {
		t.Errorf("deciding: %v", err)
	}
}

func TestPredictChecksItsRows(t *testing.T) {
	for _, k := range []kernel.Kernel{{}, {Type: kernel.RBF, Gamma: 0.5}} {
		m := train(t, points(k, 10, article...)).Model
		got, err := m.Predict(t.Context(), mat.NewDense(2, 2, []float64{3, 3, 1, 1}))
		if err != nil || !slices.Equal(got, []float64{1, -1}) {
			t.Errorf("%v: got %v, %v", k, got, err)
		}
		for _, x := range []mat.Matrix{nil, (*mat.Dense)(nil), mat.NewVecDense(2, nil), mat.NewDense(1, 3, nil)} {
			if got, err := m.Predict(t.Context(), x); err == nil {
				t.Errorf("%v: %#v gave %v", k, x, got)
			}
		}
	}
	var none *solver.Model // as with the status NotSeparable
	if _, err := none.Predict(t.Context(), mat.NewDense(1, 2, nil)); err == nil {
		t.Error("no model gave no error")
	}
}

func TestUnitsAndOrigin(t *testing.T) {
	for _, gap := range []float64{2, 9} {
		p := clouds(rand.New(rand.NewPCG(4, 4)), 100, 2, gap)
		p.Rule = solver.MaxAlpha
		want := train(t, p).Model
		small := train(t, mapped(p, func(_, _ int, v float64) float64 { return 1e-5 * v })).Model
		near(t, "in units of 1e-5", []float64{1e-5 * small.W[0], 1e-5 * small.W[1], small.B},
			append(want.W, want.B), 1e-8)
		far := train(t, mapped(p, func(_, _ int, v float64) float64 { return v + 1e6 })).Model
		near(t, "1e6 from the origin", []float64{far.W[0], far.W[1], far.B + 1e6*floats.Sum(far.W)},
			append(want.W, want.B), 1e-8)
	}
}

func TestSigmoidOnHeart(t *testing.T) {
	p := external(t, "heart_scale", 13, func(int) bool { return true })
	p.Kernel = kernels[3]
	r := train(t, p)
	checkOptimal(t, p, r, 1e-8)
	warns(t, r, "stationary")
	if libsvm := -105.7338; r.Status != solver.Stationary || r.Objective > libsvm+1e-4 {
		t.Errorf("%s at %.6f; LIBSVM reaches %g", r.Status, r.Objective, libsvm)
	}
}

func TestUnscaledRealData(t *testing.T) {
	p := external(t, "svmguide1", 4, func(line int) bool { return line%4 == 0 })
	for _, p.Kernel = range []kernel.Kernel{linear, {Type: kernel.RBF, Gamma: 1e-5}} {
		for _, p.C = range []float64{1, 1000} {
			checkOptimal(t, p, train(t, p), 1e-7)
		}
	}
}
