package dual_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/gram"
	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

var exact = dual.Settings{Tolerance: 1e-9, Margin: 1, MaxIterations: 1000}

// planted returns a problem built around a point that meets its optimality conditions, that point's gradient,
// and a feasible start. Rows are shared at random, and every third problem has a variable without one.
func planted(rng *rand.Rand, trial, n int) (s *dual.State, gradient []float64) {
	x := mat.NewDense(n/2+1, 4, nil)
	x.Apply(func(int, int, float64) float64 { return rng.NormFloat64() }, x)
	k := kernel.Kernel{Type: kernel.RBF, Gamma: 0.5}
	rows := make([]int, n)
	for v := range rows {
		rows[v] = rng.IntN(n/2 + 1)
	}
	if trial%3 == 0 {
		rows[n-1] = dual.NoRow
	}
	p, best, gradient := dual.NewProblem(rows), make([]float64, n), make([]float64, n)
	p.Split = trial % 2 * (1 + rng.IntN(n-1))
	levels := [2]float64{rng.NormFloat64(), rng.NormFloat64()}
	for v := range rows {
		p.Lower[v], p.Upper[v], p.Ridge[v] = -rng.Float64(), rng.Float64(), 0.05+rng.Float64()
		gradient[v] = levels[p.GroupOf(v)]
		switch rng.IntN(3) {
		case 0:
			best[v], gradient[v] = p.Lower[v], gradient[v]+rng.Float64()
		case 1:
			best[v], gradient[v] = p.Upper[v], gradient[v]-rng.Float64()
		}
		p.Sums[p.GroupOf(v)] += best[v]
	}
	for v, i := range rows {
		p.Target[v] = p.Ridge[v]*best[v] - gradient[v]
		for u, j := range rows {
			if i != dual.NoRow && j != dual.NoRow {
				p.Target[v] += best[u] * k.Eval(x.RawRowView(i), x.RawRowView(j))
			}
		}
	}
	rowTable := table.New(x)
	s = dual.New(gram.New(k, rowTable, rowTable, 2, 1<<20), p)
	for g, group := range p.Groups() {
		gp.Project(group.Of(s.Beta), group.Of(p.Lower), group.Of(p.Upper), p.Sums[g])
	}
	return s, gradient
}

// The ridge makes the minimum unique, and so its gradient.
func TestSolveFindsThePlantedMinimum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 200 {
		n := 2 + rng.IntN(50)
		if trial < 4 {
			n = 1300 // several working sets
		}
		s, want := planted(rng, trial, n)
		start, err := s.Examine(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		found, err := s.Solve(t.Context(), exact)
		if err != nil || found.Status != gp.Converged || found.Objective > start.Objective+1e-12 {
			t.Fatalf("trial %d: %+v, %v", trial, found, err)
		}
		if distance := floats.Distance(s.Gradient, want, math.Inf(1)); distance > 1e-7 {
			t.Fatalf("trial %d: the gradient is off by %g", trial, distance)
		}
		for g, group := range s.Groups() {
			if drift := floats.Sum(group.Of(s.Beta)) - s.Sums[g]; math.Abs(drift) > 1e-11 {
				t.Fatalf("trial %d: the sum of group %d moved by %g", trial, g, drift)
			}
		}
	}
}

func TestOneStepIsOneStep(t *testing.T) {
	s, _ := planted(rand.New(rand.NewPCG(2, 2)), 1, 40)
	set := exact
	set.MaxIterations, set.MaxSteps = 1, 1
	if found, err := s.Solve(t.Context(), set); err != nil || found.Status != gp.StepLimit || found.Steps != 1 {
		t.Errorf("%+v, %v", found, err)
	}
}

// Two variables of one row, pulled apart and unbounded, have the ray (1, −1).
func TestRay(t *testing.T) {
	p := dual.NewProblem([]int{0, 0})
	p.Target[0], p.Upper[0], p.Lower[1] = 1, math.Inf(1), math.Inf(-1)
	x := table.New(mat.NewDense(1, 1, []float64{3}))
	found, err := dual.New(gram.New(kernel.Kernel{}, x, x, 1, 0), p).Solve(t.Context(), exact)
	if err != nil || found.Status != gp.Unbounded || !(found.Ray[0] > 0) || found.Ray[1] != -found.Ray[0] {
		t.Errorf("%+v, %v", found, err)
	}
}
