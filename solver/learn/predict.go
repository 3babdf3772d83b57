package learn

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/sparse"
)

// Decide returns g(x) for each row of x: the predicted value of a regression, or a number that is positive
// for class 1 of two and inside a one-class region. For more classes, see Classify and DecideAll.
func (m *Model) Decide(ctx context.Context, x mat.Matrix) ([]float64, error) {
	if err := m.accepts(x); err != nil {
		return nil, err
	}
	if len(m.Machines) != 1 {
		return nil, fmt.Errorf("a model of %d classes has no single decision value", len(m.Order))
	}
	only := m.Machines[0]
	function := solver.Model{Kernel: m.Kernel, W: only.W, B: only.B, Coef: only.Coef}
	if len(only.Support) > 0 {
		function.Vectors = m.Vectors
		if rows, _ := m.Vectors.Dims(); rows != len(only.Support) || !slices.IsSorted(only.Support) {
			function.Vectors = matrices.SelectRows(m.Vectors, only.Support)
		}
	}
	return function.DecideWith(ctx, m.Transform(x), solver.Settings{Threads: m.Threads})
}

// DecideAll returns a row for each row of x, with the decision value of each of Machines.
func (m *Model) DecideAll(ctx context.Context, x mat.Matrix) (*mat.Dense, error) {
	if err := m.accepts(x); err != nil {
		return nil, err
	}
	rows, _ := x.Dims()
	if len(m.Machines) == 1 {
		values, err := m.Decide(ctx, x)
		if err != nil {
			return nil, err
		}
		return mat.NewDense(rows, 1, values), nil
	}
	values := mat.NewDense(rows, len(m.Machines), nil)
	err := m.eachRow(ctx, x, func(row int, g func(machine int) float64) {
		for p := range m.Machines {
			values.Set(row, p, g(p))
		}
	})
	return values, err
}

// Classify returns the class of each row of x, as an index into Classes.
// For a one-class model it is 1 inside the region and 0 outside.
func (m *Model) Classify(ctx context.Context, x mat.Matrix) ([]int, error) {
	if err := m.accepts(x); err != nil {
		return nil, err
	}
	if m.Task() == metric.Regression {
		return nil, errors.New("a regression has no classes; Decide gives its values")
	}
	if len(m.Machines) == 1 {
		values, err := m.Decide(ctx, x)
		return m.classesOf(values), err
	}
	rows, _ := x.Dims()
	classes := make([]int, rows)
	err := m.eachRow(ctx, x, func(row int, g func(machine int) float64) { classes[row] = m.Elect(g) })
	return classes, err
}

// classesOf returns the classes that the decision values of a lone machine stand for.
func (m *Model) classesOf(values []float64) []int {
	classes := make([]int, len(values))
	for row, value := range values {
		classes[row] = m.Elect(func(int) float64 { return value })
	}
	return classes
}

// Test returns what the model predicts for the rows of d, beside their truth, for a metric to score.
// A classifier needs d.Classes to be its own Classes, so that an index means the same class to both.
func (m *Model) Test(ctx context.Context, d *Data) (metric.Predictions, error) {
	if m == nil {
		return metric.Predictions{}, ErrNoModel
	}
	if err := d.validate(m.Task()); err != nil {
		return metric.Predictions{}, err
	}
	if m.Task() == metric.Classification && !slices.Equal(d.Classes, m.Classes) {
		return metric.Predictions{}, fieldErrorf("Classes",
			"the rows' Classes are not those of the model, in its order")
	}
	if len(m.Machines) == 1 {
		values, err := m.Decide(ctx, d.X)
		return m.predictions(d, values), err
	}
	classes, err := m.Classify(ctx, d.X)
	return metric.Predictions{Task: m.Task(), Classes: len(m.Classes), Class: d.Class, Predicted: classes}, err
}

// predictions is Test for the decision values of a lone machine.
func (m *Model) predictions(d *Data, values []float64) metric.Predictions {
	p := metric.Predictions{Task: m.Task(), Decision: values}
	switch p.Task {
	case metric.Regression:
		p.Target = d.Target
	case metric.Novelty:
		p.Predicted = m.classesOf(values)
	case metric.Classification:
		p.Classes = len(m.Classes)
		p.Class = d.Class
		p.Predicted = m.classesOf(values)
		if len(m.Classes) > 2 {
			p.Decision = nil // the training rows had only two of the classes
		}
	}
	return p
}

// accepts checks that the model can predict x. Only a *sparse.Matrix may be narrower or wider than the model.
func (m *Model) accepts(x mat.Matrix) error {
	if m == nil || len(m.Machines) == 0 || slices.ContainsFunc(m.Machines, func(p Machine) bool { return p.Absent }) {
		return ErrNoModel
	}
	if matrices.Rows(x) == 0 {
		return fieldErrorf("X", "there are no rows")
	}
	_, cols := x.Dims()
	if _, isSparse := x.(*sparse.Matrix); !isSparse && cols != m.Inputs {
		return fieldErrorf("X", "the rows have %d columns, and the model takes %d", cols, m.Inputs)
	}
	return nil
}
