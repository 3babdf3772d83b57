package verdict

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/contour"
	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// directions is the number of distance maps. Each serves 15° and holds the marks within 22° of its middle.
const directions = 12

// guide holds what the cost of a boundary is read from.
type guide struct {
	marks   [directions][]guideMark
	nearest [directions]*drawing.Nearest
	// anchors are points of the curves that look most like a boundary.
	anchors []r2.Vec
}

// guideMark is a point of a drawn curve. Being on it counts as being at the distance handicap.
type guideMark struct {
	at, normal r2.Vec
	handicap   float64
}

func directionOf(normal r2.Vec) float64 {
	return math.Mod(math.Atan2(normal.Y, normal.X)/math.Pi+2, 1) * directions
}

func (j *Judge) newGuide() *guide {
	g := &guide{}
	most := 0.0
	for _, c := range j.curves {
		if c.Extent > 2*j.drawing.Shortest() {
			most = max(most, otherCurve{Curve: c}.prominence())
		}
	}
	var prominent []r2.Vec
	for _, c := range j.curves {
		// Margins and bands are fainter or more broken than the boundary.
		share := min(otherCurve{Curve: c}.prominence()/(most+1e-9), 1)
		g.add(c.Marks, j.options.Tolerance*max(0.8-share, 0))
		for _, m := range c.Marks {
			if share > 0.7 {
				prominent = append(prominent, m.At)
			}
		}
	}
	// Where markers leave little of the boundary in long curves, its scraps are all that there is to steer by.
	if float64(len(prominent)) < 3*j.drawing.Shortest() {
		for _, c := range j.drawing.Scraps {
			g.add(c.Marks, 0)
		}
	}
	g.anchors = sample(prominent, 80)
	for k, marks := range g.marks {
		points := make([]r2.Vec, len(marks))
		for i, m := range marks {
			points[i] = m.at
		}
		g.nearest[k] = drawing.NewNearest(j.drawing.Size, points)
	}
	return g
}

func (g *guide) add(marks []drawing.Mark, handicap float64) {
	for _, m := range marks {
		own := int(directionOf(m.Normal))
		for k := own - 1; k <= own+1; k++ {
			list := &g.marks[(k+directions)%directions]
			*list = append(*list, guideMark{m.At, m.Normal, handicap})
		}
	}
}

// distance returns how far p is from a drawn curve with about the given normal. Distance along that curve
// counts for little at first, so that the gaps between dashes and the steps of a staircase cost next to nothing.
func (g *guide) distance(p, normal r2.Vec) float64 {
	direction := int(directionOf(normal)) % directions
	k, distance := g.nearest[direction].Find(p)
	if k < 0 {
		return distance
	}
	m := g.marks[direction][k]
	step := r2.Sub(p, m.at)
	across, along := r2.Dot(step, normal), max(math.Abs(r2.Cross(step, normal))-5, 0)
	return math.Sqrt(across*across + 0.25*along*along + m.handicap*m.handicap)
}

// Cost says how badly the boundary of a model fits the drawing: near 0 if it is drawn, and up to about 4.
// It is the mean, along our boundary, of log(1 + distance / tolerance) to the nearest curve of the same
// direction, plus a smaller share of the same from the most prominent curves back to ours.
func (j *Judge) Cost(m Model) (float64, error) {
	const back = 0.35
	g, d := j.guide(), j.drawing
	grid := contour.Grid{Box: d.Bounds(), Cells: 14, Halvings: 2}
	branches, err := newTracer(m, grid, max(d.Diagonal()/160, 2)).boundary()
	if err != nil {
		return 0, err
	}
	limit := 0.1 * d.Diagonal()
	loss := func(distance float64) float64 { return math.Log1p(min(distance, limit) / j.options.Tolerance) }
	// A little weight on the worst loss keeps a boundary that is short, or all hidden, from costing nothing.
	sum, weight := loss(limit), 1.0
	for _, b := range branches {
		for i, p := range b.points {
			share := 1.0
			if d.Cover(p) != drawing.Open {
				share = 0.1
			} else if !geometry.Inside(d.DataBox, p) {
				share = 0.5 // their curve may stop at the data
			}
			sum += share * loss(g.distance(p, b.normals[i]))
			weight += share
		}
	}
	cost := sum / weight
	for _, anchor := range g.anchors {
		cost += back * loss(distanceTo(branches, anchor)) / float64(len(g.anchors))
	}
	return cost, nil
}

// distanceTo returns the distance from p to the nearest of the branches.
func distanceTo(branches []branch, p r2.Vec) float64 {
	least, across, spacing := math.Inf(1), 0.0, 0.0
	for _, b := range branches {
		for i, q := range b.points {
			if step := r2.Sub(p, q); r2.Norm2(step) < least {
				least = r2.Norm2(step)
				across = r2.Dot(step, b.normals[i])
				spacing = r2.Norm2(r2.Sub(b.points[1], b.points[0]))
			}
		}
	}
	// The branch also runs between its points.
	return math.Sqrt(max(least-spacing/4, across*across))
}
