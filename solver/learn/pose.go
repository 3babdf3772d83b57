package learn

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// pose does all of a fit but the solving, and returns the prepared rows too.
func (s Spec) pose(d *Data) (*Fitted, mat.Matrix, error) {
	s = s.withDefaults()
	task := TaskOf(s.Formulation)
	if err := cmp.Or(s.validate(), d.validate(task)); err != nil {
		return nil, nil, err
	}
	preparation, x, err := s.prepare(d)
	if err != nil {
		return nil, nil, err
	}
	s = s.resolve(x, d)
	_, inputs := d.X.Dims()
	f := &Fitted{Spec: s, TargetUnit: 1, Model: &Model{
		Formulation: s.Formulation, Kernel: s.Kernel, Inputs: inputs, Preparation: preparation,
		Multiclass: s.Multiclass, Voting: s.Voting,
	}}
	if task == metric.Classification {
		f.Classes = d.Classes
		f.Order = s.order(d)
		if len(f.Order) < 2 {
			return nil, nil, fieldErrorf("Class",
				"all training rows are in the one class %.60q, and an SVM needs two", d.Classes[f.Order[0]])
		}
		f.Weights, err = s.weights(d)
		if err != nil {
			return nil, nil, err
		}
	}
	if task == metric.Regression && s.Scale.Target && preparation.Scaler != nil {
		f.TargetShift, f.TargetUnit = targetScale(d.Target, s.Scale.Sample)
	}
	f.Machines = MachinesFor(f.Order, s.Multiclass)
	f.Rows = rowsOfMachines(f.Machines, d)
	return f, x, nil
}

// targetScale returns the mean and the deviation of the targets, or leaves equal targets as they are.
func targetScale(targets []float64, sample bool) (shift, unit float64) {
	shift, unit = stat.PopMeanStdDev(targets, nil)
	if sample {
		unit = stat.StdDev(targets, nil)
	}
	if !(unit > 0) {
		return 0, 1
	}
	return shift, unit
}

// order returns Model.Order.
func (s Spec) order(d *Data) []int {
	order := firstSeen(d)
	switch {
	case len(d.Classes) == 2 && len(order) == 2:
		return []int{1, 0}
	case s.Voting != FirstSeen || s.Multiclass == OneVsRest:
		slices.Sort(order)
	}
	return order
}

// firstSeen returns the classes that have rows, as they first appear.
func firstSeen(d *Data) []int {
	var order []int
	seen := make([]bool, len(d.Classes))
	for _, class := range d.Class {
		if !seen[class] {
			seen[class] = true
			order = append(order, class)
		}
	}
	return order
}

// weights returns the factor on C of each class, or nil if all are 1.
func (s Spec) weights(d *Data) ([]float64, error) {
	if !s.Balanced {
		if s.ClassWeights != nil && len(s.ClassWeights) != len(d.Classes) {
			return nil, fieldErrorf("ClassWeights", "there are %d weights for %d classes",
				len(s.ClassWeights), len(d.Classes))
		}
		return s.ClassWeights, nil
	}
	weights, present := make([]float64, len(d.Classes)), len(firstSeen(d))
	for class, count := range d.Counts() {
		weights[class] = float64(len(d.Class)) / float64(present*max(count, 1))
	}
	return weights, nil
}

// rowsOfMachines returns the training rows of each machine, ascending.
func rowsOfMachines(machines []Machine, d *Data) [][]int {
	if len(machines) == 1 || machines[0].Negative == NoClass {
		return slices.Repeat([][]int{indices.Sequence(d.Len())}, len(machines))
	}
	byClass := make([][]int, len(d.Classes))
	for row, class := range d.Class {
		byClass[class] = append(byClass[class], row)
	}
	rows := make([][]int, len(machines))
	for p, machine := range machines {
		rows[p] = slices.Concat(byClass[machine.Positive], byClass[machine.Negative])
		slices.Sort(rows[p])
	}
	return rows
}

// Problem returns what the solver was given for machine p. d must be the data that was fitted.
func (f *Fitted) Problem(p int, d *Data) solver.Problem { return f.problem(p, f.Transform(d.X), d) }

// problem takes all prepared rows, and copies them only if the machine has fewer.
func (f *Fitted) problem(p int, x mat.Matrix, d *Data) solver.Problem {
	s, rows, machine := f.Spec, f.Rows[p], f.Machines[p]
	problem := solver.Problem{
		X: x, Kernel: f.Kernel, Formulation: s.Formulation, Loss: s.Loss, Bias: s.Bias,
		C: s.C.Value, Rule: s.C.Rule, Nu: s.Nu, Epsilon: s.Epsilon,
	}
	if len(rows) < d.Len() {
		problem.X = matrices.SelectRows(x, rows)
	}
	switch f.Task() {
	case metric.Regression:
		problem.Y = make([]float64, len(rows))
		for i, target := range d.Target {
			problem.Y[i] = (target - f.TargetShift) / f.TargetUnit
		}
	case metric.Classification:
		problem.Y = make([]float64, len(rows))
		for i, row := range rows {
			problem.Y[i] = machine.Sign(d.Class[row])
			if f.Weights != nil {
				problem.Weights = append(problem.Weights, machine.weight(d.Class[row], f.Weights))
			}
		}
	case metric.Novelty: // it has no labels
	}
	return problem
}

// Sign returns the label, +1 or −1, that the machine gives a class.
func (p *Machine) Sign(class int) float64 {
	if class == p.Positive {
		return 1
	}
	return -1
}

// weight returns the factor on C for a class. The rest of the classes are not weighed, as in LIBLINEAR.
func (p *Machine) weight(class int, weights []float64) float64 {
	if class != p.Positive && p.Negative == NoClass {
		return 1
	}
	return weights[class]
}
