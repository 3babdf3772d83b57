package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/kernel"
)

// manyRows returns more rows than one working set holds, so that the search is in float32.
// A third of them repeat an earlier row, though not always its label.
func manyRows(features int, value func(rng *rand.Rand) float64) (x *mat.Dense, y []float64) {
	const n = 1700
	rng := rand.New(rand.NewPCG(9, uint64(features)))
	x = mat.NewDense(n, features, nil)
	for i := range n {
		row := x.RawRowView(i)
		for f := range row {
			row[f] = value(rng)
		}
		if i > 0 && rng.IntN(3) == 0 {
			copy(row, x.RawRowView(rng.IntN(i)))
		}
		y = append(y, math.Copysign(1, row[0]-row[1]+0.2*rng.NormFloat64()))
	}
	return x, y
}

// checkProof recomputes a result's decision values and, for C-SVC, its violation and gap. It returns the number
// of rows whose decision value is rough, which only those without α or slack may be.
func checkProof(t *testing.T, p solver.Problem, r *solver.Result, tolerance float64) (rough int) {
	t.Helper()
	if !r.Status.Converged() || r.Violation > tolerance {
		t.Fatalf("the status is %s and the violation %g", r.Status, r.Violation)
	}
	decision, err := r.Model.Decide(t.Context(), p.X)
	if err != nil {
		t.Fatal(err)
	}
	noise := 1e-13 * floats.Norm(r.Coef, 1)
	for i, g := range decision {
		if off := math.Abs(g - r.Decision[i]); off > noise {
			rough++
			if r.Alpha[i] != 0 || off > 1e-4 || tolerance <= 1e-6 {
				t.Fatalf("row %d, with α = %g, has the decision value %g, want %g", i, r.Alpha[i], r.Decision[i], g)
			}
		}
	}
	if p.Formulation != "" || p.Loss != "" || p.Bias != "" {
		return rough
	}
	least, most, gap := math.Inf(1), math.Inf(-1), 0.0
	for i, y := range p.Y {
		bound, gradient := r.C, decision[i]-y
		if p.Weights != nil {
			bound *= p.Weights[i]
		}
		if y > 0 && r.Alpha[i] < bound || y < 0 && r.Alpha[i] > 0 {
			least = min(least, gradient)
		}
		if y < 0 && r.Alpha[i] < bound || y > 0 && r.Alpha[i] > 0 {
			most = max(most, gradient)
		}
		gap += r.Alpha[i]*y*gradient + bound*max(0, -y*gradient)
		if r.Alpha[i] > bound {
			t.Fatalf("α[%d] is %g, above its bound of %g", i, r.Alpha[i], bound)
		}
	}
	if !(math.Abs(max(0, most-least)-r.Violation) <= noise && math.Abs(floats.Sum(r.Coef)) <= noise &&
		math.Abs(gap-r.DualityGap) <= noise*floats.Sum(r.Alpha)) {
		t.Fatalf("the violation is %g and the gap %g, want %g and %g", r.Violation, r.DualityGap, most-least, gap)
	}
	return rough
}

func TestFloat32LeavesNoTraceInTheProof(t *testing.T) {
	narrow, y := manyRows(4, (*rand.Rand).NormFloat64)
	binary, binaryY := manyRows(30, func(rng *rand.Rand) float64 { return float64(rng.IntN(4) / 3) })
	rbf := kernel.Kernel{Type: kernel.RBF, Gamma: 0.5}
	for name, p := range map[string]solver.Problem{
		"rbf":               {X: narrow, Y: y, Kernel: rbf, C: 0.3},
		"large face":        {X: narrow, Y: y, Kernel: kernel.Kernel{Type: kernel.RBF, Gamma: 8}, C: 3},
		"badly conditioned": {X: narrow, Y: y, Kernel: kernel.Kernel{Type: kernel.RBF, Gamma: 0.02}, C: 1e4},
		"laplacian":         {X: narrow, Y: y, Kernel: kernel.Kernel{Type: kernel.Laplacian, Gamma: 0.5}, C: 1},
		"polynomial": {
			X: narrow, Y: y, Kernel: kernel.Kernel{Type: kernel.Polynomial, Gamma: 0.2, Degree: 3}, C: 1,
		},
		"sigmoid": {X: narrow, Y: y, Kernel: kernel.Kernel{Type: kernel.Sigmoid, Gamma: 0.1}, C: 1},
		"binary":  {X: binary, Y: binaryY, Kernel: kernel.Kernel{Type: kernel.RBF, Gamma: 0.05}, C: 1},
		"no bias": {X: narrow, Y: y, Kernel: rbf, C: 1, Bias: solver.NoBias, Loss: solver.SquaredHinge},
		"nu-svc":  {X: narrow, Y: y, Kernel: rbf, Formulation: solver.NuSVC, Nu: 0.3},
		"nu-svr":  {X: narrow, Y: y, Kernel: rbf, Formulation: solver.NuSVR, Nu: 0.2, C: 0.1},
	} {
		t.Run(name, func(t *testing.T) {
			for _, tolerance := range []float64{1e-3, 1e-8} {
				r, err := solver.Train(t.Context(), p, solver.Settings{Tolerance: tolerance})
				if err != nil {
					t.Fatal(err)
				}
				if rough := checkProof(t, p, r, tolerance); rough > 0 {
					t.Errorf("%d decision values are rough", rough)
				}
			}
		})
	}
}

