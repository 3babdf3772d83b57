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
// and I leaves out those places.
type hessian struct {
	sigma  float64
	band   []int32
	weight func(v int) float64 // cᵥ, which is 0 outside the band
}

// factored solves Newton's equation by Cholesky's method. It keeps the Hessian's Σ cᵥzᵥzᵥᵀ up to date
// as variables enter and leave the band.
type factored struct {
	*Problem
	band        []int32   // the variables in the sum
	weights     []float64 // by variable: its c in the sum
	sum, factor *triangle
	biasColumns []float64 // by group: Σ cx, which sum leaves out

	// Dense rows wait here to be added a batch at a time.
	waiting [][]float64
	coef    []float64
}

func newFactored(p *Problem, threads int) *factored {
	size := p.X.Cols + len(p.Groups())
	return &factored{
		Problem: p, weights: make([]float64, len(p.Rows)), biasColumns: make([]float64, len(p.Groups())*p.X.Cols),
		sum: newTriangle(size, threads), factor: newTriangle(size, threads),
	}
}

// solve returns h⁻¹r, or nil if ctx ends or rounding has made h singular.
func (f *factored) solve(ctx context.Context, h hessian, r []float64) []float64 {
	f.update(ctx, h)
	features := f.X.Cols
	for i := range f.sum.size {
		row := f.factor.row(i)
		floats.ScaleTo(row[i:], h.sigma, f.sum.row(i)[i:])
		if i >= features {
			row[i] += biasCurvature * h.sigma
			continue
		}
		row[i]++
		for g := range row[features:] {
			row[features+g] = h.sigma * f.biasColumns[g*features+i]
		}
	}
	if !f.factor.factorise(ctx) {
		return nil
	}
	v := slices.Clone(r)
	f.factor.solve(v)
	return v
}

// update brings the sum to the weights of h, from nothing if that is less work.
func (f *factored) update(ctx context.Context, h hessian) {
	if len(h.band) < f.countChanges(h) {
		clear(f.sum.data)
		clear(f.biasColumns)
		clear(f.weights)
		f.band = f.band[:0]
	}
	for _, band := range [][]int32{f.band, h.band} {
		for k, v := range band {
			if k%checkEvery == 0 && ctx.Err() != nil {
				return
			}
			if c := h.weight(int(v)); c != f.weights[v] {
				f.addVariable(ctx, c-f.weights[v], int(v))
				f.weights[v] = c
			}
		}
	}
	f.flush(ctx)
	f.band = append(f.band[:0], h.band...)
}

// countChanges returns the number of variables whose weight in h is not that in the sum.
func (f *factored) countChanges(h hessian) (changes int) {
	for _, v := range f.band {
		if h.weight(int(v)) != f.weights[v] {
			changes++
		}
	}
	for _, v := range h.band {
		if f.weights[v] == 0 {
			changes++
		}
	}
	return changes
}

// addVariable adds c·zᵥzᵥᵀ to the sum, or leaves part of that for flush.
func (f *factored) addVariable(ctx context.Context, c float64, v int) {
	features, group := f.X.Cols, f.GroupOf(v)
	f.sum.row(features + group)[features+group] += c
	if f.Rows[v] == dual.NoRow {
		return
	}
	f.X.AddRow(f.biasColumns[group*features:], c, f.Rows[v])
	index, values := f.X.Row(f.Rows[v])
	if !f.X.Sparse() {
		f.waiting = append(f.waiting, values)
		f.coef = append(f.coef, c)
		if len(f.waiting) == batch {
			f.flush(ctx)
		}
		return
	}
	for k, feature := range index {
		row, a := f.sum.row(int(feature)), c*values[k]
		for e := k; e < len(index); e++ {
			row[index[e]] += a * values[e]
		}
	}
}

// flush adds the rows that are waiting.
func (f *factored) flush(ctx context.Context) {
	if len(f.waiting) > 0 {
		f.sum.addProducts(ctx, f.waiting, f.coef, 0, f.X.Cols)
	}
	f.waiting, f.coef = f.waiting[:0], f.coef[:0]
}
