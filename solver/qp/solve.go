package qp

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// Solve minimises a quadratic program. An infeasible, unbounded or non-convex problem is not an
// error: see Result.ExitFlag. Solve fails only on an argument of the wrong shape or with an entry
// that is NaN or wrongly infinite, on a problem past the size limits, or with ctx.Err().
func Solve(ctx context.Context, problem Problem, settings Settings) (*Result, error) {
	settings, err := settings.withDefaults()
	if err != nil {
		return nil, err
	}
	if err := problem.validate(); err != nil {
		return nil, err
	}
	p, symmetric := newProgram(problem)
	result, err := p.solve(ctx, orConstant(problem.X0, len(p.f), 0), settings)
	if err != nil {
		return nil, err
	}
	if !symmetric {
		result.Warnings = slices.Insert(result.Warnings, 0, "H is not symmetric, so (H + Hᵀ)/2 was used.")
	}
	return result, nil
}

func (p *program) solve(ctx context.Context, x0 []float64, settings Settings) (*Result, error) {
	start := p.startAt(x0)
	if cause := p.contradiction(); cause != "" {
		return p.report(Infeasible, start, "The problem is infeasible: "+cause+"."), nil
	}
	reduced := reduce(p)
	convexity := reduced.classify(ctx)
	if !convexity.convex {
		return p.report(NonConvex, start, nonConvexMessage), ctx.Err()
	}
	s := newSearch(reduced, convexity, settings, x0)
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	result, err := s.conclude(ctx, start)
	if err != nil {
		return nil, err
	}
	result.Iterations, result.Algorithm = s.iterations, s.algorithm
	return result, nil
}

// contradiction names a single bound or row that no point satisfies, if there is one.
func (p *program) contradiction() string {
	for j := range p.f {
		if !p.admitsValue(j) {
			return fmt.Sprintf("no number lies between lb(%d) = %v and ub(%[1]d) = %[3]v", j+1, p.lower[j], p.upper[j])
		}
	}
	if i := slices.Index(p.b, math.Inf(-1)); i >= 0 {
		return fmt.Sprintf("b(%d) is -Inf", i-p.equalities+1)
	}
	return ""
}

// run tries the core alone where the constraints allow, and the general method if that proves nothing.
func (s *search) run(ctx context.Context) error {
	if s.fitsCore() {
		if err := s.direct(ctx); err != nil || s.solved() || !s.goOn() {
			return err
		}
	}
	return s.augmentedLagrangian(ctx)
}

// conclude turns what the search found into a result.
func (s *search) conclude(ctx context.Context, start point) (*Result, error) {
	p, best := s.original, s.restore(s.best)
	optimal := s.solved() || s.stalled() && s.nearlySolved()
	switch {
	case optimal && p.measure(best).violation <= s.settings.ConstraintTolerance:
		return s.optimum(best), nil
	case s.infeasible:
		return p.report(Infeasible, start, infeasibleMessage), nil
	case !optimal && s.ray == nil && !s.stalled():
		return p.report(IterationLimit, best, fmt.Sprintf("Stopped at the limit of %d iterations.", s.settings.MaxIterations)), nil
	}
	// There may be no feasible point: a ray does not say, a stall may be due to it, and a violation
	// that is small beside a huge x may not be small. Without the objective, x stays small.
	feasibility := newSearch(reduce(p.withoutObjective()), convexity{convex: true}, s.settings, start.x)
	feasibility.settings.MaxIterations = max(s.settings.MaxIterations, patience)
	if err := feasibility.run(ctx); err != nil {
		return nil, err
	}
	x := feasibility.restoreX(feasibility.best.x)
	switch {
	case feasibility.infeasible:
		return p.report(Infeasible, start, infeasibleMessage), nil
	case optimal:
		return s.optimum(best), nil
	case s.ray != nil && feasibility.nearlySolved() && p.provesUnbounded(x, s.ray):
		result := p.report(Unbounded, p.startAt(x), unboundedMessage)
		result.Ray = s.ray
		return result, nil
	case s.ray != nil && p.provesNonConvex(s.ray):
		return p.report(NonConvex, start, nonConvexMessage), nil
	}
	return p.report(IterationLimit, best, fmt.Sprintf(stalledMessage, s.conditions.worst())), nil
}

const (
	infeasibleMessage = "The problem is infeasible: a combination of the constraints cannot hold."
	unboundedMessage  = "The problem is unbounded: the objective falls without limit along a feasible ray."
	stalledMessage    = "Stopped because rounding error prevents progress: the conditions hold only to %.1e. Scaling the data may help."
	nonConvexMessage  = "The problem is not convex: H has negative curvature in a direction that the equalities allow."
)

func (s *search) optimum(at point) *Result {
	result := s.original.report(Optimal, at, "Found a minimum: the optimality conditions hold.")
	if s.convexity.nearly {
		result.Warnings = append(result.Warnings, "H has a slightly negative eigenvalue, which was taken for rounding error.")
	}
	if !s.solved() {
		result.Warnings = append(result.Warnings, fmt.Sprintf(
			"Rounding error keeps the tolerance out of reach: the conditions hold to %.1e.", s.conditions.worst()))
	}
	return result
}

// report returns the result at a point of the original program.
func (p *program) report(flag ExitFlag, at point, message string) *Result {
	c := p.measure(at)
	result := &Result{
		ExitFlag: flag, X: at.x, Objective: c.objective, Algorithm: "none", Message: message,
		Lambda:               Multipliers{at.y[p.equalities:], at.y[:p.equalities:p.equalities], c.lower, c.upper},
		FirstOrderOptimality: finite(c.firstOrder), ConstraintViolation: c.violation,
	}
	for j, v := range at.x {
		result.ConstraintViolation = finite(max(result.ConstraintViolation, p.lower[j]-v, v-p.upper[j]))
	}
	if flag < 0 {
		clear(c.lower)
		clear(c.upper)
	}
	return result
}

// finite caps a measure that an infinite limit has made infinite.
func finite(v float64) float64 { return min(v, math.MaxFloat64) }
