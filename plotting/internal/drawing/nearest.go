package drawing

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Nearest finds which of a set of points is nearest to any place in a plot, in constant time.
// Its answer may be a little further than the true nearest, as it is tabled by square cells.
type Nearest struct {
	cells  Size
	points []r2.Vec
	table  []int32 // by cell, a place in points
}

// nearestCell is the side of the cells.
const nearestCell = 2

// NewNearest tables the points, which it keeps, over a plot of the given size.
func NewNearest(size Size, points []r2.Vec) *Nearest {
	n := &Nearest{cells: Size{size.Width/nearestCell + 1, size.Height/nearestCell + 1}, points: points}
	if len(points) == 0 {
		return n
	}
	width, height := n.cells.Width, n.cells.Height
	n.table = make([]int32, width*height)
	squares := make([]float32, len(n.table))
	for i := range squares {
		squares[i] = math.MaxFloat32
	}
	offer := func(x, y int, point int32) {
		dx, dy := points[point].X-float64(nearestCell*x), points[point].Y-float64(nearestCell*y)
		if i, square := y*width+x, float32(dx*dx+dy*dy); square < squares[i] {
			squares[i], n.table[i] = square, point
		}
	}
	for k, p := range points {
		i := n.cells.Index(r2.Scale(1.0/nearestCell, p))
		offer(i%width, i/width, int32(k))
	}
	// Each cell takes its neighbours' points if they are nearer, in a sweep down and a sweep up.
	sweep := func(y, from int) {
		for x := range width {
			offer(x, y, n.table[from*width+x])
			offer(x, y, n.table[y*width+max(x-1, 0)])
		}
		for x := width - 2; x >= 0; x-- {
			offer(x, y, n.table[y*width+x+1])
		}
	}
	for y := range height {
		sweep(y, max(y-1, 0))
	}
	for y := height - 2; y >= 0; y-- {
		sweep(y, y+1)
	}
	return n
}

// Find returns the place among the points of the one nearest to p, and its distance.
// With no points it returns −1 and +Inf.
func (n *Nearest) Find(p r2.Vec) (int, float64) {
	if len(n.points) == 0 {
		return -1, math.Inf(1)
	}
	k := int(n.table[n.cells.Index(r2.Scale(1.0/nearestCell, p))])
	return k, geometry.Distance(p, n.points[k])
}
