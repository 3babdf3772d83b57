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
	rows, cols := dims(m)
	if rows > 0 && cols != n {
		return fmt.Errorf("%s is %d×%d, but needs one column for each of the %d variables", name, rows, cols, n)
	}
	for i := range rows {
		for j := range cols {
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
