package qp_test

import (
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/qp"
)

var plantedCount = flag.Int("planted", 400, "the number of planted problems, and five times that of the others")

// plan describes a problem whose data lie on a binary grid, so that the sums that plant its answer are exact.
type plan struct {
	*rand.Rand
	n int
	// bits sets the grid. With 46 the solver must allow for rounding, and with fewer it need not.
	bits int
	// closeness is the distance between dependent rows: 1 to 2⁻⁴⁰, about 1e-12. Zero makes none.
	closeness float64
	density   float64
}

func newPlan(seed, most int) plan {
	rng := rand.New(rand.NewPCG(10, uint64(seed)))
	p := plan{Rand: rng, n: 2 + rng.IntN(most-1), bits: []int{2, 20, 46, 46}[rng.IntN(4)], density: 0.3 + rng.Float64()}
	if seed%2 == 1 {
		p.closeness = math.Ldexp(1, -rng.IntN(41))
	}
	return p
}

// row returns entries in (−1, 1) with so many binary places.
func (p plan) row(bits int) []float64 {
	row := make([]float64, p.n)
	for j := range row {
		if p.Float64() < p.density {
			row[j] = math.Ldexp(math.Trunc(math.Ldexp(2*p.Float64()-1, bits)), -bits)
		}
	}
	return row
}

// rows returns rows of which some are exactly, and some nearly, sums or differences of earlier ones.
func (p plan) rows(count int) (rows [][]float64) {
	for i := range count {
		row := p.row(p.bits)
		if i > 0 && (p.IntN(3) == 0 || i == 1 && p.closeness > 0) {
			row = floats.ScaleTo(row, p.closeness, p.row(5))
			for range 1 + p.IntN(2) {
				floats.AddScaled(row, float64(2*p.IntN(2)-1), rows[p.IntN(i)])
			}
		}
		rows = append(rows, row)
	}
	p.Shuffle(count, func(i, k int) { rows[i], rows[k] = rows[k], rows[i] })
	return rows
}

// hessian returns the Gram matrix of some rows, weighted to a condition number of up to 1e12.
func (p plan) hessian(fix func(row []float64)) [][]float64 {
	var factor [][]float64
	spread := 1 + p.IntN(21)
	for range []int{0, 1, p.IntN(p.n), p.n, p.n + 2}[p.IntN(5)] {
		row := p.row(3)
		fix(row)
		floats.Scale(math.Ldexp(1, -p.IntN(spread)), row)
		factor = append(factor, row)
	}
	return gram(factor, p.n)
}

// exactSum returns Σ weights·values and whether float64 holds it.
func exactSum(weights, values []float64) (float64, bool) {
	sum := new(big.Float).SetPrec(300)
	for i, weight := range weights {
		term := new(big.Float).SetPrec(300).SetFloat64(weight)
		sum.Add(sum, term.Mul(term, big.NewFloat(values[i])))
	}
	v, accuracy := sum.Float64()
	return v, accuracy == big.Exact
}

// plant tries to build a problem with the given flag. It fails if a sum would have to be rounded.
func (p plan) plant(want qp.ExitFlag) (l lists, answer truth, exact bool) {
	exact = true
	sum := func(weights, values []float64) float64 {
		v, ok := exactSum(weights, values)
		exact = exact && ok
		return v
	}
	x, ray := make([]float64, p.n), make([]float64, p.n)
	for j := range x {
		x[j] = float64(p.IntN(5) - 2)
		if want == qp.Unbounded && j > 0 {
			ray[j] = float64(p.IntN(3) - 1)
		}
	}
	// flatten makes a row's product with the ray zero.
	flatten := func([]float64) {}
	if want == qp.Unbounded {
		ray[0] = 1
		flatten = func(row []float64) { row[0] = -sum(row[1:], ray[1:]) }
	}
	rows := p.rows(2 + p.IntN(1+p.IntN(2*p.n)))
	equalities := []int{0, p.IntN(len(rows)), min(len(rows), p.n)}[p.IntN(3)]
	y, limits, degenerate := make([]float64, len(rows)), make([]float64, len(rows)), p.IntN(2)
	for i, row := range rows {
		flatten(row)
		limits[i] = sum(row, x)
		switch {
		case i < equalities:
			y[i] = float64(p.IntN(5) - 2)
		case p.IntN(3) == 0:
			limits[i]++
		default:
			y[i] = float64(1 + p.IntN(3) - degenerate)
		}
	}
	p.inflateMultipliers(rows[:equalities], y)
	l = lists{
		h: p.hessian(flatten), aeq: rows[:equalities], beq: limits[:equalities], a: rows[equalities:],
		b: limits[equalities:],
	}
	l.lower, l.upper = constant(p.n, -inf), constant(p.n, inf)
	bounded, point := p.Float64()*1.5, make([]*big.Rat, p.n)
	for j, v := range x {
		var pressure float64
		if p.Float64() < bounded && ray[j] >= 0 {
			l.lower[j] = v - float64(p.IntN(3))
		}
		if p.Float64() < bounded && ray[j] <= 0 {
			l.upper[j] = v + float64(p.IntN(3))
		}
		switch v {
		case l.lower[j]:
			pressure = -float64(1 + p.IntN(3) - degenerate)
		case l.upper[j]:
			pressure = float64(1 + p.IntN(3) - degenerate)
		}
		terms := slices.Concat(l.h[j], column(rows, j), vector{pressure})
		l.f = append(l.f, -sum(slices.Concat(x, y, vector{1}), terms))
		point[j] = rational(v)
	}
	if want == qp.Unbounded {
		l.f[0] = -sum(append(l.f[1:], 1), append(ray[1:], 1))
	}
	if want == qp.Infeasible {
		// This row asks for more than a combination of the others allows.
		row := make([]float64, p.n)
		for j := range row {
			row[j] = -sum(y, column(rows, j))
		}
		l.a = append(l.a, row)
		l.b = append(l.b, -sum(append(y, 1), append(slices.Clone(limits), 0.25)))
	}
	return l, truth{want, exactObjective(l, point)}, exact
}

