package random

import (
	"slices"
	"testing"
)

// The expected values are what NumPy, R and a C program print.
func TestKnownSequences(t *testing.T) {
	if got, want := NewNumPy(42).Permutation(10), []int{8, 1, 5, 0, 7, 2, 9, 4, 3, 6}; !slices.Equal(got, want) {
		t.Errorf("RandomState(42).permutation(10) = %v, want %v", got, want)
	}
	if got, want := NewR(1).Sample(10, 10), []int{8, 3, 6, 0, 1, 4, 2, 9, 5, 7}; !slices.Equal(got, want) {
		t.Errorf("set.seed(1); sample(10) - 1 = %v, want %v", got, want)
	}
	r := NewGlibc(1)
	for _, want := range []int{1804289383, 846930886, 1681692777, 1714636915} {
		if got := r.rand(); got != want {
			t.Errorf("rand() = %d, want %d", got, want)
		}
	}
}

// The C++ standard requires this of the 10,000th number from the seed 5489.
func TestTwisterAfterManyRenewals(t *testing.T) {
	r := NewNumPy(5489)
	for range 9999 {
		r.uint32()
	}
	if got := r.uint32(); got != 4123659995 {
		t.Errorf("got %d", got)
	}
}
