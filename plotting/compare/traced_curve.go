package compare

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// comparison sets the level curves of one decision function against a plot, on its canvas.
type comparison struct {
	*tracedPlot
	tolerance float64
	boundary  curves
	margins   [2]curves
}

// share returns the part of a path that lies within reach of the curves.
func share(p path, c curves, reach float64) float64 {
	const stride = 3
	near, all := 0.0, 0.0
	for i := 0; i < len(p); i += stride {
		all++
		if c.distance(p[i]) <= reach {
			near++
		}
	}
	return near / all
}

// publishedCurve returns the strokes that the boundary has to explain, longest first: all of them
// but margins, annotations, grid lines, axes and legends. There is at least one.
func (c *comparison) publishedCurve() []stroke {
	var explained, margins, rest []stroke
	for _, s := range c.strokes {
		switch {
		case share(s.path, c.boundary, c.tolerance) >= 0.7:
			explained = append(explained, c.withoutDetours(s))
		case share(s.path, slices.Concat(c.boundary, c.margins[0], c.margins[1]), 1.5*c.tolerance) >= 0.85:
			margins = append(margins, s)
		default:
			rest = append(rest, s)
		}
	}
	if !c.areMargins(margins, explained) {
		rest = append(rest, margins...)
	}
	published := slices.Clone(explained)
	for _, s := range rest {
		if !c.isAxisOrLegend(s, explained) && !c.isAnnotation(s, explained) {
			published = append(published, s)
		}
	}
	if len(published) == 0 {
		return c.strokes[:1]
	}
	slices.SortStableFunc(published, longestFirst)
	return published
}

// areMargins reports whether strokes along g = ±1 are what they seem. A boundary that is off by one
// margin also has a published line there, but a bolder one, and nothing on its other side.
func (c *comparison) areMargins(margins, explained []stroke) bool {
	if len(margins) == 0 || 5*totalLength(explained) < totalLength(margins) ||
		boldest(margins) > 1.6*boldest(explained) {
		return false
	}
	drawn := geometry.Bounding(pointsOf(slices.Concat(margins, explained)))
	return !c.isBlank(c.margins[0], drawn, margins[0].pen) && !c.isBlank(c.margins[1], drawn, margins[0].pen)
}

// isBlank reports whether the curves run for some way inside region with no line on them, even a dashed one.
func (c *comparison) isBlank(margin curves, region r2.Box, of pen) bool {
	var all, inked, bare float64
	for _, branch := range margin {
		for i, q := range branch {
			if !region.Contains(q) || c.ignores(q) {
				continue
			}
			all++
			_, found, ok := c.section(q, branch.heading(i, 1), c.reach(), 1.25*of.width+0.8)
			if ok && found.peak > 0.35*of.peak {
				inked++
			} else if c.bare(q, branch.heading(i, 1), c.reach(), of) {
				bare++
			}
		}
	}
	return all > 2*c.shortest() && (inked < 0.15*all || bare > 3*inked)
}

// reach is how far to each side of our curves ink is looked for.
func (c *comparison) reach() float64 { return min(c.tolerance, c.shortest()) }

// withoutDetours drops the stretches where the tracer has turned off the curve: round a ring,
// or along a line of the legend.
func (c *comparison) withoutDetours(s stroke) stroke {
	near := func(q r2.Vec) bool { return c.boundary.distance(q) <= c.tolerance }
	var kept path
	for from, to := 0, 0; from < len(s.path); from = to {
		to = from + 1
		if near(s.path[from]) {
			kept = append(kept, s.path[from])
			continue
		}
		for to < len(s.path) && !near(s.path[to]) {
			to++
		}
		stretch := s.path[from:to]
		extent := stretch.extent()
		leaves := from == 0 || to == len(s.path) || s.path[max(from-6, 0):min(to+6, len(s.path))].hasGap()
		ring := extent < 0.7*c.shortest() && float64(len(stretch)) > 1.2*extent
		legend := leaves && !s.upright && extent < 0.15*c.Diagonal() && isUpright(stretch)
		if !ring && !legend {
			kept = append(kept, stretch...)
		}
	}
	s.path = kept
	return s
}

// isAxisOrLegend reports whether s is a grid line, an axis or part of a legend. Beside an upright
// boundary, as that of XOR, a long upright line in the same pen is a branch instead.
func (c *comparison) isAxisOrLegend(s stroke, explained []stroke) bool {
	if !s.upright || len(explained) == 0 {
		return s.upright
	}
	main := explained[0]
	samePen := math.Abs(math.Log(s.boldness/main.boldness)) < 0.25
	return !samePen || s.path.extent() < 0.25*c.Diagonal() || !main.upright
}

// isAnnotation reports whether s is an arrow or a slack segment: short, straight, and square to the
// boundary. A branch would have to close on itself or run to the edge of the plot.
func (c *comparison) isAnnotation(s stroke, explained []stroke) bool {
	fit, inner := fitLine(s.path), geometry.Grow(c.Bounds(), -c.shortest()/2)
	_, heading := c.boundary.nearest(fit.point)
	return 3*len(s.path) < 2*totalLength(explained) &&
		s.path.extent() < 0.35*c.Diagonal() &&
		10*len(fit.near(s.path, 1)) >= 9*len(s.path) &&
		inner.Contains(s.path[0]) && inner.Contains(s.path[len(s.path)-1]) &&
		math.Abs(r2.Dot(heading, fit.direction)) < math.Sqrt2/2
}
