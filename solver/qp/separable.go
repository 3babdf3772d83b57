package qp

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/simd"
)

// isWide reports whether the objective is separable and there are far fewer rows than variables.
// A step is then best found through its dual, which needs no n×n matrix.
func (s *search) isWide() bool {
	const manyVariables, variablesPerRow = 300, 8
	n := len(s.f)
	return n >= manyVariables && n >= variablesPerRow*len(s.b) && s.convexity.penalty == 0 && s.h.isDiagonal()
}

// dualStep is a step's problem in terms of the new multipliers y′. Given those, each variable's
// change is a Newton step clipped to its bounds, so the dual is piecewise quadratic with gradient
//
//	(y′ − estimate)/penalty − a·change
type dualStep struct {
	*stepper
	y                []float64
	slopes           []float64 // the Lagrangian's gradient at (x, y′)
	inverseCurvature []float64 // 1/(hⱼⱼ + proximal)
	least, most      []float64 // the bounds on the change
}

// stepWide is step for a wide program, by Newton's method on the dual with an exact line search.
func (s *stepper) stepWide(ctx context.Context, from point, w weights) (move, error) {
	s.begin(from, w)
	n := len(s.x)
	d := dualStep{
		stepper: s, y: slices.Clone(from.y), slopes: s.gradient(from), inverseCurvature: make([]float64, n),
		least: floats.SubTo(make([]float64, n), s.lower, s.x), most: floats.SubTo(make([]float64, n), s.upper, s.x),
	}
	for j := range n {
		d.inverseCurvature[j] = 1 / (max(s.h.at(j, j), 0) + w.proximal)
	}
	change, free := d.change()
	for range maxRounds + 2*len(d.y) {
		direction, err := d.newton(ctx, change, free)
		if err != nil {
			return move{}, err
		}
		share := d.advance(direction)
		wasFree := free
		change, free = d.change()
		if share == 0 || share > 0.99 && slices.Equal(free, wasFree) {
			break
		}
	}
	dy := floats.SubTo(make([]float64, len(d.y)), d.y, from.y)
	return move{to: point{s.applyChange(change), s.clipMultipliers(d.y)}, dx: change, dy: dy}, nil
}

func (d *dualStep) changeAt(j int, slope float64) float64 {
	return min(max(-slope*d.inverseCurvature[j], d.least[j]), d.most[j])
}

// change returns the change in x at the current multipliers, and the variables that no bound stops.
func (d *dualStep) change() (change []float64, free []int) {
	change = make([]float64, len(d.x))
	for j, slope := range d.slopes {
		change[j] = d.changeAt(j, slope)
		if d.least[j] < change[j] && change[j] < d.most[j] {
			free = append(free, j)
		}
	}
	return change, free
}

// newton returns the step to the minimum of the dual's current quadratic piece.
func (d *dualStep) newton(ctx context.Context, change []float64, free []int) ([]float64, error) {
	m := len(d.y)
	model := gp.Problem{
		Q: make([]float64, m*m), X: make([]float64, m), Gradient: d.a.times(change),
		Lower: slices.Repeat([]float64{math.Inf(-1)}, m), Upper: slices.Repeat([]float64{math.Inf(1)}, m),
	}
	weighted := make(matrix, len(free))
	for k, j := range free {
		weighted[k] = make([]float64, m)
		for i, row := range d.a {
			weighted[k][i] = row[j] * math.Sqrt(d.inverseCurvature[j])
		}
	}
	weighted.addGram(1, model.Q, m)
	for i, y := range d.y {
		model.Q[i*m+i] += 1 / d.penalty
		model.Gradient[i] = (y-d.estimate[i])/d.penalty - model.Gradient[i]
		if i >= d.equalities {
			model.Lower[i] = min(-y, 0)
		}
	}
	units := normalise(model)
	_, err := d.core.Solve(ctx, model, gp.Settings{Tolerance: exact * largest(model.Gradient), Polish: true})
	return floats.MulTo(units, model.X, units), err
}

// advance moves the multipliers to the dual's minimum along a direction, and returns the share taken.
func (d *dualStep) advance(direction []float64) float64 {
	slopeChange := make([]float64, len(d.x))
	d.a.addCombination(direction, slopeChange)
	share := bisect(func(t float64) (slope float64) {
		for i, v := range direction {
			slope += v * (d.y[i] - d.estimate[i] + t*v) / d.penalty
		}
		for j, v := range slopeChange {
			slope -= v * d.changeAt(j, d.slopes[j]+t*v)
		}
		return slope
	})
	simd.Axpy(share, direction, d.y)
	simd.Axpy(share, slopeChange, d.slopes)
	return share
}
