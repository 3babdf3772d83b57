package primal

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
)

// A bias has no curvature of its own; this share of one row's keeps the Hessian definite when the band is empty.
const biasCurvature = 1e-6

// hessian is I + σ Σ cᵥzᵥzᵥᵀ, where z is a variable's row followed by a 1 in its group's place,
// and I leaves out those places. It keeps the sum up to date as the weights c change.
type hessian struct {
	*Problem
	weights     []float64
	sum, factor *triangle

	// Dense rows wait here to be added a batch at a time.
	waiting [][]float64
	coef    []float64
	columns []float64 // by group: Σ cx, the column of its bias
}

func newHessian(p *Problem, threads int) *hessian {
	size := p.X.Cols + len(p.Groups())
	return &hessian{
		Problem: p, weights: make([]float64, len(p.Rows)), columns: make([]float64, len(p.Groups())*p.X.Cols),
		sum: newTriangle(size, threads), factor: newTriangle(size, threads),
	}
}

// solve returns the inverse times r, or nil if ctx ends or rounding has made the matrix singular.
func (h *hessian) solve(ctx context.Context, weights []float64, sigma float64, r []float64) []float64 {
	h.update(ctx, weights)
	features := h.X.Cols
	for i := range h.sum.size {
		row := h.factor.row(i)
		floats.ScaleTo(row[i:], sigma, h.sum.row(i)[i:])
		if i >= features {
			row[i] += biasCurvature * sigma
			continue
		}
		row[i]++
		for g := range row[features:] {
			row[features+g] = sigma * h.columns[g*features+i]
		}
	}
	if !h.factor.factorise(ctx) {
		return nil
	}
	v := slices.Clone(r)
	h.factor.solve(v)
	return v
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
		clear(h.sum.data)
		clear(h.columns)
		clear(h.weights)
	}
	for v, c := range weights {
		if v%1024 == 0 && ctx.Err() != nil {
			return
		}
		if c != h.weights[v] {
			h.addVariable(ctx, c-h.weights[v], v)
			h.weights[v] = c
		}
	}
	h.flush(ctx)
}

// addVariable adds c·zᵥzᵥᵀ to the sum, or leaves part of that for flush.
func (h *hessian) addVariable(ctx context.Context, c float64, v int) {
	features, group := h.X.Cols, h.GroupOf(v)
	h.sum.row(features + group)[features+group] += c
	if h.Rows[v] == dual.NoRow {
		return
	}
	h.X.AddRow(h.columns[group*features:], c, h.Rows[v])
	index, values := h.X.Row(h.Rows[v])
	if !h.X.Sparse() {
		h.waiting, h.coef = append(h.waiting, values), append(h.coef, c)
		if len(h.waiting) == batch {
			h.flush(ctx)
		}
		return
	}
	for k, f := range index {
		row, a := h.sum.row(int(f)), c*values[k]
		for e := k; e < len(index); e++ {
			row[index[e]] += a * values[e]
		}
	}
}

func (h *hessian) flush(ctx context.Context) {
	if len(h.waiting) > 0 {
		h.sum.addProducts(ctx, h.waiting, h.coef, 0, h.X.Cols)
	}
	h.waiting, h.coef = h.waiting[:0], h.coef[:0]
}
