// Package primal brings a large linear SVM close to its optimum by keeping w = Σβx, in time
// linear in the data and without any kernel value. Package dual then finishes and proves the answer.
package primal

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/table"
)

const (
	// Up to this many features, factoring a matrix of features by features is cheap.
	maxFactored = 400
	// Working sets are quick on a face of fewer rows than this.
	fewFree = 2000
)

// Problem is a linear SVM dual in the signed variables β = α∘y, with finite bounds.
type Problem struct {
	X               *table.Table
	Y, Lower, Upper []float64
	Threads         int
	Tolerance       float64
	Progress        func(violation float64)
}

// Approach improves the feasible point beta in place. It stops early if ctx ends.
func Approach(ctx context.Context, p Problem, beta []float64) {
	norms := p.X.SquaredNorms()
	if floats.Sum(norms) == 0 {
		return
	}
	if p.X.Cols <= maxFactored {
		implicitSteps(ctx, p, beta, norms)
	} else {
		coordinateSteps(ctx, p, beta, norms)
	}
	p.balance(beta)
}

// add adds a·(xᵢ, 1) to v.
func (p *Problem) add(v []float64, a float64, i int) {
	p.X.AddRow(v, a, i)
	v[p.X.Cols] += a
}

// sums returns (Σβx, Σβ).
func (p *Problem) sums(beta []float64) []float64 {
	v := make([]float64, p.X.Cols+1)
	for i, b := range beta {
		if b != 0 {
			p.add(v, b, i)
		}
	}
	return v
}

// balance makes Σβ = 0 exact by projection, of the free rows alone if they have room.
func (p *Problem) balance(beta []float64) {
	var free []int
	var x, lower, upper []float64
	for i, b := range beta {
		if p.Lower[i] < b && b < p.Upper[i] {
			free, x, lower, upper = append(free, i), append(x, b), append(lower, p.Lower[i]), append(upper, p.Upper[i])
		}
	}
	if !gp.Project(x, lower, upper, floats.Sum(x)-floats.SumCompensated(beta)) {
		gp.Project(beta, p.Lower, p.Upper, 0)
		return
	}
	for k, i := range free {
		beta[i] = x[k]
	}
}
