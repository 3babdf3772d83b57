package contour

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// Contour is the edge of a set within the grid's box.
type Contour struct {
	// Lines have the set on their left. Each is closed, with its first point repeated
	// at the end, or starts and ends on the border of the box.
	Lines [][]r2.Vec
	// Area holds the lines closed along the border: polygons that cover the set
	// under the non-zero winding rule.
	Area [][]r2.Vec
}

// edge joins two neighbouring nodes, one in the set and one outside it.
type edge struct{ in, out int }

// Above returns the contour of the set where a continuous function exceeds level.
func (f *Field) Above(level float64) (Contour, error) {
	interpolate := func(edges []edge) ([]r2.Vec, error) {
		points := make([]r2.Vec, len(edges))
		for k, e := range edges {
			// Staying just off the nodes keeps the ends of a line that grazes a corner of the box in order.
			share := min(max((f.values[e.in]-level)/(f.values[e.in]-f.values[e.out]), 1e-9), 1-1e-9)
			points[k] = between(f.position(e.in), f.position(e.out), share)
		}
		return points, nil
	}
	return f.trace(func(value float64) bool { return value > level }, interpolate)
}

// Equal returns the contour of the set where a step function, such as a class number, is value.
func (f *Field) Equal(value float64) (Contour, error) {
	inside := func(v float64) bool { return v == value }
	return f.trace(inside, func(edges []edge) ([]r2.Vec, error) {
		// The set next door may have found the step already, which also makes their borders one line.
		fresh := slices.DeleteFunc(slices.Clone(edges), func(e edge) bool { _, found := f.steps[e]; return found })
		steps, err := f.bisect(fresh, inside)
		for k, step := range steps {
			f.steps[fresh[k]], f.steps[edge{fresh[k].out, fresh[k].in}] = step, step
		}
		points := make([]r2.Vec, len(edges))
		for k, e := range edges {
			points[k] = f.steps[e]
		}
		return points, err
	})
}

// bisections places a step to within 1/32 of an edge.
const bisections = 4

// bisect finds the step on each edge, as the values at its ends say nothing of where it is.
func (f *Field) bisect(edges []edge, inside func(float64) bool) ([]r2.Vec, error) {
	in, out, middle := make([]r2.Vec, len(edges)), make([]r2.Vec, len(edges)), make([]r2.Vec, len(edges))
	for k, e := range edges {
		in[k], out[k] = f.position(e.in), f.position(e.out)
		middle[k] = between(in[k], out[k], 0.5)
	}
	for range bisections {
		values, err := f.evaluate(middle)
		if err != nil {
			return nil, err
		}
		for k, value := range values {
			if inside(value) {
				in[k] = middle[k]
			} else {
				out[k] = middle[k]
			}
			middle[k] = between(in[k], out[k], 0.5)
		}
	}
	return middle, nil
}

func between(a, b r2.Vec, share float64) r2.Vec { return r2.Add(a, r2.Scale(share, r2.Sub(b, a))) }

func (f *Field) trace(inside func(float64) bool, locate func([]edge) ([]r2.Vec, error)) (Contour, error) {
	cells, err := f.crossedCells(inside)
	if err != nil {
		return Contour{}, err
	}
	chains := join(f.segments(cells, inside))
	points, err := locate(slices.Concat(chains...))
	if err != nil {
		return Contour{}, err
	}
	var c Contour
	var open [][]r2.Vec
	for _, chain := range chains {
		line := points[:len(chain):len(chain)]
		points = points[len(chain):]
		c.Lines = append(c.Lines, line)
		if chain[0] == chain[len(chain)-1] {
			c.Area = append(c.Area, line)
		} else {
			open = append(open, line)
		}
	}
	if len(open) == 0 && inside(f.values[0]) {
		c.Area = append(c.Area, f.grid.Box.Vertices())
	}
	c.Area = append(c.Area, closeAlongBorder(open, f.grid.Box)...)
	return c, nil
}

// segments maps each edge where a curve enters a cell to the edge where it leaves.
func (f *Field) segments(cells []cell, inside func(float64) bool) map[edge]edge {
	next := make(map[edge]edge, len(cells))
	for _, c := range cells {
		nodes, in := f.corners(c), f.cornersInside(c, inside)
		// At a saddle the mean decides whether the two inside corners are joined.
		turn := 3
		if inside((f.values[nodes[0]] + f.values[nodes[1]] + f.values[nodes[2]] + f.values[nodes[3]]) / 4) {
			turn = 1
		}
		for from := range 4 {
			if !in[from] || in[(from+1)%4] {
				continue
			}
			to := (from + turn) % 4
			for in[to] || !in[(to+1)%4] {
				to = (to + turn) % 4
			}
			next[edge{nodes[from], nodes[(from+1)%4]}] = edge{nodes[(to+1)%4], nodes[to]}
		}
	}
	return next
}

// join links segments into chains, the open ones first. It empties next.
func join(next map[edge]edge) [][]edge {
	starts := slices.SortedFunc(maps.Keys(next), func(a, b edge) int {
		if a.in != b.in {
			return a.in - b.in
		}
		return a.out - b.out
	})
	reached := make(map[edge]bool, len(next))
	for _, e := range next {
		reached[e] = true
	}
	var chains [][]edge
	for _, closed := range []bool{false, true} {
		for _, start := range starts {
			if _, unused := next[start]; !unused || reached[start] != closed {
				continue
			}
			chain := []edge{start}
			for to, ok := next[start]; ok; to, ok = next[to] {
				delete(next, chain[len(chain)-1])
				chain = append(chain, to)
			}
			chains = append(chains, chain)
		}
	}
	return chains
}

// closeAlongBorder makes polygons of open lines: from the end of each line
// it walks anticlockwise along the border to the start of the next.
func closeAlongBorder(lines [][]r2.Vec, box r2.Box) [][]r2.Vec {
	var polygons [][]r2.Vec
	corners := box.Vertices()
	used := make([]bool, len(lines))
	for first := range lines {
		var polygon []r2.Vec
		for k := first; !used[k]; {
			used[k] = true
			polygon = append(polygon, lines[k]...)
			end, walk := aroundBorder(polygon[len(polygon)-1], box), math.Inf(1)
			for other, line := range lines {
				distance := math.Mod(aroundBorder(line[0], box)-end+4, 4)
				if distance < walk && (!used[other] || other == first) {
					k, walk = other, distance
				}
			}
			for corner := int(end) + 1; float64(corner) < end+walk; corner++ {
				polygon = append(polygon, corners[corner%4])
			}
		}
		if polygon != nil {
			polygons = append(polygons, polygon)
		}
	}
	return polygons
}

// aroundBorder numbers the points of the border from 0 to 4, anticlockwise from the lower left.
func aroundBorder(p r2.Vec, box r2.Box) float64 {
	x, y := (p.X-box.Min.X)/box.Size().X, (p.Y-box.Min.Y)/box.Size().Y
	if x >= y {
		return x + y
	}
	return 4 - x - y
}
