package gp

import (
	"slices"
	"testing"
)

func TestNewtonStepBendsAtBounds(t *testing.T) {
	// With Q = I the projected Newton path ends at the minimum, the projection of (2, 4, ½) on the box.
	p := Problem{
		Q: []float64{1, 0, 0, 0, 1, 0, 0, 0, 1}, X: make([]float64, 3), Gradient: []float64{-2, -4, -0.5},
		Lower: []float64{-1, -1, -1}, Upper: []float64{1, 1, 1},
	}
	var s Solver
	s.reset(p)
	s.basis.reset(s.n)
	s.lineSearch(direction{[]int{0, 1, 2}, []float64{2, 4, 0.5}}, true)
	if !slices.Equal(p.X, []float64{1, 1, 0.5}) || !slices.Equal(p.Gradient, []float64{-1, -3, 0}) {
		t.Errorf("x = %v, gradient = %v", p.X, p.Gradient)
	}
}
