package primal

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/table"
)

func normalRows(rng *rand.Rand, rows, features int, density float64) *mat.Dense {
	x := mat.NewDense(rows, features, nil)
	x.Apply(func(int, int, float64) float64 {
		if rng.Float64() > density {
			return 0
		}
		return rng.NormFloat64()
	}, x)
	return x
}

func settings() Settings {
	return Settings{
		Tolerance: 1e-7, Unit: func(dual.Levels) float64 { return 1 }, Threads: 2, Progress: func(float64) {},
	}
}

// planted returns a problem built around a point that meets its optimality conditions, that point's w,
// and a feasible start. kind chooses among one group, two, a ridge, a penalised bias and none.
func planted(rng *rand.Rand, x *table.Table, kind int) (p Problem, w, start []float64) {
	n := 2 * x.Rows
	rows := append(indices.Sequence(x.Rows), indices.Sequence(x.Rows)...)
	if kind >= 3 {
		rows[n-1] = dual.NoRow
	}
	p = Problem{Problem: dual.NewProblem(rows), X: x}
	if kind == 1 {
		p.Split = x.Rows
	}
	best := make([]float64, n)
	for v := range rows {
		p.Lower[v], p.Upper[v] = -0.1*rng.Float64(), 0.1*rng.Float64()
		if kind == 2 || kind == 3 && v == n-1 {
			p.Ridge[v] = 1 + rng.Float64()
		}
		switch choice := rng.IntN(41); {
		case rows[v] == dual.NoRow:
			p.Lower[v], p.Upper[v] = math.Inf(-1), math.Inf(1)
		case choice < 20:
			best[v], p.Target[v] = p.Lower[v], -rng.Float64()
		case choice < 40:
			best[v], p.Target[v] = p.Upper[v], rng.Float64()
		default:
			best[v] = p.Upper[v] / 2
		}
		p.Sums[p.GroupOf(v)] += best[v]
	}
	w, start = p.sums(best)[:x.Cols], make([]float64, n)
	for v := range rows {
		p.Target[v] += p.dot(v, w) + p.Ridge[v]*best[v] + float64(p.GroupOf(v))
	}
	for g, group := range p.Groups() {
		gp.Project(group.Of(start), group.Of(p.Lower), group.Of(p.Upper), p.Sums[g])
	}
	return p, w, start
}

// The widths reach implicit steps alone, both methods on dense and on sparse rows, and coordinate steps alone.
func TestApproachComesCloseToThePlantedWeights(t *testing.T) {
	densities := map[int]float64{7: 1, fewFeatures + 1: 1, 2 * fewFeatures: 0.05, MaxFactored + 1: 0.005}
	for features, density := range densities {
		rng := rand.New(rand.NewPCG(1, 1))
		x := table.New(normalRows(rng, 300, features, density)).Arrange(features, nil)
		for kind := range 5 {
			p, want, beta := planted(rng, x, kind)
			Approach(t.Context(), p, settings(), beta)
			for v, b := range beta {
				if !(p.Lower[v] <= b && b <= p.Upper[v]) {
					t.Fatalf("%d features, kind %d: variable %d is out of bounds", features, kind, v)
				}
			}
			got := p.sums(beta)
			off := floats.Distance(got[:features], want, 2) / floats.Norm(want, 2)
			imbalance := floats.Norm(got[features:], 1)
			if !(off < 1e-3 && imbalance < 1e-12) {
				t.Errorf("%d features, kind %d: w is off by %g, and the sums by %g", features, kind, off, imbalance)
			}
		}
	}
}

// Random labels on many more rows than features cannot be separated.
func TestStepsRunOutAlongARay(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	p := Problem{Problem: dual.NewProblem(indices.Sequence(200)), X: table.New(normalRows(rng, 200, 10, 1))}
	for v := range p.Rows {
		p.Target[v] = float64(1 - 2*(v%2))
		p.Lower[v], p.Upper[v] = min(0, p.Target[v]*math.Inf(1)), max(0, p.Target[v]*math.Inf(1))
	}
	set := settings()
	set.IsRay = func(beta []float64) bool { return floats.Norm(p.sums(beta), 2) < 1e-10*floats.Norm(beta, 1) }
	if !Approach(t.Context(), p, set, make([]float64, 200)) {
		t.Error("no ray was found")
	}
}

func TestTriangleAgainstGonum(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, size := range []int{1, 5, batch, batch + 1, 131} {
		x, got := normalRows(rng, size+3, size, 1), newTriangle(size, 2)
		for i := range size + 3 {
			got.addProducts(t.Context(), [][]float64{x.RawRowView(i)}, []float64{2}, 0, size)
		}
		var matrix mat.SymDense
		matrix.SymOuterK(2, x.T())
		v := normalRows(rng, 1, size, 1).RawRowView(0)
		var want mat.VecDense
		if err := want.SolveVec(&matrix, mat.NewVecDense(size, v)); err != nil || !got.factorise(t.Context()) {
			t.Fatalf("size %d is singular: %v", size, err)
		}
		got.solve(v)
		if !floats.EqualApprox(v, want.RawVector().Data, 1e-9) {
			t.Errorf("size %d: got %v, want %v", size, v, want.RawVector().Data)
		}
	}
	if newTriangle(3, 1).factorise(t.Context()) {
		t.Error("the zero matrix was factorised")
	}
}
