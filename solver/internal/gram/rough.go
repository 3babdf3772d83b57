package gram

import (
	"context"
	"math"
	"runtime"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/kernel"
)

const (
	// unit is the relative rounding error of float32.
	unit = 0x1p-24
	// Lengths of rows and kernel values must lie within this factor of 1, to be far from float32's limits.
	roughRange = 1e9
	// Values with a larger error than this, beside the largest value, are not worth computing.
	roughestError = 1e-4
	// Coefficients below this share of the largest count as 0: their products would be subnormal, which is slow.
	leastCoefficient = 0x1p-50
)

// LargestRoughBlock is the most rows that should be asked of [Rough.Block].
const LargestRoughBlock = 4608

// Rough is a square Matrix in float32: twice as fast, and good enough to search with.
type Rough struct {
	m     *Matrix
	tiles *tiler[float32] // nil for binary rows, whose exact values come as fast
	error float64
	coef  []float32
}

// Rough returns the matrix in float32, or nil if that would be no faster or far from right.
//
// Where values are dear enough to keep, proving an answer for every row costs as much as a whole search
// in float64. Then float32 pays only if the caller will spare itself most rows by [Rough.Enclose], as it
// says by encloses. Only one precision keeps columns at a time, so the caller must call Rough
// before each search, and [Matrix.Exact] if it goes on in float64 alone.
func (m *Matrix) Rough(encloses bool) *Rough {
	if !m.roughTried {
		m.rough, m.roughTried = newRough(m), true
	}
	r := m.rough
	if r == nil || r.Dear() && (!encloses || m.kernel.Type != kernel.RBF) {
		m.Exact()
		return nil
	}
	if r.Dear() && r.tiles.cache == nil {
		// Room is left for a block of the largest size, but never at the cost of fewer columns than float64 would hold.
		handOver(m.tiles, r.tiles, max(m.cacheBytes/2, m.cacheBytes-4*LargestRoughBlock*LargestRoughBlock))
	}
	return r
}

// Exact gives the cache back to float64.
func (m *Matrix) Exact() {
	if r := m.rough; r != nil && r.Dear() && m.tiles.cache == nil {
		handOver(r.tiles, m.tiles, m.cacheBytes)
	}
}

// handOver moves the cache's memory from one precision to the other.
func handOver[A, B simd.Float](from *tiler[A], to *tiler[B], bytes int64) {
	large := from.cache != nil && len(from.cache.held)*from.cache.height > largestSlab/8
	from.cache = nil
	if large {
		runtime.GC()
	}
	to.keepColumns(bytes)
}

func newRough(m *Matrix) *Rough {
	k, radius, largest := m.kernel, m.radius(), m.Largest()
	inRange := func(v float64) bool { return 1/roughRange < v && v < roughRange }
	if !simd.Vectorised() || m.x != m.z || k.IsLinear() || m.precomputed != nil || m.definition != nil ||
		!inRange(radius) || !inRange(largest) || !inRange(k.Gamma*radius*radius) {
		return nil
	}
	r := &Rough{m: m, error: unit}
	if m.binary != nil {
		return r
	}
	var centre []float64
	if m.Decays() && !m.x.Sparse() {
		centre = m.x.Mean()
	}
	r.tiles = newTiler[float32](m.operands, centre)
	// The sum over features is wrong by a few units of its terms, and the function passes that on.
	switch k.Type {
	case kernel.RBF:
		var sum float64
		for _, norm := range r.tiles.xNorms {
			sum += float64(norm)
		}
		r.error *= 1 + 2*k.Gamma*sum/float64(m.x.Rows)
	case kernel.Laplacian:
		r.error *= 1 + k.Gamma*r.tiles.largestNorm
	case kernel.Polynomial:
		r.error *= float64(k.Degree)
	default:
		r.error *= 1 + k.Gamma*radius*radius + math.Abs(k.Coef0)
	}
	if !(r.error < roughestError) {
		return nil
	}
	return r
}

