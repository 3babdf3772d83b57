package dual

import (
	"context"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/memory"
)

const (
	// Tolerances up to this ask for an exact answer: the last working set ends with face minimisation.
	exactTolerance = 1e-6
	// A working set is solved until its violation is this share of the whole problem's.
	innerShare = 0.1
)

// step solves one working set and brings the active variables' gradient up to date.
// A ray in the result has an element for every variable.
func (s *State) step(ctx context.Context, spread spread, set Settings, before Progress) gp.Result {
	working := s.picker.pick(s, spread)
	s.poseWorkingSet(ctx, working)
	whole, goal := len(working) == len(s.active), set.Goal(spread.levels())

	// While variables outside the set still pull, solving it tightly is wasted.
	settings := gp.Settings{
		Tolerance: max(goal/2, innerShare*spread.violation()), MaxSteps: 1000 + 20*len(working), Budget: set.MaxSteps,
	}
	if whole {
		settings.Tolerance, settings.Polish = goal/2, set.Tolerance <= exactTolerance
	}
	if whole && set.EveryStep && set.Progress != nil {
		settings.Observe = func(steps int, violation float64) {
			set.Progress(Progress{before.Iterations, before.Steps + steps, violation, s.objective + s.gain(working)})
		}
	}
	result, err := s.dense.Solve(ctx, s.sub, settings)
	if err != nil {
		return result
	}
	s.accept(working)
	switch {
	case result.Status == gp.Unbounded:
		ray := make([]float64, len(s.Beta))
		scatter(ray, result.Ray, working)
		result.Ray = ray
	case whole:
		scatter(s.Gradient, s.sub.Gradient, working)
	default:
		s.updateGradient(ctx)
	}
	return result
}

// poseWorkingSet makes s.sub the problem in the variables of working, which ascend.
func (s *State) poseWorkingSet(ctx context.Context, working []int) {
	n, p := len(working), &s.sub
	p.Q, p.Balanced = memory.Resize(p.Q, n*n), true
	p.Split, _ = slices.BinarySearch(working, s.Split)
	s.kernel.block(ctx, p.Q, working)
	for k, v := range working {
		p.Q[k*n+k] += s.Ridge[v]
	}
	p.X, p.Gradient = gather(p.X, s.Beta, working), gather(p.Gradient, s.Gradient, working)
	p.Lower, p.Upper = gather(p.Lower, s.Lower, working), gather(p.Upper, s.Upper, working)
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
			s.changed, s.changes = append(s.changed, v), append(s.changes, change)
			s.squares -= s.square(v)
			s.Beta[v] = s.sub.X[k]
			s.squares += s.square(v)
		}
	}
}

func (s *State) updateGradient(ctx context.Context) {
	s.kernel.multiply(ctx, s.update, s.active, s.changed, s.changes)
	for k, v := range s.active {
		s.Gradient[v] += s.update[k]
	}
	for k, v := range s.changed {
		s.Gradient[v] += s.Ridge[v] * s.changes[k]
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
