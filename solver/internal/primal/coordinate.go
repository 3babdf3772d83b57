package primal

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/internal/dual"
)

const (
	// The penalty on an equality, as a share of the mean ‖x‖². A larger one would shorten every step.
	balancePenalty = 0.1
	// Sweeps may go on this long without halving the violation, with many and with few free variables.
	longPatience, shortPatience = 1000, 30
	// Where implicit steps are possible, coordinate steps may first take this share of their cost.
	coordinateShare = 0.1
)

// coordinate projects the gradient one variable at a time, in random order (Hsieh et al. 2008), which suits
// many sparse features. An augmented Lagrangian enforces the equalities, and its multipliers are the biases.
type coordinate struct {
	*search
	total   []float64 // see sums
	biases  []float64
	penalty float64
	order   []int // the active variables, then those set aside
	active  int
}

// coordinateSteps sweeps until it converges, stalls, or has done budget multiply-adds.
// It returns the number of variables that have not settled at a bound, or 0 if it converged.
func (s *search) coordinateSteps(ctx context.Context, budget float64) (unsettled int) {
	n, rng := len(s.beta), rand.New(rand.NewPCG(1, 1))
	c := &coordinate{
		search: s, total: s.sums(s.beta), biases: make([]float64, len(s.Groups())),
		penalty: balancePenalty * stat.Mean(s.norms, nil), order: indices.Sequence(n), active: n,
	}
	if last := n - 1; s.Rows[last] == dual.NoRow && s.Ridge[last] == 0 {
		// The last variable takes up the sum at no cost, so there is no equality to enforce.
		c.penalty = 0
		defer func() { s.beta[last] -= c.total[s.X.Cols] }()
	}
	reach, best, checked := math.Inf(1), math.Inf(1), math.Inf(1)
	for since := 0; since < shortPatience || since < longPatience && c.active > fewFree; since++ {
		if budget < 0 || s.spent() || ctx.Err() != nil {
			break
		}
		budget -= float64(c.active) * s.rowCost()
		rng.Shuffle(c.active, func(i, j int) { c.order[i], c.order[j] = c.order[j], c.order[i] })
		whole := c.active == n
		violation := c.sweep(ctx, reach)
		s.steps++
		s.Progress(violation)
		reach = violation / 2
		if violation < best/2 {
			best, since = violation, 0
		}
		switch done := violation <= s.Tolerance*s.unit(c.biases)/2; {
		case whole && done:
			return 0
		case whole:
			checked = violation
		case done || violation < checked/30:
			c.active = n // look again at the variables set aside
		}
	}
	return c.active
}

// sweep moves each active variable once, sets aside those that press on a bound by more than reach,
// and returns the violation that it met.
func (c *coordinate) sweep(ctx context.Context, reach float64) (violation float64) {
	w, residuals := c.total[:c.X.Cols], c.total[c.X.Cols:]
	for k := 0; k < c.active; k++ {
		if k%1024 == 0 && ctx.Err() != nil {
			break
		}
		v := c.order[k]
		beta, group, curvature := c.beta[v], c.GroupOf(v), c.Ridge[v]+c.penalty
		if row := c.Rows[v]; row != dual.NoRow {
			curvature += c.norms[row]
		}
		if curvature == 0 {
			continue
		}
		g := c.dot(v, w) - c.Target[v] + c.biases[group] + c.penalty*residuals[group] + c.Ridge[v]*beta
		if next := min(max(beta-g/curvature, c.Lower[v]), c.Upper[v]); next != beta {
			c.add(c.total, next-beta, v)
			c.beta[v], violation = next, max(violation, 2*math.Abs(g))
		} else if math.Abs(g) > reach {
			c.active--
			c.order[k], c.order[c.active] = c.order[c.active], v
			k--
		}
	}
	floats.AddScaled(c.biases, c.penalty, residuals)
	return max(violation, c.penalty*floats.Norm(residuals, math.Inf(1)))
}

// rowCost estimates the time to read a row twice, in the dense multiply-adds of a factorisation.
func (s *search) rowCost() float64 {
	if s.X.Sparse() {
		return float64(200 + 16*s.X.Width())
	}
	return float64(200 + 3*s.X.Width())
}
