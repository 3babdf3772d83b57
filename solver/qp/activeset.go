package qp

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/svmlab/svmlab/solver/qp/internal/dd"
)

// activeSet is a primal active-set method in double-double arithmetic. It has the last word on
// every problem. With nearly dependent rows, a point with tiny residuals can be far from the
// minimum, and a direction that nearly keeps the constraints need be no ray. So this method makes
// the active constraints hold to 32 digits, and accepts no multiplier of the wrong sign.
// From a good start it takes few steps.
type activeSet struct {
	*reduction
	*tableau
	face         face
	rowPrecision []float64
	convexity    convexity
	tolerance    float64 // on the constraints

	objectiveGradient []dd.Number
	entering          int // the variable last freed
	stepsLeft         int
	// degenerate counts the steps of length zero in a row. After many, a random choice of edge breaks any cycle.
	degenerate int
	random     *rand.Rand

	relaxation float64   // the most by which a bound was widened
	ray        []float64 // of the original, once found
}

// outcome is how a phase of the active-set method ends.
type outcome int

const (
	reached     outcome = iota // a feasible point, or the minimum
	refuted                    // no point meets the constraints, even within the tolerance
	unreachable                // no point meets the constraints exactly
	unbounded                  // there is a ray of descent
	undecided                  // steps or digits ran out
)

func (s *search) newActiveSet(ctx context.Context, from point) *activeSet {
	a := &activeSet{
		reduction: s.reduction, tableau: newTableau(s.reduction, from.x), rowPrecision: s.rowPrecisions(),
		convexity: s.convexity, tolerance: s.settings.ConstraintTolerance,
		stepsLeft: 1000 + 20*(len(s.f)+len(s.b)), random: rand.New(rand.NewPCG(1, 1)),
	}
	a.crash(ctx, s.program, from)
	return a
}

// x returns the current values without the slacks.
func (s *activeSet) x() []dd.Number { return s.value[:len(s.f)] }

// mayStep counts a step, and reports whether it is allowed.
func (s *activeSet) mayStep(ctx context.Context) bool {
	s.stepsLeft--
	return s.stepsLeft >= 0 && ctx.Err() == nil
}

// steepness returns the slope of each column's edge per unit of length, or 0 if it cannot descend.
func (s *activeSet) steepness(reduced []dd.Number) []float64 {
	const cycling = 50 // degenerate steps
	var open []int
	for c, k := range s.nonbasic {
		if s.canDescend(k, reduced[c].Float()) {
			open = append(open, c)
		}
	}
	scores := make([]float64, len(reduced))
	for _, row := range s.entries {
		for _, c := range open {
			scores[c] += row[c].Size() * row[c].Size()
		}
	}
	for _, c := range open {
		scores[c] = reduced[c].Size() / math.Sqrt(1+scores[c])
		if s.degenerate > cycling {
			scores[c] *= math.Pow(s.random.Float64(), 4)
		}
	}
	return scores
}

// takeBest returns the column with the best positive score, or −1, and clears that score.
func takeBest(scores []float64) int {
	column, best := -1, 0.0
	for c, score := range scores {
		if score > best {
			column, best = c, score
		}
	}
	if column >= 0 {
		scores[column] = 0
	}
	return column
}

// moveTo follows d as far as a block.
func (s *activeSet) moveTo(d []dd.Number, b block) {
	if b.step.IsZero() {
		s.degenerate++
		return
	}
	s.degenerate = 0
	s.advance(d, b.step)
	if b.variable >= 0 {
		s.value[b.variable] = b.bound
	}
}

// findFeasible is the simplex method's first phase: it minimises the sum of the violations.
func (s *activeSet) findFeasible(ctx context.Context) outcome {
	for s.mayStep(ctx) {
		cost := make([]dd.Number, len(s.value))
		for _, k := range s.basic {
			cost[k] = dd.Of(s.side(k))
		}
		if length(cost) == 0 {
			return reached
		}
		reduced := s.reducedCosts(cost)
		y := dd.Floats(s.multipliers(reduced))
		for i := range y {
			y[i] += cost[len(s.f)+i].Float()
		}
		if s.reduceViolation(cost, reduced, y) {
			continue
		}
		if s.refutes(y) {
			return refuted
		}
		return s.relax(reduced, y)
	}
	return undecided
}

// reduceViolation follows the steepest edge whose slope is more than rounding error, if there is one.
func (s *activeSet) reduceViolation(cost, reduced []dd.Number, y []float64) (moved bool) {
	scores := s.steepness(reduced)
	for {
		column := takeBest(scores)
		if column < 0 {
			return false
		}
		d := s.edge(column, reduced[column].Float())
		descent := -dd.Dot(cost, d).Float()
		if size := length(d); descent <= negligible*size && descent <= dd.Residue*size+s.slopeError(d, y) {
			continue
		}
		b := s.ratioTest(d)
		if b.variable < 0 {
			continue
		}
		s.moveTo(d, b)
		if s.isBasic[b.variable] {
			s.pivot(s.position[b.variable], column)
		}
		return true
	}
}

// refutes reports whether a combination of the rows proves that no point is within the tolerance.
func (s *activeSet) refutes(y []float64) bool { return s.refutedBy(y, s.tolerance, negligible) }

// relax widens the bounds that cannot be met, if all are missed by less than the tolerance.
// Rounding alone does this to a degenerate vertex or a redundant row.
func (s *activeSet) relax(reduced []dd.Number, y []float64) outcome {
	for _, k := range s.basic {
		bound := &s.ceiling[k]
		if s.side(k) < 0 {
			bound = &s.floor[k]
		}
		if s.side(k) == 0 {
			continue
		}
		s.relaxation = max(s.relaxation, s.value[k].Sub(*bound).Size())
		if s.floor[k] == s.ceiling[k] {
			s.floor[k], s.ceiling[k] = s.value[k], s.value[k]
		}
		*bound = s.value[k]
	}
	size, tolerance := length(s.value), max(s.tolerance, negligible)
	if s.relaxation > tolerance*size+epsilon {
		return unreachable
	}
	// With nearly dependent rows, a slight miss of one constraint stands for a wide miss of another.
	for c, cost := range reduced {
		if cost.IsZero() || s.relaxation/cost.Size() <= 100*(tolerance*size+epsilon) {
			continue
		}
		if d := s.edge(c, 0); cost.Size() > 64*(epsilon*length(d)+s.slopeError(d, y)) {
			return unreachable
		}
	}
	return reached
}
