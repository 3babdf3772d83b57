package gp

import (
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

// basis is a set of free variables on which the objective is strictly convex, with the Cholesky
// factor RᵀR of its Hessian. For each fixed sum, one more variable, the anchor, moves against
// the others of its group, and the Hessian is that of the directions eᵢ − e_anchor.
type basis struct {
	members []int
	anchors [MaxGroups]int // −1 where there is none
	in      []bool         // members and anchors
	r       []float64      // upper triangular, row-major
	stride  int
}

func (b *basis) reset(n int) {
	b.members = b.members[:0]
	b.anchors = [MaxGroups]int{-1, -1}
	b.in = resize(b.in, n)
	clear(b.in)
}

// setAnchor makes variable j the anchor of group number g.
func (b *basis) setAnchor(g, j int) {
	b.anchors[g] = j
	b.in[j] = true
}

// row returns row i of R, up to the last member.
func (b *basis) row(i int) []float64 { return b.r[i*b.stride:][:len(b.members)] }

// forward solves Rᵀv = v in place.
func (b *basis) forward(v []float64) {
	for i := range v {
		if v[i] != 0 {
			row := b.row(i)
			v[i] /= row[i]
			simd.Axpy(-v[i], row[i+1:], v[i+1:])
		}
	}
}

// backward solves Rv = v in place.
func (b *basis) backward(v []float64) {
	for i := len(v) - 1; i >= 0; i-- {
		row := b.row(i)
		v[i] = (v[i] - simd.Dot(row[i+1:], v[i+1:])) / row[i]
	}
}

// add appends variable j. column is its Hessian column after forward, and curvature the positive Schur complement.
func (b *basis) add(j int, column []float64, curvature float64) {
	k := len(b.members)
	if k == b.stride {
		b.grow()
	}
	for i, v := range column {
		b.r[i*b.stride+k] = v
	}
	b.r[k*b.stride+k] = math.Sqrt(curvature)
	b.members = append(b.members, j)
	b.in[j] = true
}

// grow makes room in R for more members.
func (b *basis) grow() {
	const leastGrowth = 72
	stride := b.stride + b.stride/2 + leastGrowth
	r := make([]float64, stride*stride)
	for i := range b.members {
		copy(r[i*stride:], b.row(i))
	}
	b.r, b.stride = r, stride
}

// remove takes out a member or the anchor of group number g, in O(k²).
func (b *basis) remove(j, g int, group Group) {
	b.in[j] = false
	if j != b.anchors[g] {
		b.dropColumn(slices.Index(b.members, j))
		return
	}
	inGroup := func(i int) bool { return group.From <= i && i < group.To }
	first := slices.IndexFunc(b.members, inGroup)
	if first < 0 {
		b.anchors[g] = -1
		return
	}
	// The group's first member takes over. Each of its directions loses that member's, so each of its
	// columns of R loses that column, which is the shortest of them.
	for i := range first + 1 {
		row := b.row(i)
		for k := first + 1; k < len(row); k++ {
			if inGroup(b.members[k]) {
				row[k] -= row[first]
			}
		}
	}
	b.anchors[g] = b.members[first]
	b.dropColumn(first)
}

// dropColumn closes the gap in R, then rotates away the elements that this leaves below the diagonal.
func (b *basis) dropColumn(p int) {
	k := len(b.members)
	for i := range k {
		row, from := b.row(i), max(i, p+1)
		copy(row[from-1:], row[from:])
	}
	b.members = slices.Delete(b.members, p, p+1)
	for i := p; i < k-1; i++ {
		upper, lower := b.row(i)[i:], b.row(i + 1)[i:]
		length := math.Hypot(upper[0], lower[0])
		simd.Rotate(upper[0]/length, lower[0]/length, upper, lower)
	}
}
