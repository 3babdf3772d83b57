package drawing

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Along returns p + t·direction.
func Along(p r2.Vec, t float64, direction r2.Vec) r2.Vec {
	return r2.Vec{X: p.X + t*direction.X, Y: p.Y + t*direction.Y}
}

// Turned returns v turned by a right angle.
func Turned(v r2.Vec) r2.Vec { return r2.Vec{X: -v.Y, Y: v.X} }

// Distance returns the distance between two points.
func Distance(a, b r2.Vec) float64 { return math.Sqrt(r2.Norm2(r2.Sub(a, b))) }

// Grow moves each side of box outwards, or inwards if by is negative.
func Grow(box r2.Box, by float64) r2.Box {
	d := r2.Vec{X: by, Y: by}
	return r2.Box{Min: r2.Sub(box.Min, d), Max: r2.Add(box.Max, d)}
}

// NoBox holds no point. It is the start for [Include].
func NoBox() r2.Box {
	return r2.Box{Min: r2.Vec{X: math.Inf(1), Y: math.Inf(1)}, Max: r2.Vec{X: math.Inf(-1), Y: math.Inf(-1)}}
}

// Include returns the least box that holds box and p.
func Include(box r2.Box, p r2.Vec) r2.Box {
	return r2.Box{
		Min: r2.Vec{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)},
		Max: r2.Vec{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)},
	}
}

// Inside reports whether p is in box. Unlike r2's Contains, it serves boxes with no area too.
func Inside(box r2.Box, p r2.Vec) bool {
	return box.Min.X <= p.X && p.X <= box.Max.X && box.Min.Y <= p.Y && p.Y <= box.Max.Y
}

// Groups is a partition of the numbers from 0, in which parts can be joined.
type Groups []int32

// NewGroups puts each of n numbers in a part of its own.
func NewGroups(n int) Groups {
	g := make(Groups, n)
	for i := range g {
		g[i] = int32(i)
	}
	return g
}

// Find returns the least number in the part of i.
func (g Groups) Find(i int) int {
	for int(g[i]) != i {
		g[i] = g[g[i]]
		i = int(g[i])
	}
	return i
}

// Join merges the parts of i and j.
func (g Groups) Join(i, j int) {
	i, j = g.Find(i), g.Find(j)
	g[max(i, j)] = int32(min(i, j))
}

// Sizes returns the size of each part, at the place of its least number.
func (g Groups) Sizes() []int {
	sizes := make([]int, len(g))
	for i := range g {
		sizes[g.Find(i)]++
	}
	return sizes
}
