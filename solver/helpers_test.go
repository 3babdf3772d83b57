package solver_test

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/testenv"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

var inf = math.Inf(1)

// points makes a problem from rows that end in their label.
func points(k kernel.Kernel, c float64, rows ...[]float64) solver.Problem {
	features := len(rows[0]) - 1
	x, y := mat.NewDense(len(rows), features, nil), make([]float64, len(rows))
	for i, row := range rows {
		x.SetRow(i, row[:features])
		y[i] = row[features]
	}
	return solver.Problem{X: x, Y: y, Kernel: k, C: c}
}

// external reads some lines of a clean LIBSVM file.
func external(t *testing.T, name string, features int, keep func(line int) bool) solver.Problem {
	text, err := os.ReadFile(testenv.File(t, name))
	if err != nil {
		t.Fatal(err)
	}
	number := func(s string) float64 {
		v, err := strconv.ParseFloat(s, 64)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	var rows [][]float64
	for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n") {
		row, cells := make([]float64, features+1), strings.Fields(line)
		row[features] = math.Copysign(1, number(cells[0])-0.5)
		for _, cell := range cells[1:] {
			index, value, _ := strings.Cut(cell, ":")
			row[int(number(index))-1] = number(value)
		}
		if keep(i) {
			rows = append(rows, row)
		}
	}
	return points(kernel.Kernel{}, 1, rows...)
}

// clouds returns two normal clouds whose centres are gap apart in the first feature.
func clouds(rng *rand.Rand, rows, features int, gap float64) solver.Problem {
	x, y := mat.NewDense(rows, features, nil), make([]float64, rows)
	for i := range y {
		y[i] = float64(2*rng.IntN(2) - 1)
		if i < 2 {
			y[i] = float64(2*i - 1)
		}
		for j := range features {
			x.Set(i, j, rng.NormFloat64())
		}
		x.Set(i, 0, x.At(i, 0)+y[i]*gap/2)
	}
	return solver.Problem{X: x, Y: y, C: 1}
}

// mapped returns p with f applied to every feature value.
func mapped(p solver.Problem, f func(i, j int, v float64) float64) solver.Problem {
	var x mat.Dense
	x.Apply(f, p.X)
	p.X = &x
	return p
}

func train(t *testing.T, p solver.Problem) *solver.Result {
	t.Helper()
	r, err := solver.Train(t.Context(), p, solver.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func near(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) || !(floats.Distance(got, want, inf) <= tolerance*max(1, floats.Norm(want, inf))) {
		t.Fatalf("%s: got %.10g, want %.10g", what, got, want)
	}
}

func warns(t *testing.T, r *solver.Result, words string) {
	t.Helper()
	if !strings.Contains(strings.Join(r.Warnings, " "), words) {
		t.Errorf("no warning says %q: %q", words, r.Warnings)
	}
}

// checkOptimal proves r from the definitions, with none of the solver's code.
func checkOptimal(t *testing.T, p solver.Problem, r *solver.Result, tolerance float64) {
	t.Helper()
	if r.Status != solver.Optimal && r.Status != solver.Stationary {
		t.Fatalf("status %s: %q", r.Status, r.Warnings)
	}
	x := mat.DenseCopyOf(p.X)
	var wSquared, penalty, rounding float64
	for i, y := range p.Y {
		g, size := r.Model.B, 0.0
		for j, alpha := range r.Alpha {
			if alpha != 0 {
				term := alpha * p.Y[j] * p.Kernel.Eval(x.RawRowView(i), x.RawRowView(j))
				g += term
				size += math.Abs(term)
			}
		}
		alpha, bound, slack := r.Alpha[i], r.C, tolerance+1e-15*size
		if p.Weights != nil {
			bound *= p.Weights[i]
		}
		if !(0 <= alpha && alpha <= bound) || alpha > 0 && y*g > 1+slack || alpha < bound && y*g < 1-slack ||
			!(math.Abs(g-r.Decision[i]) <= slack) {
			t.Fatalf("row %d: α = %g of %g, y·g = %.12g, reported g = %.12g", i, alpha, bound, y*g, r.Decision[i])
		}
		if dust := 1e-14 * min(slices.Max(r.Alpha), 1); alpha != 0 && alpha < dust ||
			alpha != bound && bound-alpha < dust {
			t.Fatalf("row %d: α = %g is a rounding error away from its bound %g", i, alpha, bound)
		}
		wSquared += alpha * y * (g - r.Model.B)
		rounding += alpha * slack
		if y*g < 1-slack {
			penalty += bound * (1 - y*g)
		}
	}
	sum := floats.Sum(r.Alpha)
	if balance := floats.Dot(r.Alpha, p.Y); math.Abs(balance) > 1e-12*sum {
		t.Fatalf("Σαy = %g", balance)
	}
	primal, dual := wSquared/2+penalty, sum-wSquared/2
	if !(math.Abs(primal-dual) <= 2*rounding && math.Abs(r.Objective+dual) <= 2*rounding && r.DualityGap >= 0) {
		t.Fatalf("primal %.12g, dual %.12g, reported objective %.12g and gap %g",
			primal, dual, r.Objective, r.DualityGap)
	}
}
