package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func TestValuesAndNames(t *testing.T) {
	x, z := []float64{1, 2, -1}, []float64{2, 0, 1} // x·z = 1, ‖x − z‖² = 9, ‖x − z‖₁ = 5
	for _, c := range []struct {
		kernel Kernel
		value  float64
		name   string
	}{
		{Kernel{}, 1, "linear kernel"},
		{Kernel{Polynomial, 2, 1, 3}, 27, "polynomial kernel (degree 3, gamma 2, coef0 1)"},
		{Kernel{RBF, math.Ln2, 7, 7}, 1.0 / 512, "rbf kernel (gamma 0.6931471805599453)"},
		{Kernel{Sigmoid, 1, math.Ln2 - 1, 0}, 0.6, "sigmoid kernel (gamma 1, coef0 -0.3068528194400547)"},
		{Kernel{Laplacian, math.Ln2, 0, 0}, 1.0 / 32, "laplacian kernel (gamma 0.6931471805599453)"},
		{Kernel{Type: Precomputed}, -1, "precomputed kernel"},
	} {
		if err := c.kernel.Validate(); err != nil {
			t.Error(err)
		}
		if got := c.kernel.Eval(x, z); !(math.Abs(got/c.value-1) < 1e-14) {
			t.Errorf("%v gives %g, want %g", c.kernel, got, c.value)
		}
		if got := c.kernel.String(); got != c.name {
			t.Errorf("the name is %q, want %q", got, c.name)
		}
	}
}

func TestValidateNamesTheField(t *testing.T) {
	for want, k := range map[string]Kernel{
		"no Type":                {Gamma: 1},
		"use linear, polynomial": {Type: "cubic"},
		"gamma must":             {Type: Laplacian},
		"coef0 must":             {Type: Sigmoid, Gamma: 1, Coef0: math.NaN()},
		"degree must":            {Type: Polynomial, Gamma: 1},
	} {
		if err := k.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: the error is %v, want one with %q", k, err, want)
		}
	}
}

func TestAnUnknownKernelHasNoProperty(t *testing.T) {
	k := Kernel{Type: "cubic", Gamma: 1}
	gamma, coef0, degree := k.Type.Uses()
	if k.Semidefinite() || k.TranslationInvariant() || k.IsLinear() || gamma || coef0 || degree {
		t.Errorf("%v is given a property", k)
	}
	if got := k.Eval([]float64{1}, []float64{1}); !math.IsNaN(got) {
		t.Errorf("%v gives %g", k, got)
	}
}

func TestABadSerialNumberHasNoValue(t *testing.T) {
	for _, serial := range []float64{0, -1, 1.5, 3, 1e300, math.NaN(), math.Inf(1)} {
		if got := (Kernel{Type: Precomputed}).Eval([]float64{1, 2, 3}, []float64{serial, 0, 0}); !math.IsNaN(got) {
			t.Errorf("the serial number %g gives %g", serial, got)
		}
	}
}

// Every registered family is held to what it states, so a new one is tested by registering it.
func TestFamiliesAreWhatTheyState(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	points := make([][]float64, 40)
	for i := range points {
		points[i] = []float64{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}
	}
	x, z := points[0], points[1]
	for _, name := range slices.DeleteFunc(Types(), func(name Type) bool { return name == Precomputed }) {
		for _, k := range []Kernel{{name, 0.5, 1, 3}, {name, 0.5, -1, 2}, {name, 0.5, -1, 1}} {
			value := k.Eval(x, z)
			if value != k.Eval(z, x) {
				t.Errorf("%v is not symmetric", k)
			}
			shift := []float64{1, -2, 3}
			moved := k.Eval(floats.AddTo(make([]float64, 3), x, shift), floats.AddTo(make([]float64, 3), z, shift))
			if same := math.Abs(moved-value) < 1e-12; same != k.TranslationInvariant() {
				t.Errorf("%v: a translation turns %g into %g", k, value, moved)
			}
			if least := leastCurvature(k, points); least > -1e-9 != k.Semidefinite() {
				t.Errorf("%v: Semidefinite is %t, and the least eigenvalue is %g", k, k.Semidefinite(), least)
			}
			var reads, uses [3]bool
			uses[0], uses[1], uses[2] = name.Uses()
			for field, other := range []Kernel{
				{name, 2, k.Coef0, k.Degree}, {name, k.Gamma, 2, k.Degree}, {name, k.Gamma, k.Coef0, 4},
			} {
				reads[field] = other.Eval(x, z) != value
			}
			if reads != uses {
				t.Errorf("%v reads the fields %v, but states %v", k, reads, uses)
			}
		}
	}
}

// leastCurvature is the least eigenvalue of the kernel matrix on the directions eᵢ − e₀, which sum to zero.
func leastCurvature(k Kernel, points [][]float64) float64 {
	origin, rest := points[0], points[1:]
	matrix := mat.NewSymDense(len(rest), nil)
	for i, x := range rest {
		for j, z := range rest {
			matrix.SetSym(i, j, k.Eval(x, z)-k.Eval(x, origin)-k.Eval(origin, z)+k.Eval(origin, origin))
		}
	}
	var eigen mat.EigenSym
	eigen.Factorize(matrix, false)
	return eigen.Values(nil)[0]
}
