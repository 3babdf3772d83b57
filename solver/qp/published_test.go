package qp_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/qpjson"
	"github.com/svmlab/svmlab/internal/testenv"
	"github.com/svmlab/svmlab/solver/qp"
)

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// marosMeszaros loads a problem of the Maros–Meszaros test set.
func marosMeszaros(t testing.TB, name string) lists {
	t.Helper()
	unzipped, err := gzip.NewReader(strings.NewReader(readFile(t, testenv.File(t, name+".json.gz"))))
	if err != nil {
		t.Fatal(err)
	}
	p, _, err := qpjson.Decode(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	return listsOf(p)
}

func referenceObjectives(t testing.TB) (objectives map[string]float64) {
	t.Helper()
	if err := json.Unmarshal([]byte(readFile(t, "testdata/maros-meszaros.json")), &objectives); err != nil {
		t.Fatal(err)
	}
	return objectives
}

func TestMarosMeszaros(t *testing.T) {
	for name, objective := range referenceObjectives(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l, rng := marosMeszaros(t, name), rand.New(rand.NewPCG(3, 3))
			checkObjective(t, solveFor(t, l, qp.Optimal), objective)
			checkObjective(t, solveFor(t, l.redundant(rng).rescaled(rng, 2), qp.Optimal), objective)
			solveFor(t, l.contradicted(rng), qp.Infeasible)
		})
	}
}

func TestMarosMeszarosJoined(t *testing.T) {
	// The two objectives differ by nine orders of magnitude, and both must be solved.
	small, large := marosMeszaros(t, "QPCBLEND"), marosMeszaros(t, "QPCBOEI2")
	r, objectives := solveFor(t, small.joined(large), qp.Optimal), referenceObjectives(t)
	checkObjective(t, r, objectives["QPCBLEND"]+objectives["QPCBOEI2"])
	x := r.X[:len(small.f)]
	checkObjective(t, &qp.Result{Objective: floats.Dot(times(small.h, x), x)/2 + floats.Dot(small.f, x)},
		objectives["QPCBLEND"])
}

func BenchmarkMarosMeszaros(b *testing.B) {
	var problems []qp.Problem
	for name := range referenceObjectives(b) {
		problems = append(problems, marosMeszaros(b, name).problem())
	}
	benchmark(b, problems...)
}

func BenchmarkSVM(b *testing.B) {
	x, y := clouds(rand.New(rand.NewPCG(4, 4)), 2000, 10, 1)
	b.Run("dual", func(b *testing.B) { benchmark(b, svmDual(x, y, 1).problem()) })
	b.Run("primal", func(b *testing.B) { benchmark(b, svmPrimal(x, y, 1).problem()) })
}

func benchmark(b *testing.B, problems ...qp.Problem) {
	for b.Loop() {
		for _, p := range problems {
			if r, err := qp.Solve(b.Context(), p, qp.Settings{}); err != nil || r.ExitFlag != qp.Optimal {
				b.Fatalf("got %+v, %v", r, err)
			}
		}
	}
}

// testSet loads the article's second data set.
func testSet(t *testing.T) (x [][]float64, y []float64) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(readFile(t, testenv.File(t, "testSet.txt")))) {
		var x1, x2, label float64
		if _, err := fmt.Sscan(line, &x1, &x2, &label); err != nil {
			t.Fatal(err)
		}
		x = append(x, []float64{x1, x2})
		y = append(y, 2*label-1)
	}
	return x, y
}

func TestArticleSeparable(t *testing.T) {
	r := solveFor(t, svmDual([][]float64{{3, 3}, {4, 3}, {1, 1}}, []float64{1, 1, -1}, math.Inf(1)), qp.Optimal)
	checkVector(t, "α", r.X, 0.25, 0, 0.25)
	checkVector(t, "eqlin", r.Lambda.Equality, -2)
	if r.X[1] != 0 || r.Algorithm != "projected-gradient" {
		t.Errorf("α₂ = %g by %s, want exactly 0 by the core alone", r.X[1], r.Algorithm)
	}
}

func TestArticleNotSeparable(t *testing.T) {
	x, y := testSet(t)
	solveFor(t, svmDual(x, y, math.Inf(1)), qp.Unbounded)
}

// checkPrimalAgainstDual solves both forms of a soft-margin SVM, and returns their common (w, b).
func checkPrimalAgainstDual(t *testing.T, x [][]float64, y []float64, c float64) []float64 {
	t.Helper()
	primal, dual := solveFor(t, svmPrimal(x, y, c), qp.Optimal), solveFor(t, svmDual(x, y, c), qp.Optimal)
	checkObjective(t, primal, -dual.Objective)
	plane := make([]float64, len(x[0]))
	for i, alpha := range dual.X {
		floats.AddScaled(plane, alpha*y[i], x[i])
	}
	plane = append(plane, dual.Lambda.Equality[0])
	if got := primal.X[:len(plane)]; !floats.EqualApprox(got, plane, 1e-8) {
		t.Errorf("C = %g: the primal gives (w, b) = %v, the dual %v", c, got, plane)
	}
	return plane
}

func TestPrimalOnTestSet(t *testing.T) {
	x, y := testSet(t)
	checkPrimalAgainstDual(t, x, y, 1)
	want := []float64{0.8306902211, -1.028705926, 7.456662929}
	if got := checkPrimalAgainstDual(t, x, y, 100); !floats.EqualApprox(got, want, 1e-8) {
		t.Errorf("(w, b) = %v, want %v", got, want)
	}
}

func TestFormsOfAnSVM(t *testing.T) {
	x, y := clouds(rand.New(rand.NewPCG(5, 5)), 300, 4, 2)
	checkPrimalAgainstDual(t, x, y, 0.5)
	checkPrimalAgainstDual(t, x, y, 1000)
	solveFor(t, svmDual(x, y, math.Inf(1)), qp.Unbounded)

	hardMargin := svmPrimal(x, y, 1)
	clear(hardMargin.upper[5:])
	solveFor(t, hardMargin, qp.Infeasible)
}

func TestDualsAtTheEndOfTheDigits(t *testing.T) {
	x, y := clouds(rand.New(rand.NewPCG(8, 8)), 200, 2, 1)
	// The gradient's terms are 1e13 times its size, so no float64 answer can satisfy the conditions.
	solveFor(t, svmDual(x, y, 1e13), qp.IterationLimit)

	// A wide Gaussian kernel is singular in float64, so it cannot separate overlapping classes.
	l := svmDual(x, y, math.Inf(1))
	for i, row := range l.h {
		for j := range row {
			distance := floats.Distance(x[i], x[j], 2)
			row[j] = y[i] * y[j] * math.Exp(-distance*distance/20)
		}
	}
	solveFor(t, l, qp.Unbounded)
}
