package random

import (
	"math/bits"

	"github.com/svmlab/svmlab/internal/indices"
)

// R is the default generator of R 3.6 and later.
type R struct{ twister }

// NewR returns the generator after set.seed(seed).
func NewR(seed int32) *R {
	// A congruential generator fills the state. R discards 50 of its values, and the next would be the position.
	const discarded = 51
	r, value := new(R), uint32(seed)
	for i := -discarded; i < len(r.state); i++ {
		value = 69069*value + 1
		if i >= 0 {
			r.state[i] = value
		}
	}
	return r
}

// below returns a number from 0 to n−1, by rejection from the top 16 bits of as many words as R takes.
func (r *R) below(n int) int {
	width := bits.Len(uint(n - 1))
	for {
		value := 0
		for taken := 0; taken <= width; taken += 16 {
			value = value<<16 | int(r.uint32()>>16)
		}
		value &= 1<<width - 1
		if value < n {
			return value
		}
	}
}

// Sample is sample(n, k), counted from 0. Each number drawn is replaced by the last one left.
func (r *R) Sample(n, k int) []int {
	left, drawn := indices.Sequence(n), make([]int, k)
	for i := range drawn {
		at, last := r.below(len(left)), len(left)-1
		drawn[i] = left[at]
		left[at] = left[last]
		left = left[:last]
	}
	return drawn
}
