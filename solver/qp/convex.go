package qp

import (
	"context"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/qp/internal/dd"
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
	// hidden is the negative curvature that may lie among diagonal entries so far below the largest
	// that they could be zeros with rounding error.
	hidden float64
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
			movable = append(movable, j)
			largestDiagonal = max(largestDiagonal, math.Abs(h.at(j, j)))
		}
	}
	tiny := 64 * epsilon * largestDiagonal
	for _, allowance := range []float64{arithmeticError, printingError} {
		for _, hidden := range slices.Compact([]float64{0, tiny}) {
			shift := func(j int) float64 { return allowance*math.Abs(h.at(j, j)) + hidden }
			if isDefinite(ctx, h, movable, shift) {
				return convexity{convex: true, nearly: allowance == printingError, hidden: hidden}
			}
		}
	}
	if r.equalities > 0 {
		return r.classifyOnEqualities(ctx, movable)
	}
	return convexity{}
}

// hiddenGain estimates how far the objective could fall from x through hidden curvature.
// A variable without two bounds is taken to range over its own size.
func (p *program) hiddenGain(hidden float64, x []float64) (gain float64) {
	for j, v := range x {
		reach := p.upper[j] - p.lower[j]
		if math.IsInf(reach, 1) {
			reach = max(1, math.Abs(v))
		}
		if len(p.h.rows[j]) > 0 && arithmeticError*math.Abs(p.h.at(j, j)) < hidden {
			gain += hidden * reach * reach / 2
		}
	}
	return gain
}

// classifyOnEqualities tests the curvature on the null space of the equalities E. A matrix is
// definite there exactly when adding a large enough multiple of EᵀE makes it definite (Finsler).
func (p *program) classifyOnEqualities(ctx context.Context, movable []int) convexity {
	n, size := len(p.f), largest(p.h.rows...)
	square, stiffened := make([]float64, n*n), band{make(matrix, n), make([]int, n)}
	for j := range n {
		stiffened.rows[j] = square[j*n:][:n]
	}
	for _, weight := range []float64{1e2, 1e5, 1e8} {
		clear(square)
		p.h.copyInto(square, n)
		p.a[:p.equalities].addGram(weight*size, square, n)
		// If the Hessian is singular on the null space, an eigenvalue of about −size/weight
		// remains, which only the last weight's allowance covers.
		shift := func(j int) float64 {
			return max(arithmeticError, 1e-15*weight)*largest(p.h.rows[j]) + 64*epsilon*math.Abs(stiffened.at(j, j))
		}
		if isDefinite(ctx, stiffened, movable, shift) {
			return convexity{convex: true, penalty: weight * size}
		}
	}
	return convexity{}
}

// isConvexOnEqualities tests the curvature on the null space of the equalities by eliminating
// them, which is slow but holds however nearly dependent they are.
func (s *activeSet) isConvexOnEqualities(ctx context.Context) bool {
	n := len(s.f)
	isMovable := func(k int) bool { return s.floor[k] != s.ceiling[k] }
	for i := 0; i < len(s.basic) && ctx.Err() == nil; i++ {
		if isMovable(s.basic[i]) {
			continue
		}
		scores := make([]float64, n)
		for c, k := range s.nonbasic {
			if isMovable(k) {
				scores[c] = s.entries[i][c].Size()
			}
		}
		if column := takeBest(scores); column >= 0 && !s.edge(column, 0)[s.basic[i]].IsZero() {
			s.pivot(i, column)
		}
	}
	var columns []int
	shifts := make([]float64, n)
	reduced := newBand(n, func(c int, row []float64) {
		clear(row)
		if isMovable(s.nonbasic[c]) && ctx.Err() == nil {
			d := s.edge(c, 0)
			copy(row, dd.Floats(s.reducedCosts(s.h.timesPrecisely(d))))
			columns = append(columns, c)
			shifts[c] = arithmeticError * s.h.terms(d, d)
		}
	})
	return isDefinite(ctx, reduced, columns, func(c int) float64 { return shifts[c] }) && ctx.Err() == nil
}

// isDefinite reports whether the given rows and columns of m, with shift added to the diagonal,
// have a Cholesky factor. Unlike gonum's, this factorisation can be cancelled and skips each
// row's leading zeros, so a diagonal or banded matrix costs next to nothing.
func isDefinite(ctx context.Context, m band, indices []int, shift func(int) float64) bool {
	factor := band{make(matrix, len(indices)), make([]int, len(indices))}
	for i, index := range indices {
		first, _ := slices.BinarySearch(indices[:i], m.first[index])
		for first < i && m.at(index, indices[first]) == 0 {
			first++
		}
		row := make([]float64, i+1-first)
		for k := first; k < i; k++ {
			other, from := factor.rows[k], max(first, factor.first[k])
			known := simd.Dot(row[from-first:k-first], other[from-factor.first[k]:])
			row[k-first] = (m.at(index, indices[k]) - known) / other[len(other)-1]
		}
		pivot := m.at(index, index) + shift(index) - simd.Dot(row[:i-first], row)
		if !(pivot >= 0) || ctx.Err() != nil {
			return false
		}
		row[i-first] = math.Sqrt(max(pivot, math.SmallestNonzeroFloat64))
		factor.rows[i], factor.first[i] = row, first
	}
	return true
}
