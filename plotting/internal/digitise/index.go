package digitise

import (
	"iter"

	"gonum.org/v1/gonum/spatial/r2"
)

// pointIndex finds the points near a place, from a grid of square cells. Points are numbered as they are added.
type pointIndex struct {
	corner        r2.Vec
	perCell       float64
	columns, rows int
	last          []int32 // for each cell, one more than the number of its latest point
	previous      []int32 // for each point, the same for the point before it in its cell
	points        []r2.Vec
}

// newPointIndex returns an empty index. Points outside the box are kept in the cells at its border.
func newPointIndex(box r2.Box, cell float64) *pointIndex {
	x := &pointIndex{corner: box.Min, perCell: 1 / cell}
	x.columns, x.rows = int(box.Size().X/cell)+1, int(box.Size().Y/cell)+1
	x.last = make([]int32, x.columns*x.rows)
	return x
}

func (x *pointIndex) cell(p r2.Vec, shift float64) (column, row int) {
	column = min(max(int((p.X+shift-x.corner.X)*x.perCell), 0), x.columns-1)
	row = min(max(int((p.Y+shift-x.corner.Y)*x.perCell), 0), x.rows-1)
	return column, row
}

func (x *pointIndex) add(p r2.Vec) {
	column, row := x.cell(p, 0)
	x.points = append(x.points, p)
	x.previous = append(x.previous, x.last[row*x.columns+column])
	x.last[row*x.columns+column] = int32(len(x.points))
}

// near yields the number of each point within reach of p, and its squared distance.
func (x *pointIndex) near(p r2.Vec, reach float64) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		left, top := x.cell(p, -reach)
		right, bottom := x.cell(p, reach)
		for row := top; row <= bottom; row++ {
			for _, next := range x.last[row*x.columns+left : row*x.columns+right+1] {
				for ; next > 0; next = x.previous[next-1] {
					square := r2.Norm2(r2.Sub(x.points[next-1], p))
					if square <= reach*reach && !yield(int(next-1), square) {
						return
					}
				}
			}
		}
	}
}

// nearest returns the number of the point nearest to p, or -1 if none is within reach.
func (x *pointIndex) nearest(p r2.Vec, reach float64) int {
	best, least := -1, 0.0
	for i, square := range x.near(p, reach) {
		if best < 0 || square < least {
			best, least = i, square
		}
	}
	return best
}
