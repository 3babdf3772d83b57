// Package contour traces the level sets of a function of two variables by marching squares.
//
// The function is evaluated in batches on a coarse grid, and only the cells that a curve
// crosses are halved, again and again. The same input always gives the same lines.
package contour

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"
)

// Func returns one value for each row (x, y) of points.
type Func func(points *mat.Dense) ([]float64, error)

// Grid says where and how finely a function is sampled.
// With only Box set it is a single cell, which is exact for a linear function.
type Grid struct {
	Box r2.Box
	// Cells is the number of cells along each side of the coarse grid.
	Cells int
	// Halvings is how often the cells along a curve are halved.
	Halvings int
	// Seeds are places that are always sampled finely, so that a closed curve
	// around one of them is found even if it fits inside a coarse cell.
	Seeds []r2.Vec
}

// Field is a function on a grid. It remembers its samples, so that levels share them.
type Field struct {
	f      Func
	grid   Grid
	size   int       // cells along each side of the finest grid
	values []float64 // by node, row after row
	known  []bool
	steps  map[edge]r2.Vec // found by bisection
}

// NewField returns the field of f on the grid. It does not call f yet.
func NewField(f Func, grid Grid) *Field {
	size := max(grid.Cells, 1) << grid.Halvings
	nodes := (size + 1) * (size + 1)
	return &Field{
		f: f, grid: grid, size: size,
		values: make([]float64, nodes), known: make([]bool, nodes), steps: map[edge]r2.Vec{},
	}
}

// cell is a square of the finest grid's nodes, named by its lower left node and its side.
type cell struct{ col, row, side int }

// corners returns the nodes of c anticlockwise from the lower left.
// Edge k of the cell runs from corner k to corner k+1.
func (f *Field) corners(c cell) [4]int {
	first, up := c.row*(f.size+1)+c.col, c.side*(f.size+1)
	return [4]int{first, first + c.side, first + c.side + up, first + up}
}

// position returns the place of a node. Inner nodes are shifted by a fraction of a cell:
// on a symmetric problem the curve would run through them, and rounding would pick its side.
func (f *Field) position(node int) r2.Vec {
	along := func(index int, shift, from, to float64) float64 {
		if index == f.size {
			return to
		}
		if index == 0 {
			return from
		}
		return from + (to-from)*(float64(index)+shift)/float64(f.size)
	}
	box := f.grid.Box
	return r2.Vec{
		X: along(node%(f.size+1), 0.137, box.Min.X, box.Max.X),
		Y: along(node/(f.size+1), 0.071, box.Min.Y, box.Max.Y),
	}
}

// sample evaluates the corners of cells that are not yet known, in one batch.
func (f *Field) sample(cells []cell) error {
	var nodes []int
	var points []r2.Vec
	for _, c := range cells {
		for _, node := range f.corners(c) {
			if !f.known[node] {
				f.known[node] = true
				nodes = append(nodes, node)
				points = append(points, f.position(node))
			}
		}
	}
	values, err := f.evaluate(points)
	for k, value := range values {
		f.values[nodes[k]] = value
	}
	return err
}

func (f *Field) evaluate(points []r2.Vec) ([]float64, error) {
	if len(points) == 0 {
		return nil, nil
	}
	rows := make([]float64, 0, 2*len(points))
	for _, p := range points {
		rows = append(rows, p.X, p.Y)
	}
	values, err := f.f(mat.NewDense(len(points), 2, rows))
	if err != nil {
		return nil, err
	}
	if len(values) != len(points) {
		return nil, fmt.Errorf("the function gave %d values for %d points", len(values), len(points))
	}
	for k, value := range values {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("the function is %v at (%g, %g)", value, points[k].X, points[k].Y)
		}
	}
	return values, nil
}

// crossedCells returns the finest cells through which the edge of the set passes.
func (f *Field) crossedCells(inside func(float64) bool) ([]cell, error) {
	side := 1 << f.grid.Halvings
	var cells []cell
	for row := 0; row < f.size; row += side {
		for col := 0; col < f.size; col += side {
			cells = append(cells, cell{col, row, side})
		}
	}
	for ; ; side /= 2 {
		crossed, err := f.follow(cells, side, inside)
		if err != nil || side == 1 {
			return crossed, err
		}
		cells = cells[:0]
		half := side / 2
		for _, c := range append(crossed, f.seedCells(side)...) {
			cells = append(cells, cell{c.col, c.row, half}, cell{c.col + half, c.row, half},
				cell{c.col, c.row + half, half}, cell{c.col + half, c.row + half, half})
		}
	}
}

func (f *Field) seedCells(side int) []cell {
	var cells []cell
	box, size := f.grid.Box, f.grid.Box.Size()
	index := func(share float64) int { return min(int(share*float64(f.size)), f.size-1) / side * side }
	for _, seed := range f.grid.Seeds {
		if box.Contains(seed) {
			within := r2.Sub(seed, box.Min)
			cells = append(cells, cell{index(within.X / size.X), index(within.Y / size.Y), side})
		}
	}
	return cells
}

// follow returns the crossed cells among start, and those that their curves lead on to:
// a curve may enter a cell that the coarser grid took for empty.
func (f *Field) follow(start []cell, side int, inside func(float64) bool) ([]cell, error) {
	across := f.size / side
	seen := make([]bool, across*across)
	var queue, crossed []cell
	visit := func(c cell) {
		index := c.row/side*across + c.col/side
		if min(c.col, c.row) >= 0 && max(c.col, c.row) < f.size && !seen[index] {
			seen[index] = true
			queue = append(queue, c)
		}
	}
	for _, c := range start {
		visit(c)
	}
	beyondEdge := [4][2]int{{0, -side}, {side, 0}, {0, side}, {-side, 0}}
	for len(queue) > 0 {
		batch := queue
		queue = nil
		if err := f.sample(batch); err != nil {
			return nil, err
		}
		for _, c := range batch {
			in := f.cornersInside(c, inside)
			if in == [4]bool{} || in == [4]bool{true, true, true, true} {
				continue
			}
			crossed = append(crossed, c)
			for k, step := range beyondEdge {
				if in[k] != in[(k+1)%4] {
					visit(cell{c.col + step[0], c.row + step[1], side})
				}
			}
		}
	}
	return crossed, nil
}

func (f *Field) cornersInside(c cell, inside func(float64) bool) (in [4]bool) {
	for k, node := range f.corners(c) {
		in[k] = inside(f.values[node])
	}
	return in
}
