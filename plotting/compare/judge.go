package compare

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// comparison sets the level curves of one decision function against a plot, on its canvas.
type comparison struct {
	*plot
	tolerance         float64
	boundary, margins curves
}

// share returns the part of a path that lies within reach of the curves.
func share(p path, c curves, reach float64) float64 {
	const stride = 3
	near, all := 0.0, 0.0
	for i := 0; i < len(p); i += stride {
		if all++; c.distance(p[i]) <= reach {
			near++
		}
	}
	return near / all
}

// publishedCurve returns the strokes that the boundary has to explain, longest first: all of them
// but margins, annotations and the plot's furniture. There is at least one.
func (c *comparison) publishedCurve() []stroke {
	var explained, margins, rest []stroke
	for _, s := range c.strokes {
		switch {
		case share(s.path, c.boundary, c.tolerance) >= 0.7:
			explained = append(explained, c.withoutDetours(s))
		case share(s.path, slices.Concat(c.boundary, c.margins), 1.5*c.tolerance) >= 0.85:
			margins = append(margins, s)
		default:
			rest = append(rest, s)
		}
	}
	// A line is only a margin beside a boundary, and no bolder. Otherwise ours is off by one margin.
	for _, s := range margins {
		if 5*totalLength(explained) < totalLength(margins) || s.weight() > 1.3*boldest(explained) {
			rest = append(rest, s)
		}
	}
	published := slices.Clone(explained)
	for _, s := range rest {
		if !c.isFurniture(s, explained) && !c.isAnnotation(s, explained) {
			published = append(published, s)
		}
	}
	if len(published) == 0 {
		return c.strokes[:1]
	}
	slices.SortStableFunc(published, longestFirst)
	return published
}

// withoutDetours drops the stretches where the tracer has turned off the curve: round a ring,
// or across a gap and along a line of the legend.
func (c *comparison) withoutDetours(s stroke) stroke {
	near := func(q r2.Vec) bool { return c.boundary.distance(q) <= c.tolerance }
	var kept path
	for from, to := 0, 0; from < len(s.path); from = to {
		if to = from + 1; near(s.path[from]) {
			kept = append(kept, s.path[from])
			continue
		}
		for to < len(s.path) && !near(s.path[to]) {
			to++
		}
		stretch := s.path[from:to]
		extent, jumps := stretch.extent(), s.path[max(from-6, 0):min(to+6, len(s.path))].hasGap()
		ring := extent < 0.7*c.shortest() && float64(len(stretch)) > 1.2*extent
		legend := jumps && !s.upright && extent < 0.15*c.diagonal() && isUpright(stretch)
		if !ring && !legend {
			kept = append(kept, stretch...)
		}
	}
	s.path = kept
	return s
}

func totalLength(strokes []stroke) (length int) {
	for _, s := range strokes {
		length += len(s.path)
	}
	return length
}

// isFurniture reports whether s is a grid line, an axis or part of a legend. Beside an upright
// boundary, as that of XOR, a long upright line in the same pen is a branch instead.
func (c *comparison) isFurniture(s stroke, explained []stroke) bool {
	if !s.upright || len(explained) == 0 {
		return s.upright
	}
	main := explained[0]
	samePen := math.Abs(math.Log(s.weight()/main.weight())) < 0.25
	return !samePen || s.path.extent() < 0.25*c.diagonal() || !main.upright
}

// isAnnotation reports whether s is an arrow or a slack segment: short, straight, and square to the
// boundary. A branch would have to close on itself or run to the edge of the plot.
func (c *comparison) isAnnotation(s stroke, explained []stroke) bool {
	fit, inner := fitLine(s.path), inset(c.bounds(), c.shortest()/2)
	_, heading := c.boundary.nearest(fit.point)
	return 3*len(s.path) < 2*totalLength(explained) &&
		s.path.extent() < 0.35*c.diagonal() &&
		10*len(fit.near(s.path, 1)) >= 9*len(s.path) &&
		inner.Contains(s.path[0]) && inner.Contains(s.path[len(s.path)-1]) &&
		math.Abs(r2.Dot(heading, fit.direction)) < math.Sqrt2/2
}

// sighting is what the picture shows along one branch of the boundary.
type sighting struct {
	drawn int      // points on the published curve
	bare  []r2.Vec // points with no line, and nothing that could hide one
}

// unpublished returns the points of the boundary that the picture lacks, or nil if they are all excused.
// A legend may cover a stretch of a branch, and the curve may be drawn over only part of the frame.
func (c *comparison) unpublished(published path, of pen) []r2.Vec {
	sightings := c.sight(published, of)
	region := c.drawnRegion(published, sightings)
	var drawn int
	var bare, inside, extraBranches []r2.Vec
	for i, s := range sightings {
		drawn, bare = drawn+s.drawn, append(bare, s.bare...)
		missing := slices.DeleteFunc(s.bare, func(q r2.Vec) bool { return !region.Contains(q) })
		inside = append(inside, missing...)
		if float64(len(missing)) >= c.shortest() && 10*s.drawn < len(c.boundary[i]) && s.drawn < len(missing)/4 {
			extraBranches = append(extraBranches, missing...)
		}
	}
	switch {
	case float64(drawn) < 2*c.shortest() && len(bare) > drawn: // too little to go by
		return bare
	case len(inside) > drawn:
		return inside
	default:
		return extraBranches
	}
}

func (c *comparison) sight(published path, of pen) []sighting {
	onCurve := make([]bool, len(c.colors))
	for _, q := range published {
		if step, _ := c.boundary.nearest(q); r2.Norm(step) <= c.tolerance {
			for _, place := range c.around(r2.Add(q, step)) {
				onCurve[place] = true
			}
		}
	}
	sightings := make([]sighting, len(c.boundary))
	for k, branch := range c.boundary {
		for i, q := range branch {
			if onCurve[c.index(q)] {
				sightings[k].drawn++
			} else if !c.ignores(q) && c.bare(q, branch.heading(i, 1), min(c.tolerance, c.shortest()), of) {
				sightings[k].bare = append(sightings[k].bare, q)
			}
		}
	}
	return sightings
}

// drawnRegion estimates the rectangle over which the curve was drawn. It ends where a published branch
// stops while ours goes on. Its other sides are taken to be as far inside the frame as those, within limits.
func (c *comparison) drawnRegion(published path, sightings []sighting) r2.Box {
	// Each side is measured inwards, as a share of the frame.
	insets := func(box r2.Box) [4]float64 {
		size := c.bounds().Size()
		return [4]float64{box.Min.X / size.X, box.Min.Y / size.Y, 1 - box.Max.X/size.X, 1 - box.Max.Y/size.Y}
	}
	seen := insets(published.bounds())
	var cut [4]bool
	usual := 0.08
	for _, s := range sightings {
		if s.drawn == 0 || len(s.bare) == 0 {
			continue
		}
		for side, onward := range insets(inset(path(s.bare).bounds(), 3)) {
			if onward < seen[side] {
				cut[side], usual = true, max(usual, min(1.5*seen[side], 0.25))
			}
		}
	}
	for side := range seen {
		if !cut[side] {
			seen[side] = min(seen[side], usual)
		}
	}
	size := c.bounds().Size()
	return r2.NewBox(seen[0]*size.X, seen[1]*size.Y, (1-seen[2])*size.X, (1-seen[3])*size.Y)
}
