package gp

import (
	"context"
	"math"
)

// Gradients are taken from the middle of their range, and must then lie within these sizes to suit float32.
const roughSmallest, roughLargest = 1e-13, 1e9

// RoughSolver takes pair steps alone, on a matrix in float32. That is several times as fast as Solver
// on a well-conditioned problem, and gains about four digits. The zero value is ready.
type RoughSolver struct {
	problem  Problem
	pairs    pairs[float32]
	gradient []float32
	start    []float32
}

// Solve lowers the violation of the balanced problem p to set.Tolerance, with q, whose rows are stride apart,
// in place of p.Q. The status is StepLimit if the problem needs a Solver: p then holds the progress so far.
func (s *RoughSolver) Solve(ctx context.Context, p Problem, q []float32, stride int, set Settings) Result {
	result := Result{Status: StepLimit}
	s.problem = p
	s.gradient = resize(s.gradient, len(p.X))
	for _, group := range Groups(len(p.X), p.Split) {
		level := p.middle(group)
		if math.IsInf(level, 0) || math.IsNaN(level) { // nothing in the group can move
			level = p.Gradient[group.From]
		}
		for i := group.From; i < group.To; i++ {
			if !(math.Abs(p.Gradient[i]-level) < roughLargest && set.Tolerance > roughSmallest) {
				return result
			}
			s.gradient[i] = float32(p.Gradient[i] - level)
		}
	}
	s.start = append(s.start[:0], s.gradient...)
	pairs := &s.pairs
	pairs.start(&s.problem, q, stride, s.gradient)
	for pairs.violation > set.Tolerance && result.PairSteps < pairs.budget() {
		if result.PairSteps%checkEvery == 0 && ctx.Err() != nil || set.pairsSpent(result.PairSteps) {
			break
		}
		moved := pairs.step()
		if !moved {
			break
		}
		result.PairSteps++
	}
	for i, g := range s.gradient {
		p.Gradient[i] += float64(g) - float64(s.start[i])
	}
	result.Violation = pairs.violation
	if result.Violation <= set.Tolerance {
		result.Status = Converged
	}
	return result
}