func column(rows [][]float64, j int) (entries []float64) {
	for _, row := range rows {
		entries = append(entries, row[j])
	}
	return entries
}

// inflateMultipliers makes the objective press on the difference of two nearly equal rows.
func (p plan) inflateMultipliers(rows [][]float64, y []float64) {
	for i, row := range rows {
		for k, other := range rows[:i] {
			if p.closeness > 0 && floats.Distance(row, other, inf) < p.closeness {
				y[i] += 1 / p.closeness
				y[k] -= 1 / p.closeness
				return
			}
		}
	}
}

// inUnits multiplies each variable and row by up to 2^±most, which is exact.
func (l lists) inUnits(rng *rand.Rand, most int) lists {
	return l.converted(rng, func() float64 { return math.Ldexp(1, rng.IntN(2*most+1)-most) })
}

// tally counts the answers of flag 0, and fails the test on any other that is not the truth.
type tally struct{ solved, undecided int }

func (c *tally) check(t *testing.T, seed int, l lists, want truth) {
	t.Helper()
	r, err := qp.Solve(t.Context(), l.problem(), qp.Settings{})
	switch {
	case err != nil:
		t.Fatal(err)
	case r.ExitFlag == qp.IterationLimit:
		t.Logf("seed %d is %v, but: %s", seed, want.flag, r.Message)
		c.undecided++
	case r.ExitFlag != want.flag:
		t.Errorf("seed %d: got %v, want %v", seed, r.ExitFlag, want.flag)
	case want.flag == qp.Optimal && !(math.Abs(r.Objective-want.objective) <= 1e-8*max(1, math.Abs(want.objective))):
		t.Errorf("seed %d: the objective is %.12g, want %.12g", seed, r.Objective, want.objective)
	case want.flag != qp.Infeasible && violation(l, r.X) > 1e-8:
		t.Errorf("seed %d: x breaks the constraints by %g", seed, violation(l, r.X))
	default:
		c.solved++
	}
}

// finish fails the test if flag 0 is a common way out.
func (c *tally) finish(t *testing.T, share float64) {
	t.Helper()
	t.Logf("%d right, %d with flag 0", c.solved, c.undecided)
	if float64(c.undecided) > share*float64(c.solved) {
		t.Errorf("too many got flag 0")
	}
}

func TestPlanted(t *testing.T) {
	var c tally
	for seed := range *plantedCount {
		p := newPlan(seed, []int{4, 12, 30}[seed%3])
		want := []qp.ExitFlag{qp.Optimal, qp.Optimal, qp.Optimal, qp.Infeasible, qp.Unbounded}[seed%5]
		l, answer, exact := p.plant(want)
		for !exact {
			l, answer, exact = p.plant(want)
		}
		c.check(t, seed, l.inUnits(p.Rand, []int{0, 0, 8, 20}[p.IntN(4)]), answer)
	}
	c.finish(t, 0.02)
}

// TestAgainstExact plants nothing. Its rows use every digit, and rational arithmetic gives the truth.
func TestAgainstExact(t *testing.T) {
	var c tally
	for seed := range *plantedCount / 5 {
		p := newPlan(seed, 6)
		s := shape{n: p.n, density: 1}
		rows, x := s.rows(p.Rand, 2+p.IntN(p.n)), s.rows(p.Rand, 1)[0]
		closeness := math.Pow(10, -12*p.Float64())
		for i := 1; i < len(rows); i += 1 + p.IntN(2) {
			floats.Scale(closeness, rows[i])
			for range 1 + p.IntN(2) {
				floats.AddScaled(rows[i], p.NormFloat64(), rows[p.IntN(i)])
			}
		}
		limits, equalities := times(rows, x), p.IntN(min(len(rows), p.n)+1)
		for i := equalities; i < len(rows); i++ {
			limits[i] += []float64{1, closeness, closeness, -0.1}[p.IntN(4)] * p.Float64()
		}
		l := complete(lists{
			h: p.hessian(func([]float64) {}), f: s.rows(p.Rand, 1)[0],
			aeq: rows[:equalities], beq: limits[:equalities], a: rows[equalities:], b: limits[equalities:],
		})
		for j := range p.IntN(2) * (1 + p.IntN(p.n)) {
			l.lower[j], l.upper[j] = x[j]-p.Float64(), x[j]+p.Float64()
		}
		c.check(t, seed, l.inUnits(p.Rand, 10*p.IntN(2)), exactTruth(l))
	}
	c.finish(t, 0.05)
}

// TestLopsidedAgainstExact scales the objective's variables but not the rows', which no units can undo.
func TestLopsidedAgainstExact(t *testing.T) {
	var c tally
	for seed := range *plantedCount / 5 {
		p := newPlan(seed, 5)
		s := shape{n: p.n, inequalities: p.IntN(p.n + 1), equalities: p.IntN(p.n), density: 0.8, whole: true}
		l, _ := s.optimal(p.Rand)
		l.h = p.hessian(func([]float64) {})
		most := []int{5, 15, 25}[seed%3]
		for j := range l.f {
			factor := math.Ldexp(1, p.IntN(2*most+1)-most)
			l.f[j] *= factor
			floats.Scale(factor, l.h[j])
			for _, row := range l.h {
				row[j] *= factor
			}
		}
		c.check(t, seed, l, exactTruth(l))
	}
	c.finish(t, 0.1)
}