// radius returns about the largest length of a row, from the origin that its values are computed with.
func (m *Matrix) radius() float64 {
	switch {
	case !m.Decays() || m.tiles == nil:
		return m.x.Radius()
	case m.kernel.Type == kernel.Laplacian:
		return m.tiles.largestNorm
	}
	return math.Sqrt(m.tiles.largestNorm)
}

// Error estimates how far a value is from the true one, as a share of the largest.
func (r *Rough) Error() float64 { return r.error }

// Dear reports whether values cost more to compute than to keep.
func (r *Rough) Dear() bool { return r.tiles != nil && r.tiles.dear() }

// Block is [Matrix.Block], with the rows of q stride apart.
func (r *Rough) Block(ctx context.Context, q []float32, stride int, index []int) {
	if r.tiles == nil {
		binaryBlock(ctx, r.m.binary, q, stride, index)
		return
	}
	r.tiles.block(ctx, q, stride, index)
}

// Multiply is [Matrix.Multiply].
func (r *Rough) Multiply(ctx context.Context, out []float64, rows, cols []int, coef []float64) {
	if r.tiles == nil {
		r.m.Multiply(ctx, out, rows, cols, coef)
		return
	}
	out = out[:len(rows)]
	_, exponent := math.Frexp(floats.Norm(coef[:len(cols)], math.Inf(1)))
	exponent = min(max(exponent, -1000), 1000)
	scale := math.Ldexp(1, -exponent)
	r.coef = resize(r.coef, len(cols))
	for j := range cols {
		r.coef[j] = 0
		if c := scale * coef[j]; math.Abs(c) > leastCoefficient {
			r.coef[j] = float32(c)
		}
	}
	r.tiles.multiply(ctx, out, rows, cols, r.coef)
	floats.Scale(1/scale, out)
}

// Enclose is Multiply with a proof: out[k] is within radius[k] of the true sum. The kernel must be RBF.
//
// A dot product that is summed in chains of depth m is wrong by at most (m + 2)·unit·‖x‖‖z‖, rounding of the rows
// included, and the rest of the exponent by 6·unit·(‖x‖ + ‖z‖)². An error e there changes a value by the factor eᵉ.
// The series for exp and the sums over tileCols columns add a few units each.
func (r *Rough) Enclose(ctx context.Context, out, radius []float64, rows, cols []int, coef []float64) {
	t, sizes := r.tiles, make([]float64, len(cols))
	length := func(i int) float64 { return math.Sqrt(float64(t.xNorms[i])) }
	var longest, usual, total float64
	for k, j := range cols {
		longest = max(longest, length(j))
		total += math.Abs(coef[k])
		usual += length(j) / float64(len(cols))
	}
	// Each column counts for as many times the usual length as it has, and at least once.
	for k, j := range cols {
		sizes[k] = math.Abs(coef[k])
		if length(j) > usual {
			sizes[k] *= length(j) / usual
		}
	}
	r.Multiply(ctx, out, rows, cols, coef)
	r.Multiply(ctx, radius, rows, cols, sizes)
	const slack = 1.01 // for the terms of second order, and the rounding of this bound
	for k, i := range rows {
		exponentError := func(other float64) float64 {
			reach := length(i) + longest
			return slack * t.kernel.Gamma * unit * (2*float64(r.depth(i)+2)*length(i)*other + 6*reach*reach)
		}
		// eᵉ − 1 ≤ e·eᵉ, and the sums of sizes are wrong by as much again.
		relative := slack * (exponentError(usual) + (tileCols+16)*unit) * math.Exp(2*exponentError(longest))
		radius[k] = relative*radius[k] + 4*leastCoefficient*float64(len(cols))*total
	}
}

// depth is the most roundings that a term of a dot product with row i passes through.
func (r *Rough) depth(i int) int {
	index, _ := r.m.x.Row(i)
	if r.m.x.Sparse() {
		return len(index) + 1
	}
	return min(len(index), stripe[float32]()) + len(index)/stripe[float32]() + 1
}
