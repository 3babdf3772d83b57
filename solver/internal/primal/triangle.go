package primal

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
)

// Vectors are added this many at a time, and as many rows of a factor are finished together.
const batch = 48

// triangle is the upper triangle of a symmetric matrix, or its Cholesky factor. It does the work of
// gonum's SymDense and Cholesky on the solver's vector code and on all cores. What lies below the diagonal is junk.
type triangle struct {
	size, threads int
	data          []float64 // row-major
	panels        []float64
	scratch       []scratch // by worker
}

// scratch is one worker's memory in addProducts.
type scratch struct {
	scaled [batch * simd.TileCols]float64
	tile   [simd.PanelRows * simd.TileCols]float64
}

func newTriangle(size, threads int) *triangle {
	threads = max(1, min(threads, size))
	return &triangle{size: size, threads: threads, data: make([]float64, size*size), scratch: make([]scratch, threads)}
}

// row returns the whole of row i.
func (t *triangle) row(i int) []float64 { return t.data[i*t.size:][:t.size] }

// addProducts adds Σ coef[k]·vₖvₖᵀ to the rows and columns from ≤ i < to, for at most batch vectors.
func (t *triangle) addProducts(ctx context.Context, vectors [][]float64, coef []float64, from, to int) {
	const height, width = simd.PanelRows, simd.TileCols
	panels, length := (to-from+height-1)/height, height*len(vectors)
	t.panels = memory.Resize(t.panels, panels*length)
	for p := range panels {
		for k, v := range vectors {
			part := t.panels[p*length+k*height:][:height]
			clear(part[copy(part, v[from+p*height:to]):])
		}
	}
	parallel.For(ctx, t.threads, (to-from+width-1)/width, width*panels*length/2, func(worker, first, last int) {
		scaled, tile := &t.scratch[worker].scaled, &t.scratch[worker].tile
		for top := from + first*width; top < from+last*width; top += width {
			rows := min(width, to-top)
			for k, v := range vectors {
				for r := range rows {
					scaled[k*width+r] = coef[k] * v[top+r]
				}
			}
			for p := (top - from) / height; p < panels; p++ {
				simd.For[float64]().DenseDots(tile[:], t.panels[p*length:][:length], scaled[:], false)
				left := from + p*height
				for r := range rows {
					simd.Axpy(1, tile[r*height:][:min(height, to-left)], t.row(top + r)[left:])
				}
			}
		}
	})
}

// factorise replaces the matrix by R with RᵀR equal to it. It fails if the matrix is not definite, or ctx ends.
func (t *triangle) factorise(ctx context.Context) (ok bool) {
	var finished [batch][]float64
	var minusOnes [batch]float64
	floats.AddConst(-1, minusOnes[:])
	for first := 0; first < t.size && ctx.Err() == nil; first += batch {
		end := min(first+batch, t.size)
		for i := first; i < end; i++ {
			row := t.row(i)[i:]
			for _, above := range finished[:i-first] {
				simd.Axpy(-above[i], above[i:], row)
			}
			if !(row[0] > 0) {
				return false
			}
			floats.Scale(1/math.Sqrt(row[0]), row)
			finished[i-first] = t.row(i)
		}
		t.addProducts(ctx, finished[:end-first], minusOnes[:], end, t.size)
	}
	return ctx.Err() == nil
}

// solve solves RᵀRv = v in place, after factorise.
func (t *triangle) solve(v []float64) {
	for i := range v {
		v[i] /= t.row(i)[i]
		simd.Axpy(-v[i], t.row(i)[i+1:], v[i+1:])
	}
	for i := len(v) - 1; i >= 0; i-- {
		v[i] = (v[i] - simd.Dot(t.row(i)[i+1:], v[i+1:])) / t.row(i)[i]
	}
}
