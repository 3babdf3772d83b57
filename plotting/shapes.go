package plotting

import (
	"image/color"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// strokes are lines on the page, clipped to the frame.
type strokes struct {
	lines [][]vg.Point
	style draw.LineStyle
}

func (s strokes) draw(c draw.Canvas) {
	if s.style.Width > 0 {
		c.StrokeLines(s.style, c.ClipLinesXY(s.lines...)...)
	}
}

// halo returns a white line to go beneath the strokes, which sets them off from a crowd of points.
func (s strokes) halo() strokes { return strokes{s.lines, solid(white, s.style.Width+1.2)} }

// footprint returns points along the lines, a few units apart.
func (s strokes) footprint() []vg.Point {
	const apart, mostSteps = 3, 200
	var points []vg.Point
	for _, line := range s.lines {
		for k := 1; k < len(line); k++ {
			side := line[k].Sub(line[k-1])
			steps := int(min(norm(side)/apart, mostSteps)) + 1
			for step := range steps {
				points = append(points, line[k-1].Add(side.Scale(vg.Length(step)/vg.Length(steps))))
			}
		}
	}
	return points
}

// area is polygons on the page, clipped to the frame and filled by the non-zero winding rule.
type area struct {
	polygons [][]vg.Point
	colour   color.Color
}

func (a area) draw(c draw.Canvas) {
	var path vg.Path
	for _, polygon := range a.polygons {
		if clipped := c.ClipPolygonXY(polygon); len(clipped) > 2 {
			path = append(path, closedPath(clipped)...)
		}
	}
	if path != nil {
		c.SetColor(a.colour)
		c.Fill(path)
	}
}

// place returns lines of data points as lines on the page, without the points that make no visible difference.
func (v view) place(lines ...[]r2.Vec) [][]vg.Point {
	placed := make([][]vg.Point, 0, len(lines))
	for _, line := range lines {
		points := make([]vg.Point, len(line))
		for k, p := range line {
			points[k] = v.at(p)
		}
		if len(points) > 0 {
			placed = append(placed, simplify(points[:1:1], points))
		}
	}
	return placed
}

// simplify appends to kept the points of line, after its first, that Douglas and Peucker's method keeps.
func simplify(kept, line []vg.Point) []vg.Point {
	const tolerance = 0.05 // points: a fifth of a pixel at 300 DPI
	last := len(line) - 1
	farthest, distance := 0, vg.Length(tolerance)
	for k := 1; k < last; k++ {
		// The margin makes the first of two mirror images win on every processor.
		if d := distanceToSegment(line[k], line[0], line[last]); d > distance+1e-7 {
			farthest, distance = k, d
		}
	}
	if farthest == 0 {
		return append(kept, line[last])
	}
	return simplify(simplify(kept, line[:farthest+1]), line[farthest:])
}

func norm(p vg.Point) vg.Length { return vg.Length(math.Sqrt(float64(p.Dot(p)))) }

func distanceToSegment(p, a, b vg.Point) vg.Length {
	side := b.Sub(a)
	if side == (vg.Point{}) {
		return norm(p.Sub(a))
	}
	share := min(max(p.Sub(a).Dot(side)/side.Dot(side), 0), 1)
	return norm(p.Sub(a).Sub(side.Scale(share)))
}
