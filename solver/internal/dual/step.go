package dual

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/gp"
)

const (
	// Tolerances up to this ask for an exact answer: the last working set ends with face minimisation.
	exactTolerance = 1e-6
	// A working set is solved until its violation is this share of the whole problem's.
	innerShare = 0.1
)

// step solves one working set and brings the active variables' gradient up to date.
// A ray in the result has an element for every variable.
func (s *State) step(ctx context.Context, spread spread, set Settings, before Progress) (result gp.Result) {
	roughly := s.rough.pairs && !s.finishesExactly(spread, set)
	working := s.picker.pick(ctx, s, spread)
	s.poseWorkingSet(working)
	whole, goal := len(working) == len(s.active), set.Goal(spread.levels())

	// While variables outside the set still pull, solving it tightly is wasted.
	settings := gp.Settings{
		Tolerance: max(goal/2, innerShare*spread.violation()), MaxSteps: 1000 + 20*len(working), Budget: set.MaxSteps,
	}
	switch {
	case whole && roughly:
		settings.Tolerance = max(goal/2, roughShare*spread.violation())
	case whole:
		settings.Tolerance, settings.Polish = goal/2, set.Tolerance <= exactTolerance
	}
	if whole && set.EveryStep && set.Progress != nil {
		settings.Observe = func(steps int, violation float64) {
			set.Progress(Progress{before.Iterations, before.Steps + steps, violation, s.objective + s.gain(working)})
		}
	}
	if roughly {
		var trusted bool
		result, trusted = s.solveRoughly(ctx, working, settings, spread.violation())
		if !trusted {
			return gp.Result{PairSteps: result.PairSteps}
		}
	} else {
		result = s.solveExactly(ctx, working, settings)
	}
	if ctx.Err() != nil {
		return gp.Result{}
	}
	s.accept(working)
	if result.Status == gp.Unbounded {
		ray := make([]float64, len(s.Beta))
		scatter(ray, result.Ray, working)
		result.Ray = ray
		return result
	}
	if roughly || s.kernel.rough != nil && !whole {
		s.rough.travel += floats.Dot(s.changes, s.changes)
		s.rough.lowest = min(s.rough.lowest, spread.violation())
	}
	s.updateGradient(ctx, working)
	return result
}

// poseWorkingSet makes s.sub the problem in the variables of working, which ascend, but for its matrix.
func (s *State) poseWorkingSet(working []int) {
	p := &s.sub
	p.Balanced = true
	p.Split, _ = slices.BinarySearch(working, s.Split)
	p.X, p.Gradient = gather(p.X, s.Beta, working), gather(p.Gradient, s.Gradient, working)
	p.Lower, p.Upper = gather(p.Lower, s.Lower, working), gather(p.Upper, s.Upper, working)
}

// solveExactly leaves an error to be found in ctx.
func (s *State) solveExactly(ctx context.Context, working []int, settings gp.Settings) gp.Result {
	n, p := len(working), &s.sub
	p.Q = memory.Resize(p.Q, n*n)
	s.kernel.block(ctx, p.Q, working)
	for k, v := range working {
		p.Q[k*n+k] += s.Ridge[v]
	}
	result, _ := s.dense.Solve(ctx, s.sub, settings)
	return result
}

// gain returns the change of the objective from Beta to the point in s.sub. For a quadratic,
// that is the step times the mean of the gradients at its ends.
func (s *State) gain(working []int) (change float64) {
	for k, v := range working {
		change += (s.sub.X[k] - s.Beta[v]) * (s.sub.Gradient[k] + s.Gradient[v]) / 2
	}
	return change
}

// accept moves Beta to the point in s.sub, and lists the changes.
func (s *State) accept(working []int) {
	s.objective += s.gain(working)
	s.changed, s.changes = s.changed[:0], s.changes[:0]
	for k, v := range working {
		if change := s.sub.X[k] - s.Beta[v]; change != 0 {
			s.changed = append(s.changed, v)
			s.changes = append(s.changes, change)
			s.squares -= s.square(v)
			s.Beta[v] = s.sub.X[k]
			s.squares += s.square(v)
		}
	}
}

// updateGradient takes the working set's gradient from its solver, and computes the change of the others'.
func (s *State) updateGradient(ctx context.Context, working []int) {
	scatter(s.Gradient, s.sub.Gradient, working)
	s.outside = slices.Grow(s.outside[:0], len(s.active))
	for _, v := range s.active {
		if len(working) > 0 && working[0] == v {
			working = working[1:]
		} else {
			s.outside = append(s.outside, v)
		}
	}
	if len(s.outside) == 0 {
		return
	}
	s.kernel.multiplyQuickly(ctx, s.update, s.outside, s.changed, s.changes)
	for k, v := range s.outside {
		s.Gradient[v] += s.update[k]
	}
}

func gather(dst, from []float64, index []int) []float64 {
	dst = dst[:0]
	for _, i := range index {
		dst = append(dst, from[i])
	}
	return dst
}

func scatter(dst, from []float64, index []int) {
	for k, i := range index {
		dst[i] = from[k]
	}
}
