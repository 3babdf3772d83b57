package learn

import (
	"errors"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// NoClass stands in a Machine for all other classes, or for none in a model without classes.
const NoClass = -1

// ErrNoModel is the error for predicting with a model whose classes were not separable.
var ErrNoModel = errors.New("there is no model, as the classes are not separable")

// Model predicts from rows in the data's own units. It is safe for concurrent use.
type Model struct {
	Formulation solver.Formulation
	Kernel      kernel.Kernel
	Inputs      int // the columns of the data
	Preparation

	Classes    []string
	Multiclass Multiclass
	Voting     Voting
	// Order lists the classes that had training rows. Of classes with equal votes, the first in it wins.
	// With two classes it is {1, 0}.
	Order []int

	// Machines is one machine for regression, one class or two classes. For OneVsOne it holds Order[i] (positive)
	// against Order[j] for each i < j, by i and then j. For OneVsRest it holds each of Order against the rest.
	Machines []Machine
	// Vectors holds each prepared support vector once. It is nil if the machines have W, or have no vectors.
	Vectors mat.Matrix

	// Threads limits the cores that predicting uses. 0 is all of them.
	Threads int
}

// Machine is one decision function on prepared rows: g(x) = W·x + B if W is not nil,
// and otherwise Σ Coef[k]·K(row Support[k] of the model's Vectors, x) + B.
type Machine struct {
	Positive, Negative int // the classes for g > 0 and g ≤ 0

	W       []float64
	B       float64
	Support []int
	Coef    []float64

	Sigmoid *Sigmoid // nil without probabilities
	// Absent is set if its classes are not separable, so that there is no function.
	Absent bool
}

// MachinesFor returns the machines that go with an Order, with their classes and nothing else.
func MachinesFor(order []int, way Multiclass) []Machine {
	if order == nil {
		return []Machine{{Positive: NoClass, Negative: NoClass}}
	}
	var machines []Machine
	for i, positive := range order {
		if way == OneVsRest && len(order) > 2 {
			machines = append(machines, Machine{Positive: positive, Negative: NoClass})
			continue
		}
		for _, negative := range order[i+1:] {
			machines = append(machines, Machine{Positive: positive, Negative: negative})
		}
	}
	return machines
}

// Task returns what the model predicts.
func (m *Model) Task() metric.Task { return TaskOf(m.Formulation) }

// Features returns the number of features, with each category counted as one.
func (m *Model) Features() int {
	if m.Encoder != nil {
		return m.Encoder.Features()
	}
	return m.Inputs
}

// Hyperplane returns w and b of machine p in the data's units, with an entry of w for each of Features.
// p is an index into Machines. w is nil unless the kernel is linear. It must not be changed.
func (m *Model) Hyperplane(p int) (w []float64, b float64) {
	machine := m.Machines[p]
	if machine.W == nil {
		return nil, machine.B
	}
	w = machine.W
	if m.Selector != nil {
		w = make([]float64, m.Selector.Of)
		for k, j := range m.Selector.Kept {
			w[j] = machine.W[k]
		}
	}
	return m.EncodedScaler().unscale(w, machine.B)
}
