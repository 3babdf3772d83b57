package primal

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
)

const (
	// Up to this many features the Hessian is formed and factored.
	maxFactored = 400
	// b has no curvature of its own; this share of one row's keeps the Hessian definite when the band is empty.
	biasCurvature = 1e-6
	// Conjugate gradients stop when the residual has shrunk by this factor.
	residualShare = 1e-2
	maxConjugate  = 300
)

// hessian solves with I + σ Σ zᵢzᵢᵀ over the band, where z = (x, 1) and I leaves out b.
type hessian interface {
	// solve returns nil if rounding has made the matrix singular.
	solve(ctx context.Context, band []int, sigma float64, r []float64) []float64
	exact() bool
}

func newHessian(x *table.Table) hessian {
	d := x.Cols + 1
	if x.Cols > maxFactored {
		return &conjugate{x: x, v: make([]float64, d), r: make([]float64, d), p: make([]float64, d), hp: make([]float64, d), diagonal: make([]float64, d)}
	}
	return &factored{x: x, sum: mat.NewSymDense(d, nil), scaled: mat.NewSymDense(d, nil)}
}

// factored keeps Σ zᵢzᵢᵀ up to date as rows enter and leave the band.
type factored struct {
	x           *table.Table
	band        []int
	sum, scaled *mat.SymDense
	cholesky    mat.Cholesky
}

func (h *factored) exact() bool { return true }

func (h *factored) solve(ctx context.Context, band []int, sigma float64, r []float64) []float64 {
	if 2*len(band) < len(h.band) {
		h.sum.Zero()
		h.band = h.band[:0]
	}
	// Both lists ascend, so one walk finds their differences.
	for old, next := h.band, band; len(old)+len(next) > 0; {
		switch {
		case len(next)%4096 == 1 && ctx.Err() != nil:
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
	for f := range len(r) {
		h.scaled.SetSym(f, f, h.scaled.At(f, f)+ownCurvature(f, h.x.Cols, sigma))
	}
	if !h.cholesky.Factorize(h.scaled) {
		return nil
	}
	v := mat.NewVecDense(len(r), slices.Clone(r))
	// The only error is a warning of poor conditioning, which the line search makes harmless.
	_ = h.cholesky.SolveVecTo(v, v)
	return v.RawVector().Data
}

// addRow adds sign·zᵢzᵢᵀ to the upper triangle.
func (h *factored) addRow(sign float64, i int) {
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

func ownCurvature(f, features int, sigma float64) float64 {
	if f == features {
		return biasCurvature * sigma
	}
	return 1
}

// conjugate never forms the matrix: it runs conjugate gradients, preconditioned by the diagonal.
type conjugate struct {
	x                     *table.Table
	v, r, p, hp, diagonal []float64
}

func (h *conjugate) exact() bool { return false }

func (h *conjugate) solve(ctx context.Context, band []int, sigma float64, r []float64) []float64 {
	bias := h.x.Cols
	clear(h.v)
	clear(h.p)
	copy(h.r, r)
	for f := range h.diagonal {
		h.diagonal[f] = ownCurvature(f, bias, sigma)
	}
	for _, i := range band {
		index, values := h.x.Row(i)
		for k, f := range index {
			h.diagonal[f] += Precondition * sigma * values[k] * values[k]
		}
		h.diagonal[bias] += Precondition * sigma
	}
	var first, previous float64
	for k := 0; k < maxConjugate && ctx.Err() == nil; k++ {
		floats.DivTo(h.hp, h.r, h.diagonal)
		size := simd.Dot(h.r, h.hp)
		if k == 0 {
			first, previous = size, size
		}
		if !(size > residualShare*residualShare*first) {
			break
		}
		floats.AddScaledTo(h.p, h.hp, size/previous, h.p)
		previous = size
		copy(h.hp, h.p)
		h.hp[bias] *= biasCurvature * sigma
		for _, i := range band {
			a := sigma * (h.x.Dot(i, h.p) + h.p[bias])
			h.x.AddRow(h.hp, a, i)
			h.hp[bias] += a
		}
		step := size / simd.Dot(h.p, h.hp)
		simd.Axpy(step, h.p, h.v)
		simd.Axpy(-step, h.hp, h.r)
	}
	return h.v
}

var Precondition = 0.01
