package learn

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/internal/random"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// calibrate gives each machine its sigmoid, if the spec asks for that. x is the prepared rows of d.
// The folds are those of svm-train -b 1, which draws them for one machine after another.
func (f *Fitted) calibrate(ctx context.Context, x mat.Matrix, d *Data, settings solver.Settings) error {
	if !f.Spec.Probability || !f.Solved() {
		return nil
	}
	glibc := random.NewGlibc(1)
	for p := range f.Machines {
		spec, rows := f.twoClassProblem(p, x, d)
		values, err := heldOutDecisions(ctx, spec, rows, glibc, settings)
		if err != nil {
			return fmt.Errorf("fitting the probabilities: %w", err)
		}
		f.Machines[p].Sigmoid = fitSigmoid(values, rows.Class)
	}
	return nil
}

// twoClassProblem returns machine p as a model of its own, with its rows class by class as LIBSVM has them.
func (f *Fitted) twoClassProblem(p int, x mat.Matrix, d *Data) (Spec, *Data) {
	s, machine := f.Spec, &f.Machines[p]
	spec := Spec{Formulation: s.Formulation, Kernel: f.Kernel, C: s.C, Nu: s.Nu, Loss: s.Loss, Bias: s.Bias}
	if f.Weights != nil {
		spec.ClassWeights = []float64{
			machine.weight(machine.Negative, f.Weights), machine.weight(machine.Positive, f.Weights),
		}
	}
	// Of two classes LIBSVM takes first the one that it reads first, unless they are −1 and +1.
	first := machine.Positive
	if len(d.Classes) == 2 && !slices.Equal(d.Classes, []string{"-1", "1"}) {
		first = d.Class[0]
	}
	isFirst := func(row int) bool { return d.Class[row] == first }
	later := slices.DeleteFunc(slices.Clone(f.Rows[p]), isFirst)
	earlier := slices.DeleteFunc(slices.Clone(f.Rows[p]), func(row int) bool { return !isFirst(row) })
	rows := slices.Concat(earlier, later)
	classes := make([]int, len(rows))
	for i, row := range rows {
		if d.Class[row] == machine.Positive {
			classes[i] = 1
		}
	}
	return spec, &Data{X: matrices.SelectRows(x, rows), Class: classes, Classes: []string{"-1", "1"}}
}

// heldOutDecisions returns each row's decision value from a model that did not train on it.
func heldOutDecisions(
	ctx context.Context, spec Spec, d *Data, glibc *random.Glibc, settings solver.Settings,
) ([]float64, error) {
	const count = 5
	n := d.Len()
	order, values := indices.Sequence(n), make([]float64, n)
	glibc.Shuffle(order)
	var folds []resample.Fold
	for k := range count {
		fold := resample.Fold{Test: order[k*n/count : (k+1)*n/count], Order: order}
		classes := indices.Pick(d.Class, fold.Train())
		if slices.Min(classes) == slices.Max(classes) { // a model of one class says ±1 of every row
			for _, row := range fold.Test {
				values[row] = float64(2*classes[0] - 1)
			}
		} else if len(fold.Test) > 0 {
			folds = append(folds, fold)
		}
	}
	if folds == nil {
		return values, nil
	}
	validation, err := validateEstimator(ctx, spec, d, folds, settings)
	if err != nil {
		return nil, err
	}
	for _, fold := range validation {
		if !fold.Status.Converged() {
			return nil, fieldErrorf("Probability", "a fold for the probabilities ended with the status %s", fold.Status)
		}
		for k, row := range fold.Rows {
			values[row] = fold.Decision[k]
		}
	}
	return values, nil
}
