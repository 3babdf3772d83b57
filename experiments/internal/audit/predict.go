package audit

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Differences compares the predictions of a solution with the optimum's.
type Differences struct {
	// Train and Test are the rows, from 1, that get another class, or a value that is off by more than the tolerance.
	Train, Test []int
	// Largest is that between two decision values of a row.
	Largest float64
}

// modelOf returns the fit's model with the functions of the findings in place of its own.
func (s Subject) modelOf(k kernel.Kernel, findings []*finding) *learn.Model {
	model, unit := *s.Fit.Model, s.Fit.TargetUnit
	model.Kernel = k
	model.Selector = nil
	model.Machines = nil
	model.Vectors = nil
	var support []int
	places := map[int]int{}
	for p, f := range findings {
		ours := s.Fit.Machines[p]
		machine := learn.Machine{Positive: ours.Positive, Negative: ours.Negative, B: s.Fit.TargetShift + unit*f.b}
		switch {
		case k.IsLinear() && f.w != nil:
			machine.W = floats.ScaleTo(make([]float64, len(f.w)), unit, f.w)
		case k.IsLinear():
			machine.W = combine(&f.on, f.given.times(unit, 1, 1).coef)
		default:
			for i, row := range f.on.Rows {
				if f.coef[i] == 0 {
					continue
				}
				if _, known := places[row]; !known {
					places[row] = len(support)
					support = append(support, row)
				}
				machine.Support = append(machine.Support, places[row])
				machine.Coef = append(machine.Coef, unit*f.coef[i])
			}
		}
		model.Machines = append(model.Machines, machine)
	}
	if support != nil {
		model.Vectors = model.Transform(matrices.SelectRows(s.Train.X, support))
	}
	return &model
}

// compare passes over rows whose decision values all agree within goal: they differ only if they lie on the boundary.
func (s Subject) compare(ctx context.Context, theirs *learn.Model, goal float64) (d Differences, err error) {
	if !s.Fit.Solved() {
		return d, nil
	}
	for _, part := range []struct {
		data *learn.Data
		rows *[]int
	}{{s.Train, &d.Train}, {s.Test, &d.Test}} {
		if part.data == nil {
			continue
		}
		ourValues, err := s.Fit.DecideAll(ctx, part.data.X)
		if err != nil {
			return d, err
		}
		theirValues, err := theirs.DecideAll(ctx, part.data.X)
		if err != nil {
			return d, err
		}
		class := func(g []float64) int { return theirs.Elect(func(p int) float64 { return g[p] }) }
		for row := range part.data.Len() {
			a, b := ourValues.RawRowView(row), theirValues.RawRowView(row)
			apart := floats.Distance(a, b, math.Inf(1))
			d.Largest = max(d.Largest, apart)
			if apart > goal*s.Fit.TargetUnit && (theirs.Task() == metric.Regression || class(a) != class(b)) {
				*part.rows = append(*part.rows, row+1)
			}
		}
	}
	return d, nil
}
