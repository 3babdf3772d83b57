package qp

import (
	"context"
	"fmt"
	"math"
	"slices"
)

const (
	// attempts limits the runs of the active-set method. Each after the first starts a fresh
	// tableau where the last ended, which sheds the error that it gathered.
	attempts = 3
	// meaningless is the share of the gradient that, if rounding the rows could move it so far,
	// leaves no telling whether they were meant to be dependent.
	meaningless = 0.1
)

const (
	optimalMessage    = "Found a minimum: the optimality conditions hold."
	infeasibleMessage = "The problem is infeasible: a combination of the constraints cannot hold."
	unboundedMessage  = "The problem is unbounded: the objective falls without limit along a feasible ray."
	nonConvexMessage  = "The problem is not convex: H has negative curvature in a direction that the equalities allow."
	digitsMessage     = "Stopped because rounding error prevents a proof. Scaling the data may help."
	curvatureMessage  = "Stopped because H has negative curvature that is tiny beside its largest entries, " +
		"but not beside the objective. Scaling the variables may help."
	dependentMessage = "Stopped because some constraints are so nearly dependent that their last digits " +
		"decide the answer. Remove any that are meant to be redundant."
)

// conclude hands what the search found to the active-set method, and returns its verdict.
func (s *search) conclude(ctx context.Context, start point) *Result {
	from := s.best
	switch {
	case s.ray != nil:
		from = s.start(start.x) // the search may have gone far along the ray
	case s.iterations >= s.settings.MaxIterations && !s.seemsInfeasible && !s.solved():
		return s.giveUp(fmt.Sprintf("Stopped at the limit of %d iterations.", s.settings.MaxIterations))
	}
	for range attempts {
		m, result := s.finish(ctx, from, start)
		if result != nil {
			return result
		}
		if m.dependence > meaningless {
			return s.reportAgreement(m)
		}
		if result := s.reportMinimum(m); result != nil {
			return result
		}
		from = m.point
	}
	return s.giveUp(digitsMessage)
}

// finish runs the active-set method once. It returns a minimum, or else the result.
func (s *search) finish(ctx context.Context, from, start point) (minimum, *Result) {
	a := s.newActiveSet(ctx, from)
	end := a.findFeasible(ctx)
	switch {
	case end == refuted, end == unreachable && s.seemsInfeasible:
		return minimum{}, s.original.report(Infeasible, start, infeasibleMessage)
	case end == unreachable:
		return minimum{}, s.giveUp(dependentMessage)
	case end == undecided:
		return minimum{}, s.giveUp(digitsMessage)
	}
	feasible := s.original.startAt(s.restoreX(a.roundedX()))
	// One row cannot be nearly dependent, so there the search's ray is as good as the rounded Hessian.
	if s.ray != nil && len(s.a) <= 1 && s.original.hPrecision >= epsilon && s.original.allows(s.ray, cancelled) {
		return minimum{}, s.reportRay(s.ray, feasible, start)
	}
	end = a.minimise(ctx)
	if end == unbounded {
		return minimum{}, s.reportRay(a.ray, feasible, start)
	}
	if end != reached {
		return minimum{}, s.giveUp(digitsMessage)
	}
	return a.checkMinimum(), nil
}

func (s *search) giveUp(message string) *Result {
	return s.original.report(IterationLimit, s.restore(s.best), message)
}

func (s *search) isFeasible(at point) bool {
	return s.original.measure(at).primal <= max(s.settings.ConstraintTolerance, negligible)
}

func (s *search) reportRay(ray []float64, feasible, start point) *Result {
	switch p := s.original; {
	case s.isFeasible(feasible) && p.provesUnbounded(feasible.x, ray, negligible):
		result := p.report(Unbounded, feasible, unboundedMessage)
		result.Ray = ray
		return result
	case p.provesNonConvex(ray, negligible):
		return p.report(NonConvex, start, nonConvexMessage)
	}
	return s.giveUp(digitsMessage)
}

// reportAgreement concludes when the last digits of the rows decide the multipliers. The search,
// which is blind to those digits, is right if heeding them gave the same objective.
func (s *search) reportAgreement(m minimum) *Result {
	difference := math.Abs(s.measure(s.best).objective - m.objective)
	if !(s.conditions.worst() <= 100*exact && difference <= negligible*m.size) {
		return s.giveUp(dependentMessage)
	}
	return s.optimum(s.restore(s.best))
}

func (s *search) optimum(at point) *Result {
	result := s.original.report(Optimal, at, optimalMessage)
	if s.original.hiddenGain(s.convexity.hidden, at.x) > acceptable*max(1, math.Abs(result.Objective)) {
		return s.giveUp(curvatureMessage)
	}
	if s.convexity.nearly {
		result.Warnings = append(result.Warnings,
			"H has a slightly negative eigenvalue, which was taken for rounding error.")
	}
	return result
}

// reportMinimum returns nil unless m stands up, both before it is rounded to float64 and after.
func (s *search) reportMinimum(m minimum) *Result {
	p, at := s.original, s.restore(m.point)
	// Where the multipliers are not unique, the search's are central and the tableau's extreme.
	if central := (point{m.x, s.best.y}); s.judge(central).worst() <= 100*exact {
		at = s.restore(central)
	}
	c := p.measure(at)
	allowed := max(s.settings.OptimalityTolerance, acceptable)
	// Nearly dependent rows have huge multipliers, and rounding those leaves a residual.
	rounding := 4 * epsilon * largest(p.rowTerms(at.y)) / max(1, largest(p.f, p.h.times(at.x)))
	holds := m.residual <= max(s.settings.OptimalityTolerance, negligible) && c.dual <= allowed+rounding
	if !holds || !s.isFeasible(at) || !(largest(slices.Concat(at.x, at.y)) <= maxMagnitude) {
		return nil
	}
	result := s.optimum(at)
	if result.ExitFlag != Optimal {
		return result
	}
	if objective := m.objective/s.cost + 0; !math.IsInf(objective, 0) { // adding 0 turns −0 into 0
		result.Objective = objective
	}
	switch {
	case m.sensitivity > allowed:
		result.Warnings = append(result.Warnings, fmt.Sprintf("Some constraints are nearly dependent: "+
			"a change in their last digits could move the objective by %.0e of its size.", m.sensitivity))
	case c.shortfall(s.settings) > 1:
		result.Warnings = append(result.Warnings, fmt.Sprintf("Rounding the answer keeps the tolerance "+
			"out of reach: the conditions hold to %.1e.", c.worst()))
	}
	return result
}
