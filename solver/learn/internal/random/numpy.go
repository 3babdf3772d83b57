package random

import (
	"math/bits"

	"github.com/svmlab/svmlab/internal/indices"
)

// NumPy is numpy.random.RandomState, which scikit-learn's random_state seeds. The nil *NumPy shuffles nothing.
type NumPy struct{ twister }

// NewNumPy returns RandomState(seed).
func NewNumPy(seed uint32) *NumPy {
	r := new(NumPy)
	for i := range r.state {
		r.state[i] = seed
		seed = 1812433253*(seed^seed>>30) + uint32(i+1)
	}
	return r
}

// Shuffle is Fisher and Yates' shuffle from the back. An index is drawn by masking, again until it is in range.
func (r *NumPy) Shuffle(items []int) {
	if r == nil {
		return
	}
	for i := len(items) - 1; i > 0; i-- {
		mask := uint32(1)<<bits.Len(uint(i)) - 1
		j := int(r.uint32() & mask)
		for j > i {
			j = int(r.uint32() & mask)
		}
		items[i], items[j] = items[j], items[i]
	}
}

// Permutation returns 0, 1, …, n−1, shuffled.
func (r *NumPy) Permutation(n int) []int {
	items := indices.Sequence(n)
	r.Shuffle(items)
	return items
}
