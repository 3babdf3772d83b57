package qp_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/qp"
)

// wide plants a minimum in a problem with few rows, in which a share of the variables is curved.
func wide(rng *rand.Rand, n, m int, curved float64) (p qp.Problem, objective float64) {
	a, y := shape{n: n, density: 1}.rows(rng, m), make([]float64, m)
	x, diagonal := make([]float64, n), make([]float64, n)
	p = qp.Problem{F: make([]float64, n), Lower: constant(n, 0), Upper: constant(n, 1)}
	for i := range y {
		y[i] = rng.Float64()
		floats.AddScaled(p.F, -y[i], a[i])
	}
	for j := range x {
		if rng.Float64() < curved {
			diagonal[j] = 0.1 + rng.Float64()
		}
		x[j] = rng.Float64()
		if diagonal[j] == 0 && j >= m || rng.IntN(3) == 0 {
			x[j] = math.Round(x[j])
			p.F[j] += (0.5 - x[j]) * rng.Float64()
		}
		p.F[j] -= diagonal[j] * x[j]
		objective += x[j] * (diagonal[j]*x[j]/2 + p.F[j])
	}
	if curved > 0 {
		p.H = mat.NewDiagDense(n, diagonal)
	}
	p.Aeq, p.Beq = dense(a[:m/2]), times(a[:m/2], x)
	p.A, p.B = dense(a[m/2:]), times(a[m/2:], x)
	return p, objective
}

func TestWideProblems(t *testing.T) {
	for _, c := range []struct {
		n, m   int
		curved float64
	}{{10_000, 2, 0}, {10_000, 0, 0}, {10_000, 20, 0}, {3000, 5, 1}, {3000, 5, 0.5}, {1000, 60, 0}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			p, objective := wide(rand.New(rand.NewPCG(9, 9)), c.n, c.m, c.curved)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			r, err := qp.Solve(t.Context(), p, qp.Settings{})
			runtime.ReadMemStats(&after)
			if err != nil || r.ExitFlag != qp.Optimal {
				t.Fatalf("got %v, %v", r.Message, err)
			}
			checkObjective(t, r, objective)
			// One n×n matrix would take 800 MB.
			if total := after.TotalAlloc - before.TotalAlloc; total > 200<<20 {
				t.Errorf("allocated %d MB in all", total>>20)
			}
		})
	}
}

func BenchmarkWide(b *testing.B) {
	p, _ := wide(rand.New(rand.NewPCG(9, 9)), 10_000, 2, 0)
	benchmark(b, p)
}

func TestWideProblemsWithoutAMinimum(t *testing.T) {
	const n = 10_000
	p, _ := wide(rand.New(rand.NewPCG(9, 9)), n, 2, 0)
	p.Upper = nil
	if r, err := qp.Solve(t.Context(), p, qp.Settings{}); err != nil || r.ExitFlag != qp.Unbounded {
		t.Errorf("without upper bounds: got %v, %v", r.Message, err)
	}
	p.Upper, p.Beq[0] = constant(n, 1), n
	if r, err := qp.Solve(t.Context(), p, qp.Settings{}); err != nil || r.ExitFlag != qp.Infeasible {
		t.Errorf("with a sum out of reach: got %v, %v", r.Message, err)
	}
}
