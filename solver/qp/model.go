package qp

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/gp"
)

// minimiseModel hands a step's quadratic model to the projected-gradient core. It starts from
// change and leaves the minimiser there, or returns a ray if there is none.
func (s *stepper) minimiseModel(ctx context.Context, rows rowSides, change []float64) (ray []float64, err error) {
	model := s.model(rows, change)
	units := normalise(model)
	result, err := s.core.Solve(ctx, model, gp.Settings{
		Tolerance: s.tolerance * slices.Min(units),
		MaxSteps:  200 + 10*len(units),
		Polish:    true,
	})
	n := len(change)
	if result.Status == gp.Unbounded {
		return floats.MulTo(make([]float64, n), result.Ray[:n], units[:n]), nil
	}
	floats.MulTo(change, model.X[:n], units[:n])
	return nil, err
}

// model returns the problem whose variables are the change in x, then a slack for each near row.
func (s *stepper) model(rows rowSides, change []float64) gp.Problem {
	n, estimate := len(change), s.estimateAfter(change)
	model := gp.Problem{
		Q: s.modelHessian(rows), X: slices.Clone(change),
		Lower: floats.SubTo(make([]float64, n), s.lower, s.x),
		Upper: floats.SubTo(make([]float64, n), s.upper, s.x),
	}
	y := make([]float64, len(estimate))
	for _, i := range rows.active {
		y[i] = estimate[i]
	}
	var slackGradient []float64
	for _, i := range rows.near {
		// The slack starts at its best value, and is measured from there.
		y[i] = max(estimate[i], 0)
		model.X = append(model.X, 0)
		slackGradient = append(slackGradient, y[i])
		model.Lower = append(model.Lower, min(estimate[i], 0)/s.penalty)
		model.Upper = append(model.Upper, math.Inf(1))
	}
	model.Gradient = append(s.modelGradient(change, y), slackGradient...)
	return model
}

// modelGradient returns the gradient in x after a change, where the rows have the multipliers y.
func (s *stepper) modelGradient(change, y []float64) []float64 {
	gradient := s.gradient(point{s.x, y})
	for j, product := range s.h.times(change) {
		gradient[j] += product + s.proximal*change[j]
	}
	return gradient
}

func (s *stepper) modelHessian(rows rowSides) []float64 {
	n := len(s.x)
	size := n + len(rows.near)
	s.square = slices.Grow(s.square[:0], size*size)[:size*size]
	q := s.square
	clear(q)
	s.h.copyInto(q, size)
	for j := range n {
		q[j*size+j] += s.proximal
	}
	var penalised matrix
	for _, i := range slices.Concat(rows.active, rows.near) {
		penalised = append(penalised, s.a[i])
	}
	penalised.addGram(s.penalty, q, size)
	for k, i := range rows.near {
		slack := n + k
		for j, v := range s.a[i] {
			q[slack*size+j], q[j*size+slack] = s.penalty*v, s.penalty*v
		}
		q[slack*size+slack] = s.penalty
	}
	return q
}

// normalise changes the units of p so that its Hessian has a diagonal near 1, which suits
// gradient projection. It returns each variable's new unit, a power of two.
func normalise(p gp.Problem) (units []float64) {
	n := len(p.X)
	units = make([]float64, n)
	for j := range units {
		units[j] = powerOfTwo(1 / math.Sqrt(math.Abs(p.Q[j*n+j])))
	}
	for j, unit := range units {
		row := p.Q[j*n:][:n]
		for k, other := range units {
			row[k] *= unit * other
		}
		p.X[j] /= unit
		p.Lower[j] /= unit
		p.Upper[j] /= unit
		p.Gradient[j] *= unit
	}
	return units
}
