package qp

import (
	"cmp"
	"fmt"

	"gonum.org/v1/gonum/mat"
)

// Problem is a quadratic program in n variables. The fields are quadprog's
// arguments, and errors call them by quadprog's names: H, f, A, b, Aeq, beq,
// lb, ub and x0. A nil or empty field is absent, like MATLAB's [].
// Solve changes none of them.
//
// There may be up to 10,000 variables and 100 million entries in A and Aeq.
// Finite entries may be up to 1e100 in size, and larger in B, Lower and Upper,
// where they count as infinite.
type Problem struct {
	// H (n×n) and F (n) define the objective ½ xᵀHx + Fᵀx. An absent one is
	// zero. An H that is not symmetric is replaced by (H + Hᵀ)/2.
	H mat.Matrix
	F []float64

	// A and B are the inequalities A·x ≤ B. B may hold ±Inf.
	A mat.Matrix
	B []float64

	// Aeq and Beq are the equalities Aeq·x = Beq.
	Aeq mat.Matrix
	Beq []float64

	// Lower and Upper (n each) bound x. They may hold ±Inf.
	Lower, Upper []float64

	// X0 (n) is where the search starts. It need not be feasible.
	X0 []float64
}

// Settings are quadprog's options. A zero field takes its default.
type Settings struct {
	// OptimalityTolerance bounds the dual residual and the duality gap, each
	// relative to the terms of the objective. The default is 1e-8.
	OptimalityTolerance float64
	// ConstraintTolerance bounds the violation of each constraint, relative to
	// its terms. The default is 1e-8.
	ConstraintTolerance float64
	// MaxIterations limits the outer iterations, each of which solves a
	// subproblem with bounds. The default is 200. The steps of the active-set
	// method that follows them are not counted.
	MaxIterations int
}

func (s Settings) withDefaults() (Settings, error) {
	switch {
	case !(s.OptimalityTolerance >= 0 && s.OptimalityTolerance < 1):
		return s, fmt.Errorf("OptimalityTolerance is %v, but must lie between 0 and 1", s.OptimalityTolerance)
	case !(s.ConstraintTolerance >= 0 && s.ConstraintTolerance < 1):
		return s, fmt.Errorf("ConstraintTolerance is %v, but must lie between 0 and 1", s.ConstraintTolerance)
	case s.MaxIterations < 0:
		return s, fmt.Errorf("MaxIterations is %d, but cannot be negative", s.MaxIterations)
	}
	return Settings{
		OptimalityTolerance: max(cmp.Or(s.OptimalityTolerance, 1e-8), epsilon),
		ConstraintTolerance: max(cmp.Or(s.ConstraintTolerance, 1e-8), epsilon),
		MaxIterations:       cmp.Or(s.MaxIterations, 200),
	}, nil
}

// dims is m.Dims, with 0×0 for every way of leaving a matrix out.
func dims(m mat.Matrix) (rows, columns int) {
	if m == nil || m == (*mat.Dense)(nil) || m == (*mat.SymDense)(nil) {
		return 0, 0
	}
	return m.Dims()
}

func columns(m mat.Matrix) int {
	_, c := dims(m)
	return c
}

// variables returns n, from the first argument that tells it.
func (p Problem) variables() int {
	return cmp.Or(columns(p.H), len(p.F), columns(p.A), columns(p.Aeq), len(p.Lower), len(p.Upper), len(p.X0))
}
