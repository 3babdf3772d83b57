// Package model fits, applies and stores whole classifiers: scaling, class names and one
// two-class machine for each pair of classes.
package model

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

// Model classifies rows given in the units of the user's file.
type Model struct {
	Classes     []string
	Features    int
	Layout      dataset.Layout // where a file like the training file has the features
	DropMissing bool           // rows with missing values were left out of training
	Kernel      kernel.Kernel
	// Order ranks the classes for tied votes. With two classes it is {1, 0}; with more it is
	// their order of first appearance in the training rows, as in LIBSVM.
	Order []int
	// Pairs holds Order[i] (positive) against Order[j] for each i < j, by i and then j.
	// With two classes there is one pair, and its positive class is 1.
	Pairs  []Pair
	Scaler *dataset.Scaler // nil when the data is not scaled
}

// Pair decides between two classes. Its solver.Model acts on scaled rows.
type Pair struct {
	Positive, Negative int
	*solver.Model

	vectorIDs []int // one for each of Vectors; pairs that share a vector give it the same ID
}

// Decide returns the decision values of the rows of x, as values[pair][row].
func (m *Model) Decide(ctx context.Context, x mat.Matrix) ([][]float64, error) {
	x = m.Scaler.Apply(x)
	values := make([][]float64, len(m.Pairs))
	for p, pair := range m.Pairs {
		var err error
		if values[p], err = pair.Decide(ctx, x); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Vote turns the values of Decide into the class of each row.
func (m *Model) Vote(values [][]float64) []int {
	classes := make([]int, len(values[0]))
	votes := make([]int, len(m.Classes))
	for row := range classes {
		clear(votes)
		for p, pair := range m.Pairs {
			if values[p][row] > 0 {
				votes[pair.Positive]++
			} else {
				votes[pair.Negative]++
			}
		}
		// MaxFunc returns the first of equals.
		classes[row] = slices.MaxFunc(m.Order, func(a, b int) int { return votes[a] - votes[b] })
	}
	return classes
}

// Predict returns the class of each row of x.
func (m *Model) Predict(ctx context.Context, x mat.Matrix) ([]int, error) {
	values, err := m.Decide(ctx, x)
	if err != nil {
		return nil, err
	}
	return m.Vote(values), nil
}

// Hyperplane returns w and b of pair p in the file's units. w is nil unless the kernel is linear.
func (m *Model) Hyperplane(p int) (w []float64, b float64) {
	pair := m.Pairs[p]
	if pair.W == nil {
		return nil, pair.B
	}
	return m.Scaler.Unscale(pair.W, pair.B)
}

// pairsOf returns the pairs that go with an Order, without their machines.
func pairsOf(order []int) []Pair {
	var pairs []Pair
	for i, positive := range order {
		for _, negative := range order[i+1:] {
			pairs = append(pairs, Pair{Positive: positive, Negative: negative})
		}
	}
	return pairs
}