func TestRepeatedRowsAreOneVariable(t *testing.T) {
	x, y := manyRows(4, func(rng *rand.Rand) float64 { return float64(rng.IntN(2)) / 2 })
	p := solver.Problem{X: x, Y: y, Kernel: kernel.Kernel{Type: kernel.RBF, Gamma: 1}, C: 0.1}
	r, err := solver.Train(t.Context(), p, solver.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	checkProof(t, p, r, solver.DefaultTolerance)
	// The α of equal rows of one class must fall from the bound to 0, in row order.
	last := map[[5]float64]float64{}
	for i, alpha := range r.Alpha {
		kind := [5]float64(append(slices.Clone(x.RawRowView(i)), y[i]))
		if before, seen := last[kind]; seen && before < p.C && alpha > 0 {
			t.Fatalf("row %d has α = %g, after an equal row with %g", i, alpha, before)
		}
		last[kind] = alpha
	}
}

// Rounding to float32 makes these matrices indefinite by more than the ridge, which is all that bounds α.
func TestARidgeBelowFloat32IsSolvedInFloat64(t *testing.T) {
	for features, gamma := range map[int]float64{3: 1e-5, 4: 1e-5, 30: 1e-6} {
		x, y := manyRows(features, func(rng *rand.Rand) float64 { return 1000 + rng.NormFloat64() })
		k := kernel.Kernel{Type: kernel.Polynomial, Gamma: gamma, Degree: 3}
		p := solver.Problem{X: x, Y: y, Kernel: k, C: 1000, Loss: solver.SquaredHinge}
		r, err := solver.Train(t.Context(), p, solver.Settings{Tolerance: 1e-3})
		if err != nil {
			t.Fatal(err)
		}
		if r.Status != solver.Optimal || r.Violation > 1e-3 {
			t.Errorf("%d features: the status is %s and the violation %g", features, r.Status, r.Violation)
		}
	}
}

// Wide rows are proved to be far from the margin by their float32 columns. Neither that, nor the
// merging of repeated rows with unequal weights, may depend on the threads or the cache.
func TestWideRowsAlongCWithAnyThreadsAndCache(t *testing.T) {
	x, y := manyRows(70, func(rng *rand.Rand) float64 { return rng.NormFloat64() })
	x.Apply(func(_, f int, v float64) float64 { return v / float64(1+f/2) }, x)
	p := solver.Problem{X: x, Y: y, Kernel: kernel.Kernel{Type: kernel.RBF, Gamma: 0.1}}
	for i := range y {
		p.Weights = append(p.Weights, 0.1*float64(5+i%7))
	}
	var first []float64
	for _, s := range []solver.Settings{{Threads: 1, CacheBytes: 1}, {Threads: 2, CacheBytes: 3 << 20}, {Threads: 3}} {
		s.Tolerance = 1e-3
		trainer, err := solver.NewTrainer(p, s)
		if err != nil {
			t.Fatal(err)
		}
		var all []float64
		for _, c := range []float64{0.3, 1, 10} {
			r, err := trainer.Solve(t.Context(), c, solver.Fixed)
			if err != nil {
				t.Fatal(err)
			}
			if rough := checkProof(t, p, r, s.Tolerance); simd.Vectorised() && rough < len(y)/4 {
				t.Errorf("C = %g: only %d rows were spared float64", c, rough)
			}
			all = slices.Concat(all, r.Coef, r.Decision)
		}
		if first == nil {
			first = all
		} else if !slices.Equal(all, first) {
			t.Errorf("%+v changed the result", s)
		}
	}
}

// With a wide kernel the worst violators are nearly one row, and a set of them moves only a few variables.
// Thousands must reach the bound here, and a set holds about 500.
func TestWorkingSetsMoveManyVariablesToTheBound(t *testing.T) {
	const n = 6000
	rng := rand.New(rand.NewPCG(11, 11))
	x, y := mat.NewDense(n, 8, nil), make([]float64, n)
	x.Apply(func(int, int, float64) float64 { return rng.Float64() }, x)
	for i := range y {
		y[i] = math.Copysign(1, x.At(i, 0)-x.At(i, 1)+0.5*rng.NormFloat64())
	}
	p := solver.Problem{X: x, Y: y, Kernel: kernel.Kernel{Type: kernel.RBF, Gamma: 0.5}, C: 1}
	r, err := solver.Train(t.Context(), p, solver.Settings{Tolerance: 1e-3})
	if err != nil {
		t.Fatal(err)
	}
	checkProof(t, p, r, 1e-3)
	if r.AtBound < n/2 || r.AtBound < 100*r.Iterations {
		t.Errorf("%d working sets brought %d variables to the bound", r.Iterations, r.AtBound)
	}
}
