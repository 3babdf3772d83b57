package primal

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/solver/internal/dual"
)

const (
	// The penalty on an equality, as a share of the mean ‖x‖². A larger one would shorten every step.
	balancePenalty = 0.1
	// Sweeps may go on this long without halving the violation, with many and with few free variables.
	longPatience, shortPatience = 1000, 30
	// The shrunk variables are looked at again whenever the violation has fallen by this factor.
	recheckFactor = 30
	// A sweep shuffles runs of this many neighbours, whose rows the processor fetches together.
	// Longer runs need more sweeps.
	runLength = 8
)

// coordinate projects the gradient one variable at a time, in random order (Hsieh et al. 2008), which suits
// many sparse features. An augmented Lagrangian enforces the equalities, and its multipliers are the biases.
type coordinate struct {
	*search
	sums    []float64 // see Problem.sums
	biases  []float64
	penalty float64
	active  []int32 // the variables that are not shrunk
	rng     *rand.Rand
}

// coordinateSteps sweeps until it converges, stalls, or has done budget multiply-adds.
// It returns the number of variables that have not settled at a bound, or 0 if it converged.
func (s *search) coordinateSteps(ctx context.Context, budget float64) (unsettled int) {
	c := &coordinate{
		search: s, sums: s.sums(s.beta), biases: make([]float64, len(s.Groups())),
		penalty: balancePenalty * stat.Mean(s.norms, nil), active: s.everyVariable(nil),
		rng: rand.New(rand.NewPCG(1, 1)),
	}
	last := len(s.beta) - 1
	// With no bias, the last variable takes up the sum at no cost, so there is no equality to enforce.
	noBias := s.Rows[last] == dual.NoRow && s.Ridge[last] == 0
	if noBias {
		c.penalty = 0
	}
	unsettled = c.sweeps(ctx, budget)
	if noBias {
		s.beta[last] -= c.sums[s.X.Cols]
	}
	return unsettled
}

func (c *coordinate) sweeps(ctx context.Context, budget float64) (unsettled int) {
	// These are violations: of the last sweep, when it last halved, and of the last sweep over all variables.
	violation, lastHalved, lastWhole := math.Inf(1), math.Inf(1), math.Inf(1)
	for idle := 0; idle < c.patience() && budget >= 0 && !c.spent() && ctx.Err() == nil; idle++ {
		budget -= float64(len(c.active)) * c.rowCost()
		whole := len(c.active) == len(c.beta)
		violation = c.sweep(ctx, violation/2)
		c.steps++
		c.Progress(violation)
		if violation < lastHalved/2 {
			lastHalved = violation
			idle = 0
		}
		done := violation <= c.Tolerance*c.unit(c.biases)/2
		switch {
		case whole && done:
			return 0
		case whole:
			lastWhole = violation
		case done || violation < lastWhole/recheckFactor:
			c.active = c.everyVariable(c.active)
		}
	}
	return len(c.active)
}

func (c *coordinate) patience() int {
	if len(c.active) > fewFree {
		return longPatience
	}
	return shortPatience
}

// sweep moves each active variable once, shrinks away those that press on a bound by more than reach,
// and returns the violation that it met.
func (c *coordinate) sweep(ctx context.Context, reach float64) (violation float64) {
	const shrunk = -1
	length := runLength
	if len(c.active) <= fewFree {
		length = 1 // so few rows stay in the cache
	}
	for _, r := range c.rng.Perm((len(c.active) + length - 1) / length) {
		if ctx.Err() != nil {
			break
		}
		run := c.active[r*length : min((r+1)*length, len(c.active))]
		for k, v := range run {
			slope, moved := c.move(int(v))
			switch size := math.Abs(slope); {
			case moved:
				violation = max(violation, 2*size)
			case size > reach:
				run[k] = shrunk
			}
		}
	}
	c.active = slices.DeleteFunc(c.active, func(v int32) bool { return v == shrunk })
	residuals := c.sums[c.X.Cols:]
	floats.AddScaled(c.biases, c.penalty, residuals)
	return max(violation, c.penalty*floats.Norm(residuals, math.Inf(1)))
}

// move takes variable v to its minimum, and returns the slope that it had.
func (c *coordinate) move(v int) (slope float64, moved bool) {
	curvature := c.Ridge[v] + c.penalty
	if row := c.Rows[v]; row != dual.NoRow {
		curvature += c.norms[row]
	}
	if curvature == 0 {
		return 0, false
	}
	group := c.GroupOf(v)
	bias := c.biases[group] + c.penalty*c.sums[c.X.Cols+group]
	slope = c.dot(v, c.sums) + bias + c.Ridge[v]*c.beta[v] - c.Target[v]
	beta := min(max(c.beta[v]-slope/curvature, c.Lower[v]), c.Upper[v])
	if beta == c.beta[v] {
		return slope, false
	}
	c.add(c.sums, beta-c.beta[v], v)
	c.beta[v] = beta
	return slope, true
}

// rowCost estimates the time to read a row twice, in the dense multiply-adds of a factorisation.
func (s *search) rowCost() float64 {
	if s.X.Sparse() {
		return float64(200 + 16*s.X.Width())
	}
	return float64(200 + 3*s.X.Width())
}
