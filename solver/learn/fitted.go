package learn

import (
	"context"

	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Fitted is a model with the proof of each of its machines.
type Fitted struct {
	*Model
	// Spec is what was fitted, with its defaults, γ and all else that came from the data filled in.
	Spec Spec
	// Solutions has the solver's answer for each of Machines, on prepared rows.
	// Where there are several, their support vectors are only in Model.Vectors.
	Solutions []*solver.Result
	Rows      [][]int   // the training rows of each machine, ascending
	Weights   []float64 // the factor on C of each class; nil when all are 1
	// The solver saw (target − TargetShift) / TargetUnit. They are 0 and 1 unless the target is scaled.
	// Machines are in the target's own units.
	TargetShift, TargetUnit float64
}

// Status returns the worst status of the machines.
func (f *Fitted) Status() solver.Status {
	status := solver.Optimal
	for _, solution := range f.Solutions {
		status = solver.Worse(status, solution.Status)
	}
	return status
}

// Solved reports whether there is a model, as there is unless the classes are not separable.
func (f *Fitted) Solved() bool { return f.Status() != solver.NotSeparable }

// Training is Test for the data that was fitted. It is much faster, as the solver has most of the answers.
// A row on the edge of a one-class region counts as inside it.
func (f *Fitted) Training(ctx context.Context, d *Data) (metric.Predictions, error) {
	if !f.Solved() {
		return metric.Predictions{}, ErrNoModel
	}
	if err := d.validate(f.Task()); err != nil {
		return metric.Predictions{}, err
	}
	if d.Len() != f.trainingRows() {
		return metric.Predictions{}, fieldErrorf("X", "these are not the training rows; Test takes any others")
	}
	if len(f.Machines) > 1 {
		classes, err := f.trainingClasses(ctx, d)
		return metric.Predictions{Task: f.Task(), Classes: len(f.Classes), Class: d.Class, Predicted: classes}, err
	}
	solution := f.Solutions[0]
	values := make([]float64, len(solution.Decision))
	for row, g := range solution.Decision {
		values[row] = f.TargetShift + f.TargetUnit*g
	}
	p := f.predictions(d, values)
	if p.Task == metric.Novelty {
		for row, slack := range solution.Slack {
			if slack == 0 {
				p.Predicted[row] = 1
			}
		}
	}
	return p, nil
}

// trainingRows returns the number of rows that were fitted. Each is in some machine.
func (f *Fitted) trainingRows() (count int) {
	for _, rows := range f.Rows {
		count = max(count, rows[len(rows)-1]+1)
	}
	return count
}

// trainingClasses holds a vote only on the rows that one of their own machines is not sure of.
// A row whose class wins against every rival has that class, whatever the other machines say.
func (f *Fitted) trainingClasses(ctx context.Context, d *Data) ([]int, error) {
	margin := 0.0 // beyond which a machine is sure of a row
	if f.Voting == LeastLoss {
		margin = 1 // within the margin even the winner has a loss
	}
	inDoubt := make([]bool, d.Len())
	for p, solution := range f.Solutions {
		for i, row := range f.Rows[p] {
			if f.Machines[p].Sign(d.Class[row])*solution.Decision[i] <= margin {
				inDoubt[row] = true
			}
		}
	}
	classes := make([]int, d.Len())
	var doubtful []int
	for row, class := range d.Class {
		classes[row] = class
		if inDoubt[row] {
			doubtful = append(doubtful, row)
		}
	}
	if doubtful == nil {
		return classes, nil
	}
	voted, err := f.Classify(ctx, matrices.SelectRows(d.X, doubtful))
	for k, class := range voted {
		classes[doubtful[k]] = class
	}
	return classes, err
}
