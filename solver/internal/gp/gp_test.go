package gp

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func randomBounds(rng *rand.Rand, n int, infinite float64) (lower, upper []float64) {
	lower, upper = make([]float64, n), make([]float64, n)
	for i := range n {
		lower[i], upper[i] = -float64(rng.IntN(3)), float64(rng.IntN(3))
		if rng.Float64() < infinite {
			lower[i] = math.Inf(-1)
		}
		if rng.Float64() < infinite {
			upper[i] = math.Inf(1)
		}
	}
	return lower, upper
}

// nearestByBruteForce tries every way to put each variable at a bound or leave it free.
func nearestByBruteForce(x, lower, upper []float64, sum float64) (best []float64) {
	n := len(x)
	for code := range int(math.Pow(3, float64(n))) {
		point, free := slices.Clone(x), []int{}
		for i := range n {
			if state := code % 3; state == 2 {
				free = append(free, i)
			} else {
				point[i] = [2]float64{lower[i], upper[i]}[state]
			}
			code /= 3
		}
		excess := floats.Sum(point) - sum
		for _, i := range free {
			point[i] -= excess / float64(len(free))
		}
		feasible := math.Abs(floats.Sum(point)-sum) < 1e-9
		for i, v := range point {
			feasible = feasible && lower[i]-1e-12 <= v && v <= upper[i]+1e-12
		}
		if feasible && (best == nil || floats.Distance(point, x, 2) < floats.Distance(best, x, 2)) {
			best = point
		}
	}
	return best
}

func TestProjectAgainstBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 2000 {
		n := 1 + rng.IntN(6)
		lower, upper := randomBounds(rng, n, 0.15)
		x, sum := make([]float64, n), float64(rng.IntN(9)-4)
		for i := range x {
			x[i] = math.Round(30*rng.NormFloat64()) / 10
		}
		want := nearestByBruteForce(x, lower, upper, sum)
		if ok := Project(x, lower, upper, sum); ok != (want != nil) || ok && !floats.EqualApprox(x, want, 1e-9) {
			t.Fatalf("trial %d: got %v (%v), want %v", trial, x, ok, want)
		}
	}
}

// randomProblem has Q = BᵀB of any rank, less a rank-one term if it is to be indefinite.
func randomProblem(rng *rand.Rand, infinite float64, indefinite bool) (p Problem, f []float64) {
	n := 1 + rng.IntN(60)
	q, row := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	for k := range rng.IntN(n + 5) {
		weight := math.Pow(10, 4*rng.Float64()-2)
		for i := range n {
			row.SetVec(i, float64(rng.IntN(7)-3))
		}
		if indefinite && k == 0 {
			weight = -weight
		}
		q.SymRankOne(q, weight, row)
	}
	f = make([]float64, n)
	for i := range f {
		f[i] = float64(rng.IntN(21) - 10)
	}
	p = Problem{Q: mat.DenseCopyOf(q).RawMatrix().Data, X: make([]float64, n), Gradient: slices.Clone(f)}
	p.Balanced = rng.IntN(2) == 0
	if p.Balanced && rng.IntN(2) == 0 {
		p.Split = rng.IntN(n)
	}
	p.Lower, p.Upper = randomBounds(rng, n, infinite)
	return p, f
}

// imbalance is 0 if v sums to 0 on both sides of p.Split.
func imbalance(p Problem, v []float64) float64 {
	return math.Abs(floats.Sum(v[:p.Split])) + math.Abs(floats.Sum(v[p.Split:]))
}

func checkRay(t *testing.T, trial int, p Problem, ray []float64) {
	t.Helper()
	var curvature float64
	for i, v := range ray {
		curvature += v * floats.Dot(p.row(i), ray)
		if v != 0 && !math.IsInf(p.boundAhead(i, v), 0) {
			t.Fatalf("trial %d: the ray meets a bound of variable %d", trial, i)
		}
	}
	length := floats.Norm(ray, 1)
	if curvature > 1e-13*length*length*floats.Norm(p.Q, math.Inf(1)) || floats.Dot(ray, p.Gradient) >= 0 ||
		p.Balanced && imbalance(p, ray) > 1e-9*length {
		t.Fatalf("trial %d: not a ray: curvature %g, slope %g, sum %g",
			trial, curvature, floats.Dot(ray, p.Gradient), floats.Sum(ray))
	}
}

func TestSolveEndsWithAProof(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	var s Solver
	seen := map[Status]int{}
	for trial := range 3000 {
		p, f := randomProblem(rng, []float64{0, 0.1, 0.5}[trial%3], trial%5 == 0)
		result, err := s.Solve(t.Context(), p, Settings{Tolerance: 1e-9, Polish: trial%2 == 0})
		if err != nil || result.Status == StepLimit {
			t.Fatalf("trial %d: %+v, %v", trial, result, err)
		}
		seen[result.Status]++
		if result.Status == Unbounded {
			checkRay(t, trial, p, result.Ray)
			continue
		}
		for i, x := range p.X {
			p.Gradient[i] = f[i] + floats.Dot(p.row(i), p.X)
			if !(p.Lower[i] <= x && x <= p.Upper[i]) {
				t.Fatalf("trial %d: variable %d is out of bounds", trial, i)
			}
		}
		size := 1 + floats.Norm(p.X, 1)
		if v := p.violation(); !(v <= 2e-9+1e-14*size*floats.Norm(p.Q, math.Inf(1))) {
			t.Fatalf("trial %d: violation %g, %+v", trial, v, result)
		}
		if p.Balanced && imbalance(p, p.X) > 1e-12*size {
			t.Fatalf("trial %d: the sum moved by %g", trial, imbalance(p, p.X))
		}
	}
	if seen[Converged] < 1000 || seen[Unbounded] < 100 {
		t.Errorf("the trials miss a kind of problem: %v", seen)
	}
}

func TestSolveHonoursContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p, _ := randomProblem(rand.New(rand.NewPCG(3, 3)), 0, false)
	if _, err := new(Solver).Solve(ctx, p, Settings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
