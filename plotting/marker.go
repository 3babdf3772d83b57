package plotting

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Shape is the outline of a class's symbol.
type Shape int

// The shapes.
const (
	Circle Shape = iota
	Triangle
	Square
	Diamond
	TriangleDown
	Star
	Plus
	Cross
)

// isSpokes reports whether the shape is two lines, with no inside to fill.
func (s Shape) isSpokes() bool { return s == Plus || s == Cross }

// marker is a symbol for a point.
type marker struct {
	shape Shape
	fill  color.Color // nil leaves it hollow
	edge  draw.LineStyle
	scale vg.Length // of the radius that the panel chooses
}

// legendRadius is the radius at which the widths of a marker's lines are stated.
const legendRadius = 3.4

func (m marker) draw(c draw.Canvas, at vg.Point, radius vg.Length) {
	path := m.shape.path(at, radius*m.scale)
	if m.fill != nil {
		c.SetColor(m.fill)
		c.Fill(path)
	}
	if m.edge.Width > 0 {
		m.edge.Width *= min(radius/legendRadius, 1)
		c.SetLineStyle(m.edge)
		c.Stroke(path)
	}
}

// path returns the shape, sized to look as heavy as a disc of radius r.
func (s Shape) path(at vg.Point, r vg.Length) vg.Path {
	var p vg.Path
	switch s {
	case Circle:
		p.Arc(at, r, 0, 2*math.Pi)
	case Triangle:
		p = polygon(at, 3, 90, 1.36*r)
	case Square:
		p = polygon(at, 4, 45, 1.25*r)
	case Diamond:
		p = polygon(at, 4, 0, 1.27*r)
	case TriangleDown:
		p = polygon(at, 3, 270, 1.36*r)
	case Star:
		p = polygon(at, 10, 90, 1.5*r, 0.7*r)
	case Plus:
		p = spokes(at, 0, 1.15*r)
	case Cross:
		p = spokes(at, 45, 1.15*r)
	}
	return p
}

func polar(centre vg.Point, degrees float64, r vg.Length) vg.Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return centre.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(r))
}

// polygon has evenly spaced corners whose distances from the centre cycle through radii.
func polygon(centre vg.Point, corners int, firstDegrees float64, radii ...vg.Length) vg.Path {
	points := make([]vg.Point, corners)
	for k := range points {
		points[k] = polar(centre, firstDegrees+360*float64(k)/float64(corners), radii[k%len(radii)])
	}
	return closedPath(points)
}

func spokes(centre vg.Point, degrees float64, r vg.Length) (p vg.Path) {
	for _, angle := range []float64{degrees, degrees + 90} {
		p.Move(polar(centre, angle, r))
		p.Line(polar(centre, angle, -r))
	}
	return p
}

func closedPath(polygons ...[]vg.Point) (p vg.Path) {
	for _, points := range polygons {
		p.Move(points[0])
		for _, point := range points[1:] {
			p.Line(point)
		}
		p.Close()
	}
	return p
}
