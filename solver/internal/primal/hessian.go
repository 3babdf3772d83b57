package primal

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/simd"
)

// A bias has no curvature of its own; this share of one row's keeps the Hessian definite when the band is empty.
const biasCurvature = 1e-6

// hessian is I + σ Σ cᵥzᵥzᵥᵀ, where z is a variable's row followed by a 1 in its group's place, and I leaves out
// those places. It keeps the sum up to date as the weights c change. Matrices are upper triangles, row-major.
type hessian struct {
	*Problem
	size        int
	weights     []float64
	sum, factor []float64
}

func newHessian(p *Problem) *hessian {
	size := p.X.Cols + len(p.Groups())
	return &hessian{
		Problem: p, size: size, weights: make([]float64, len(p.Rows)),
		sum: make([]float64, size*size), factor: make([]float64, size*size),
	}
}

// solve returns the inverse times r, or nil if ctx ends or rounding has made the matrix singular.
func (h *hessian) solve(ctx context.Context, weights []float64, sigma float64, r []float64) []float64 {
	h.update(ctx, weights)
	floats.ScaleTo(h.factor, sigma, h.sum)
	for f := range h.size {
		if f < h.X.Cols {
			h.factor[f*h.size+f]++
		} else {
			h.factor[f*h.size+f] += biasCurvature * sigma
		}
	}
	if !h.factorise(ctx) {
		return nil
	}
	v := slices.Clone(r)
	for i := range v {
		v[i] /= h.row(i)[0]
		simd.Axpy(-v[i], h.row(i)[1:], v[i+1:])
	}
	for i := len(v) - 1; i >= 0; i-- {
		v[i] = (v[i] - simd.Dot(h.row(i)[1:], v[i+1:])) / h.row(i)[0]
	}
	return v
}

// row returns row i of the factor, from the diagonal on.
func (h *hessian) row(i int) []float64 { return h.factor[i*h.size+i : (i+1)*h.size] }

// factorise replaces the matrix by R with RᵀR equal to it. It does the work of gonum's Cholesky on the
// vector code, and finishes a few rows at a time, so that each earlier row is fetched once for all of them.
func (h *hessian) factorise(ctx context.Context) (ok bool) {
	const together = 8
	for first := 0; first < h.size && ctx.Err() == nil; first += together {
		end := min(first+together, h.size)
		for k := range end {
			above := h.row(k)
			if k >= first {
				if !(above[0] > 0) {
					return false
				}
				floats.Scale(1/math.Sqrt(above[0]), above)
			}
			for i := max(first, k+1); i < end; i++ {
				simd.Axpy(-above[i-k], above[i-k:], h.row(i))
			}
		}
	}
	return ctx.Err() == nil
}

// update brings the sum to new weights, from nothing if that is less work.
func (h *hessian) update(ctx context.Context, weights []float64) {
	var changed, present int
	for v, c := range weights {
		if c != h.weights[v] {
			changed++
		}
		if c != 0 {
			present++
		}
	}
	if present < changed {
		clear(h.sum)
		clear(h.weights)
	}
	for v, c := range weights {
		if v%256 == 0 && ctx.Err() != nil {
			return
		}
		if c != h.weights[v] {
			h.addVariable(c-h.weights[v], v)
			h.weights[v] = c
		}
	}
}

// addVariable adds c·zᵥzᵥᵀ to the sum.
func (h *hessian) addVariable(c float64, v int) {
	bias := h.X.Cols + h.GroupOf(v)
	h.sum[bias*h.size+bias] += c
	if h.Rows[v] == dual.NoRow {
		return
	}
	index, values := h.X.Row(h.Rows[v])
	for k, f := range index {
		row, a := h.sum[int(f)*h.size:][:h.size], c*values[k]
		row[bias] += a
		if !h.X.Sparse() {
			// Starting on a multiple of 8 writes a little below the diagonal, where nothing is read.
			simd.Axpy(a, values[k&^7:], row[k&^7:])
			continue
		}
		for e := k; e < len(index); e++ {
			row[index[e]] += a * values[e]
		}
	}
}
