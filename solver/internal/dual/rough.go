package dual

import (
	"context"
	"math"

	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/memory"
)

const (
	// The gradient is corrected before its drift reaches this share of the violation.
	driftShare = 0.25
	// Float32 is given up when the violation falls by less than this factor from one correction to the next.
	leastGain = 8
	// One working set in float32 can lower the violation to this share, and no further.
	roughShare = 1e-4
	// A face of more free variables than this is slower to factorise than to solve by pair steps, if those do well.
	smallFace = 256
)

// roughSearch is the state of the search in float32. The gradient is only ever updated in that precision, so its
// error, the drift, is in proportion to the distance moved since it was last computed in float64. As the moves
// shrink, each such correction buys several more digits, as in iterative refinement.
type roughSearch struct {
	pairs     bool    // working sets are solved in float32 too, until one proves to be badly conditioned
	error     float64 // of one value of Q
	travel    float64 // the sum of squares of the changes since the gradient was exact
	corrected float64 // the violation at the last correction

	solver gp.RoughSolver
}

func (r *roughSearch) drift() float64 { return r.error * math.Sqrt(r.travel) }

// chooseRough decides whether this search starts in float32. A problem that fits one working set has
// nothing to gain, and one that may be unbounded needs exact rays.
func (s *State) chooseRough(set Settings) {
	s.kernel.rough, s.rough.travel, s.rough.corrected = nil, 0, math.Inf(1)
	s.usePairs(false)
	if len(s.Beta) <= usualSet || !s.bounded() {
		s.kernel.matrix.Exact()
		return
	}
	if rough := s.kernel.matrix.Rough(set.Tolerance > exactTolerance); rough != nil {
		s.kernel.rough, s.rough.error = rough, rough.Error()*s.largest*s.largest
		s.usePairs(true)
	}
}

// usePairs says whether working sets are solved in float32.
func (s *State) usePairs(use bool) {
	s.rough.pairs, s.picker.roomy = use, use && s.kernel.rough.Dear()
}

// bounded reports whether the bounds or the ridge keep every variable finite.
func (s *State) bounded() bool {
	for v, row := range s.Rows {
		if row != NoRow && s.Ridge[v] == 0 && math.IsInf(s.Upper[v]-s.Lower[v], 0) {
			return false
		}
	}
	return true
}

// drifted reports whether the gradient is too uncertain to go on with. A working set that is solved to the end
// needs all of its digits at once.
func (s *State) drifted(spread spread, goal float64, set Settings) bool {
	wanted := max(goal, spread.violation())
	if s.finishesExactly(spread, set) {
		wanted = goal
	}
	return s.rough.drift() > driftShare*wanted
}

// finishesExactly reports whether the next working set holds all that is active, and is for the float64 solver.
func (s *State) finishesExactly(spread spread, set Settings) bool {
	return s.picker.takesAll(len(s.active), spread) &&
		(!s.rough.pairs || set.Tolerance <= exactTolerance && spread.free <= smallFace)
}

// correct recomputes the active variables' gradient in float64.
func (s *State) correct(ctx context.Context, violation float64) {
	s.listChanges(nil)
	s.kernel.multiply(ctx, s.update, s.active, s.changed, s.changes)
	for k, v := range s.active {
		s.Gradient[v] = s.update[k] - s.Target[v] + s.Ridge[v]*s.Beta[v]
	}
	if leastGain*violation > s.rough.corrected {
		s.leaveRough()
	}
	s.rough.travel, s.rough.corrected = 0, violation
}

func (s *State) leaveRough() {
	s.kernel.rough = nil
	s.usePairs(false)
	s.kernel.matrix.Exact()
}

// solveRoughly is the float32 counterpart of posing the working set's matrix and solving it.
func (s *State) solveRoughly(ctx context.Context, working []int, settings gp.Settings) gp.Result {
	// Rows a power of 2 apart would compete for the same places in the processor's cache.
	n, stride := len(working), (len(working)+15)/16*16|16
	s.sub.Q = memory.Resize(s.sub.Q, max(n*stride, usualSet*(usualSet+16))/2)
	q := memory.Singles(s.sub.Q)
	s.kernel.roughBlock(ctx, q, stride, working)
	for k, v := range working {
		q[k*stride+k] += float32(s.Ridge[v])
	}
	return s.rough.solver.Solve(ctx, s.sub, q, stride, settings)
}
