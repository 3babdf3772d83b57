package drawing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Curve is a long line or edge, as the marks where it is clear of everything else, in no order.
type Curve struct {
	Marks []Mark
	Kind  Kind
	// Contrast and Color are the medians over the marks. The sign of an edge's contrast means nothing.
	Contrast, Color Color
	// Solidity is the share of its open length that is inked: near 1, unless it is dashed.
	Solidity float64
	// Extent is the diagonal of the least box that holds it.
	Extent float64
	// Upright says that it is one level or vertical line.
	Upright bool
}

// Like reports whether two curves could be drawn with one pen.
func (c Curve) Like(other Curve) bool {
	a, b := c.Contrast.Norm(), other.Contrast.Norm()
	return a < 1.5*b && b < 1.5*a && c.typical().like(other.typical())
}

func (c Curve) typical() Mark { return Mark{Kind: c.Kind, Contrast: c.Contrast, Color: c.Color} }

func newCurve(marks []Mark, gaps float64) Curve {
	c := Curve{Marks: marks, Kind: marks[0].Kind, Solidity: float64(len(marks)) / (float64(len(marks)) + gaps)}
	contrasts, colors, box := make([]Color, len(marks)), make([]Color, len(marks)), geometry.NoBox()
	for i, m := range marks {
		contrasts[i] = m.Contrast
		colors[i] = m.Color
		box = geometry.Include(box, m.At)
		if m.Kind == Edge && m.Contrast.Dot(marks[len(marks)/2].Contrast) < 0 {
			contrasts[i] = m.Contrast.Times(-1)
		}
	}
	c.Contrast = MedianColor(contrasts)
	c.Color = MedianColor(colors)
	c.Extent = r2.Norm(box.Size())
	return c
}

// findCurves sorts the open marks into rules and curves, and drops those of letters, rings and noise.
func (d *Drawing) findCurves(marks []Mark) {
	inner := geometry.Grow(d.Bounds(), -1.5)
	marks = slices.DeleteFunc(marks, func(m Mark) bool {
		cover := d.Cover(m.At)
		return cover == ByLegend || !geometry.Inside(inner, m.At) ||
			cover == ByMarker && (m.Kind == Edge || d.IsMarkerColor(m.Color))
	})
	marks = d.withoutOutlines(marks)
	if d.Lattice != nil {
		marks = slices.DeleteFunc(marks, d.Lattice.explains)
	}
	marks = d.takeRules(marks)
	for _, c := range d.link(marks) {
		if d.isCurve(c) {
			d.Curves = append(d.Curves, c)
		} else if c.Extent < d.Shortest() || float64(len(c.Marks)) < 0.6*d.Shortest() {
			d.Scraps = append(d.Scraps, c)
		}
	}
	slices.SortStableFunc(d.Curves, func(a, b Curve) int { return len(b.Marks) - len(a.Marks) })
}

// isCurve tells a curve from a ring, a row of letters or a few strokes that happen to line up.
func (d *Drawing) isCurve(c Curve) bool {
	if c.Extent < d.Shortest() || float64(len(c.Marks)) < 0.6*d.Shortest() || c.Solidity < 0.3 {
		return false
	}
	box, upright := geometry.NoBox(), 0
	for _, m := range c.Marks {
		box = geometry.Include(box, m.At)
		if m.level() || m.vertical() {
			upright++
		}
	}
	flat := min(box.Size().X, box.Size().Y) < 0.025*c.Extent+1
	return (!flat || 10*upright < 7*len(c.Marks)) && !isBox(c, box)
}

// isBox reports whether a line keeps to the sides of the box that holds it, as what is left of a legend's frame does.
func isBox(c Curve, box r2.Box) bool {
	inner, onSides := geometry.Grow(box, -2), 0
	for _, m := range c.Marks {
		if !geometry.Inside(inner, m.At) && (m.level() || m.vertical()) {
			onSides++
		}
	}
	return c.Kind == Line && min(box.Size().X, box.Size().Y) > 8 && 10*onSides > 8*len(c.Marks)
}

// withoutOutlines drops the marks that markers cover, unless they are of a line that runs on over the markers.
func (d *Drawing) withoutOutlines(marks []Mark) (kept []Mark) {
	l := d.newLinker(marks)
	round := make([]bool, len(marks)) // whether a mark runs round a marker, as its outline or ring does
	for _, disc := range d.discs {
		d.Around(disc.Centre, disc.Radius, func(place int) {
			if i := int(l.at[Line][place]) - 1; i >= 0 {
				out := r2.Sub(marks[i].At, disc.Centre)
				radius := r2.Norm(out)
				round[i] = round[i] || radius > disc.Radius-4 && math.Abs(r2.Dot(out, marks[i].Normal)) > 0.97*radius
			}
		})
	}
	// By piece: its box, its number of marks that run round a marker, and its number of marks.
	boxes := slices.Repeat([]r2.Box{geometry.NoBox()}, len(marks))
	rounds := make([]int, len(marks))
	sizes := l.groups.Sizes()
	for i, m := range marks {
		piece := l.groups.Find(i)
		boxes[piece] = geometry.Include(boxes[piece], m.At)
		if round[i] {
			rounds[piece]++
		}
	}
	for i, m := range marks {
		piece := l.groups.Find(i)
		if d.Cover(m.At) == Open ||
			r2.Norm(boxes[piece].Size()) > 1.2*d.Shortest() && 10*rounds[piece] < 6*sizes[piece] {
			kept = append(kept, m)
		}
	}
	return kept
}
