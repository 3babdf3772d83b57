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
			explained = append(explained, s)
		case share(s.path, slices.Concat(c.boundary, c.margins), 1.5*c.tolerance) >= 0.85:
			margins = append(margins, s)
		default:
			rest = append(rest, s)
		}
	}
	// A line is only a margin beside a boundary. Otherwise the boundary is off by one margin.
	if 5*totalLength(explained) < totalLength(margins) {
		rest = append(rest, margins...)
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

func totalLength(strokes []stroke) (length int) {
	for _, s := range strokes {
		length += len(s.path)
	}
	return length
}

// isFurniture reports whether s is a grid line, an axis or part of a legend. A long upright line
// in the boundary's own pen is a branch instead, unless it is black beside a boundary that is not upright.
func (c *comparison) isFurniture(s stroke, explained []stroke) bool {
	if !s.upright || len(explained) == 0 {
		return s.upright
	}
	main := explained[0]
	samePen := math.Abs(math.Log(s.weight()/main.weight())) < 0.25
	return !samePen || s.path.extent() < 0.25*c.diagonal() || c.shade.chroma() < neutralChroma && !main.upright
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
			stamp(c.canvas, onCurve, r2.Add(q, step), true)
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

// drawnRegion estimates the rectangle over which the curve was drawn. It ends where a published
// branch stops while ours goes on, and on the other sides a little short of the frame.
func (c *comparison) drawnRegion(published path, sightings []sighting) r2.Box {
	seen := published.bounds()
	region := inset(c.bounds(), 0.08*float64(min(c.width, c.height)))
	region = path{region.Min, region.Max, seen.Min, seen.Max}.bounds()
	for _, s := range sightings {
		if s.drawn == 0 || len(s.bare) == 0 {
			continue
		}
		onward := inset(path(s.bare).bounds(), 3)
		if onward.Min.X < seen.Min.X {
			region.Min.X = seen.Min.X
		}
		if onward.Min.Y < seen.Min.Y {
			region.Min.Y = seen.Min.Y
		}
		if onward.Max.X > seen.Max.X {
			region.Max.X = seen.Max.X
		}
		if onward.Max.Y > seen.Max.Y {
			region.Max.Y = seen.Max.Y
		}
	}
	return region
}
