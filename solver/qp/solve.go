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
	s := newSearch(reduced, reduced.classify(ctx), settings, x0)
	switch {
	case s.convexity.convex:
		if err := s.run(ctx); err != nil {
			return nil, err
		}
	case s.equalities > 0 && s.newActiveSet(ctx, s.best).isConvexOnEqualities(ctx):
		// The equalities are so nearly dependent that no penalty in float64 makes the objective convex.
		s.algorithm = "active-set"
	default:
		return p.report(NonConvex, start, nonConvexMessage), ctx.Err()
	}
	result := s.conclude(ctx, start)
	if err := ctx.Err(); err != nil {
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
	if s.fitsCore() && !s.isWide() {
		err := s.direct(ctx)
		if err != nil || s.solved() || !s.shouldContinue() {
			return err
		}
	}
	return s.augmentedLagrangian(ctx)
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
