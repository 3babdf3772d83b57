package dual

import (
	"context"
	"math"

	"github.com/svmlab/svmlab/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/gp"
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
	failed    bool    // the search is to go on in float64 alone, once the gradient is corrected
	barred    bool    // float64 has taken over the cache, which later searches are not to empty again
	error     float64 // of one value of Q
	travel    float64 // the sum of squares of the changes since the gradient was exact
	lowest    float64 // of the violations that steps have started from since then
	corrected float64 // the violation at the last correction

	solver gp.RoughSolver
}

// anchor records that the gradient is exact.
func (r *roughSearch) anchor() { r.travel, r.lowest = 0, math.Inf(1) }

func (r *roughSearch) drift() float64 { return r.error * math.Sqrt(r.travel) }

// chooseRough decides whether this search starts in float32. A problem that fits one working set has
// nothing to gain, and one that may be unbounded needs exact rays.
func (s *State) chooseRough(set Settings) {
	s.kernel.rough = nil
	s.rough.failed = false
	s.rough.corrected = math.Inf(1)
	s.rough.anchor()
	s.usePairs(false)
	if len(s.Beta) <= usualSet || s.rough.barred || !s.bounded() {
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

// bounded reports whether every variable has bounds or a ridge.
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
	// Drift can itself raise the violation, so it is held against the lowest there has been.
	wanted := max(goal, min(spread.violation(), s.rough.lowest))
	if s.finishesExactly(spread, set) {
		wanted = goal
	}
	return s.rough.failed || s.rough.drift() > driftShare*wanted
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
	if s.rough.failed || leastGain*violation > s.rough.corrected {
		s.leaveRough()
	}
	s.rough.corrected = violation
	s.rough.anchor()
}

func (s *State) leaveRough() {
	s.rough.barred = s.rough.barred || s.kernel.rough != nil && s.kernel.rough.Dear()
	s.kernel.rough, s.rough.failed = nil, false
	s.usePairs(false)
	s.kernel.matrix.Exact()
}

// solveRoughly is the float32 counterpart of posing the working set's matrix and solving it. Rounding may have
// made that matrix indefinite. So a move that is long enough for rounding to rival the violation is not trusted.
func (s *State) solveRoughly(
	ctx context.Context, working []int, settings gp.Settings, violation float64,
) (result gp.Result, trusted bool) {
	// Rows a power of 2 apart would compete for the same places in the processor's cache.
	n, stride := len(working), (len(working)+15)/16*16|16
	size := n * stride
	if n > usualSet/2 { // so that sets which grow by small steps do not each leave an array behind
		size = max(size, usualSet*(usualSet+16))
	}
	s.sub.Q = memory.Resize(s.sub.Q, size/2)
	q := memory.Singles(s.sub.Q)
	s.kernel.roughBlock(ctx, q, stride, working)
	for k, v := range working {
		q[k*stride+k] += float32(s.Ridge[v])
	}
	result = s.rough.solver.Solve(ctx, s.sub, q, stride, settings)
	var travel float64
	for k, v := range working {
		travel += (s.sub.X[k] - s.Beta[v]) * (s.sub.X[k] - s.Beta[v])
	}
	trusted = s.rough.error*math.Sqrt(travel) < driftShare*violation
	s.usePairs(trusted && result.Status == gp.Converged)
	// Working sets in float64 need the cache, if there is one.
	s.rough.failed = !trusted || !s.rough.pairs && s.kernel.rough.Dear()
	return result, trusted
}
