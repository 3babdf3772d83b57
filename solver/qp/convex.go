package qp

import (
	"context"
	"math"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// Allowances for a negative eigenvalue of the Hessian, once that is scaled to a unit diagonal.
const (
	// arithmeticError covers a semidefinite matrix that was computed in float64.
	arithmeticError = 1e-10
	// printingError covers one that was computed in float32 or written with six digits.
	printingError = 5e-5
)

// convexity is what is known of the objective's curvature.
type convexity struct {
	convex bool
	// nearly is set if the Hessian has a negative eigenvalue small enough to be printing error.
	nearly bool
	// penalty is the multiple of EᵀE, for the equalities E, that the Hessian needs to be convex.
	penalty float64
}

// classify tests the curvature over the variables that are not fixed.
func (r *reduction) classify(ctx context.Context) convexity {
	var movable []int
	var largestDiagonal float64
	h := r.original.h // scaling could magnify its rounding error
	for j := range r.f {
		if r.lower[j] < r.upper[j] {
			movable, largestDiagonal = append(movable, j), max(largestDiagonal, math.Abs(h[j][j]))
		}
	}
	for _, allowance := range []float64{arithmeticError, printingError} {
		// A diagonal entry far below the others may be a zero with rounding error.
		shift := func(j int) float64 { return allowance*math.Abs(h[j][j]) + 64*epsilon*largestDiagonal }
		if isDefinite(ctx, h, movable, shift) {
			return convexity{convex: true, nearly: allowance == printingError}
		}
	}
	if r.equalities > 0 {
		return r.classifyOnEqualities(ctx, movable)
	}
	return convexity{}
}

// classifyOnEqualities tests the curvature on the null space of the equalities E. A matrix is
// definite there exactly when adding a large enough multiple of EᵀE makes it definite (Finsler).
func (p *program) classifyOnEqualities(ctx context.Context, movable []int) convexity {
	n, size := len(p.f), p.h.largest()
	square, stiffened := make([]float64, n*n), make(matrix, n)
	for _, weight := range []float64{1e2, 1e5, 1e8} {
		for j := range stiffened {
			stiffened[j] = square[j*n:][:n]
			copy(stiffened[j], p.h[j])
		}
		p.a[:p.equalities].addGram(weight*size, square, n)
		// If the Hessian is singular on the null space, an eigenvalue of about −size/weight
		// remains, which only the last weight's allowance covers.
		shift := func(j int) float64 {
			return max(arithmeticError, 1e-15*weight)*largest(p.h[j]) + 64*epsilon*math.Abs(stiffened[j][j])
		}
		if isDefinite(ctx, stiffened, movable, shift) {
			return convexity{convex: true, penalty: weight * size}
		}
	}
	return convexity{}
}

// isDefinite reports whether the given rows and columns of m, with shift added to the diagonal,
// have a Cholesky factor. Unlike gonum's, this factorisation can be cancelled and skips each
// row's leading zeros, so a diagonal or banded matrix costs next to nothing.
func isDefinite(ctx context.Context, m matrix, indices []int, shift func(int) float64) bool {
	factor := make(matrix, len(indices))
	for i, index := range indices {
		row, first := make([]float64, i+1), 0
		for first < i && m[index][indices[first]] == 0 {
			first++
		}
		for k := first; k < i; k++ {
			row[k] = (m[index][indices[k]] - simd.Dot(row[first:k], factor[k][first:])) / factor[k][k]
		}
		pivot := m[index][index] + shift(index) - simd.Dot(row[first:i], row[first:])
		if !(pivot >= 0) || ctx.Err() != nil {
			return false
		}
		row[i], factor[i] = math.Sqrt(max(pivot, math.SmallestNonzeroFloat64)), row
	}
	return true
}
