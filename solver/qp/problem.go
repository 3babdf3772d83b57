package qp

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

// Limits on a problem. Solve refuses one that exceeds them.
const (
	maxVariables = 10_000
	maxEntries   = 100_000_000 // of A and Aeq together
	// maxMagnitude keeps products of three entries, such as xᵀHx, finite.
	maxMagnitude = 1e100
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

// validate checks the shapes and the size of p, then its entries.
func (p Problem) validate() error {
	n := p.variables()
	hRows, hColumns := dims(p.H)
	inequalities, _ := dims(p.A)
	equalities, _ := dims(p.Aeq)
	switch {
	case n == 0:
		return errors.New("the problem has no variables: H and f are empty")
	case hRows != hColumns:
		return fmt.Errorf("the matrix H is %d×%d, but must be square", hRows, hColumns)
	case n > maxVariables:
		return fmt.Errorf("the problem has %d variables; the limit is %d", n, maxVariables)
	case inequalities+equalities > maxEntries/n:
		return fmt.Errorf("the matrices A and Aeq have %d rows of %d entries; the limit is %d entries",
			inequalities+equalities, n, maxEntries)
	case len(p.B) != inequalities:
		return fmt.Errorf("b has length %d, but A is %d×%d", len(p.B), inequalities, columns(p.A))
	case len(p.Beq) != equalities:
		return fmt.Errorf("beq has length %d, but Aeq is %d×%d", len(p.Beq), equalities, columns(p.Aeq))
	}
	return cmp.Or(
		checkMatrix("H", p.H, n), checkVector("f", p.F, n, checkFinite),
		checkMatrix("A", p.A, n), checkVector("b", p.B, inequalities, checkNumber),
		checkMatrix("Aeq", p.Aeq, n), checkVector("beq", p.Beq, equalities, checkFinite),
		checkVector("lb", p.Lower, n, checkNumber), checkVector("ub", p.Upper, n, checkNumber),
		checkVector("x0", p.X0, n, checkFinite),
	)
}

func checkMatrix(name string, m mat.Matrix, n int) error {
	rows, columns := dims(m)
	if rows > 0 && columns != n {
		return fmt.Errorf("%s is %d×%d, but needs one column for each of the %d variables", name, rows, columns, n)
	}
	for i := range rows {
		for j := range columns {
			if err := checkFinite(m.At(i, j)); err != nil {
				return fmt.Errorf("%s(%d,%d) %w", name, i+1, j+1, err)
			}
		}
	}
	return nil
}

func checkVector(name string, v []float64, n int, check func(float64) error) error {
	if len(v) > 0 && len(v) != n {
		return fmt.Errorf("%s has length %d, but needs one entry for each of the %d variables", name, len(v), n)
	}
	for i, entry := range v {
		if err := check(entry); err != nil {
			return fmt.Errorf("%s(%d) %w", name, i+1, err)
		}
	}
	return nil
}

func checkNumber(v float64) error {
	if math.IsNaN(v) {
		return errors.New("is NaN")
	}
	return nil
}

func checkFinite(v float64) error {
	if math.Abs(v) > maxMagnitude {
		return fmt.Errorf("is %v, but must be finite and at most %g in size", v, maxMagnitude)
	}
	return checkNumber(v)
}
