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
	open := s.descentColumns(reduced)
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
