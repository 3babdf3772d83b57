package primal

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
)

// b has no curvature of its own; this share of one row's keeps the Hessian definite when the band is empty.
const biasCurvature = 1e-6

// hessian is I + σ Σ zᵢzᵢᵀ over the band, where z = (x, 1) and I leaves out b.
// It keeps the sum up to date as rows enter and leave the band.
type hessian struct {
	x           *table.Table
	band        []int
	sum, scaled *mat.SymDense
	cholesky    mat.Cholesky
}

func newHessian(x *table.Table) *hessian {
	return &hessian{x: x, sum: mat.NewSymDense(x.Cols+1, nil), scaled: mat.NewSymDense(x.Cols+1, nil)}
}

// solve returns nil if ctx ends or rounding has made the matrix singular.
func (h *hessian) solve(ctx context.Context, band []int, sigma float64, r []float64) []float64 {
	if 2*len(band) < len(h.band) {
		h.sum.Zero()
		h.band = h.band[:0]
	}
	// Both lists ascend, so one walk finds their differences.
	for old, next := h.band, band; len(old)+len(next) > 0; {
		switch {
		case (len(old)+len(next))%4096 == 0 && ctx.Err() != nil:
			return nil
		case len(next) == 0 || len(old) > 0 && old[0] < next[0]:
			h.addRow(-1, old[0])
			old = old[1:]
		case len(old) == 0 || next[0] < old[0]:
			h.addRow(1, next[0])
			next = next[1:]
		default:
			old, next = old[1:], next[1:]
		}
	}
	h.band = append(h.band[:0], band...)
	h.scaled.ScaleSym(sigma, h.sum)
	bias := h.x.Cols
	for f := range bias {
		h.scaled.SetSym(f, f, h.scaled.At(f, f)+1)
	}
	h.scaled.SetSym(bias, bias, h.scaled.At(bias, bias)+biasCurvature*sigma)
	if !h.cholesky.Factorize(h.scaled) {
		return nil
	}
	v := mat.NewVecDense(len(r), slices.Clone(r))
	// The only error is a warning of poor conditioning, which the line search makes harmless.
	_ = h.cholesky.SolveVecTo(v, v)
	return v.RawVector().Data
}

// addRow adds sign·zᵢzᵢᵀ to the upper triangle.
func (h *hessian) addRow(sign float64, i int) {
	index, values := h.x.Row(i)
	sum, d := h.sum.RawSymmetric().Data, h.x.Cols+1
	for k, f := range index {
		row, a := sum[int(f)*d:][:d], sign*values[k]
		row[d-1] += a
		if !h.x.Sparse() {
			simd.Axpy(a, values, row)
			continue
		}
		for e := k; e < len(index); e++ {
			row[index[e]] += a * values[e]
		}
	}
	sum[d*d-1] += sign
}
