package qp

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/gp"
)

// directPasses limits the passes of the core. One solves; the others start from a fresh gradient,
// which removes the rounding error that the first gathered.
const directPasses = 3

// fitsCore reports whether the only constraints are bounds and at most one equality on every variable.
func (p *program) fitsCore() bool {
	return len(p.a) == 0 || len(p.a) == 1 && p.equalities == 1 && !slices.Contains(p.a[0], 0)
}

// direct solves a program that fits the core. In z = a∘x the equality says that Σz is fixed.
func (s *search) direct(ctx context.Context) error {
	s.algorithm = "projected-gradient"
	model, a := s.coreProblem(s.best.x)
	if model.Balanced {
		feasible := gp.Project(model.X, model.Lower, model.Upper, s.b[0])
		if !feasible {
			s.offerCombination([]float64{math.Copysign(1, floats.Sum(model.X)-s.b[0])})
			return nil
		}
	}
	var core gp.Solver
	at := s.fromCore(model, a)
	first := at.x
	for pass := 0; pass < directPasses && s.shouldContinue(); pass++ {
		s.iterations++
		model.Gradient = s.gradient(point{at.x, make([]float64, len(s.b))})
		floats.Div(model.Gradient, a)
		result, err := core.Solve(ctx, model, gp.Settings{Tolerance: exact * largest(s.f), Polish: true})
		if err != nil {
			return err
		}
		if model.Balanced {
			gp.Rebalance(model.X, model.Lower, model.Upper, s.b[0])
		}
		at = s.fromCore(model, a)
		s.offer(at)
		if result.Status == gp.Unbounded {
			floats.Div(result.Ray, a)
			s.offerRay(first, result.Ray)
		}
		if !s.solved() {
			// The core may have gone so far, on curvature that is only rounding error, that its path is a ray.
			s.offerRay(first, floats.SubTo(make([]float64, len(a)), at.x, first))
		}
	}
	return nil
}

// coreProblem returns the program in z = a∘x, and a, which is all ones if there is no equality.
func (p *program) coreProblem(x []float64) (model gp.Problem, a []float64) {
	n := len(x)
	model = gp.Problem{Q: make([]float64, n*n), Gradient: make([]float64, n), Balanced: len(p.a) == 1}
	a = slices.Repeat([]float64{1}, n)
	if model.Balanced {
		a = p.a[0]
	}
	for j, row := range p.h.rows {
		for i, v := range row {
			k := p.h.first[j] + i
			model.Q[j*n+k] = v / (a[j] * a[k])
		}
		model.X = append(model.X, a[j]*x[j])
		model.Lower = append(model.Lower, min(a[j]*p.lower[j], a[j]*p.upper[j]))
		model.Upper = append(model.Upper, max(a[j]*p.lower[j], a[j]*p.upper[j]))
	}
	return model, a
}

// fromCore returns the program's point, exactly on the bounds that z is on.
func (p *program) fromCore(model gp.Problem, a []float64) point {
	at := point{x: make([]float64, len(a))}
	for j, z := range model.X {
		switch z {
		case a[j] * p.lower[j]:
			at.x[j] = p.lower[j]
		case a[j] * p.upper[j]:
			at.x[j] = p.upper[j]
		default:
			at.x[j] = min(max(z/a[j], p.lower[j]), p.upper[j])
		}
	}
	if model.Balanced {
		at.y = []float64{-level(model)}
	}
	return at
}

// level returns the gradient that the free variables share. With none, it is the middle of the
// interval that the conditions allow, or the interval's one end.
func level(model gp.Problem) float64 {
	least, most := model.Extremes(gp.Group{To: len(model.X)})
	switch canRise, canFall := !math.IsInf(least, 0), !math.IsInf(most, 0); {
	case canRise && canFall:
		return (least + most) / 2
	case canRise:
		return least
	case canFall:
		return most
	}
	return 0
}
