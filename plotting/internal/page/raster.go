package page

import (
	"image/color"
	"math"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/vg"
)

// span is a run of pixels in one row, to be covered with ink whose A is the coverage.
type span struct {
	from, to int32
	ink      color.RGBA
}

// rasteriser turns shapes and text into spans. Holding spans in place of a whole true-colour
// picture lets each row be painted in the processor's cache.
type rasteriser struct {
	outline *raster.Rasterizer
	scale   float64   // pixels per unit of the page
	top     vg.Length // of the page
	rows    [][]span  // in the order of painting
}

func (p *Page) rasterise(width, height int, scale float64) [][]span {
	r := &rasteriser{raster.NewRasterizer(width, height), scale, p.Size.Y, make([][]span, height)}
	for y := range r.rows {
		r.rows[y] = make([]span, 0, 128) // enough for most rows
	}
	r.outline.UseNonZeroWinding = true
	for _, s := range p.shapes() {
		lines := r.flatten(s.path)
		if s.fill.A != 0 {
			r.fill(lines, s.fill)
		}
		if s.stroke.A != 0 {
			r.stroke(lines, s.paint)
		}
	}
	for _, l := range p.Text.labels {
		r.write(l)
	}
	return r.rows
}

// paint records the outline that has been built, and starts the next.
func (r *rasteriser) paint(ink color.RGBA) {
	r.outline.Rasterize(raster.PainterFunc(func(spans []raster.Span, _ bool) {
		for _, s := range spans {
			ink.A = uint8(s.Alpha >> 8)
			r.rows[s.Y] = append(r.rows[s.Y], span{int32(s.X0), int32(s.X1), ink})
		}
	}))
	r.outline.Clear()
}

func (r *rasteriser) pixel(p vg.Point) r2.Vec {
	return r2.Vec{X: float64(p.X) * r.scale, Y: float64(r.top-p.Y) * r.scale}
}

func toFixed(p r2.Vec) fixed.Point26_6 {
	return fixed.Point26_6{X: fixed.Int26_6(math.Round(64 * p.X)), Y: fixed.Int26_6(math.Round(64 * p.Y))}
}

// flatten returns a path as polylines in pixels. A closed one ends with its first point.
func (r *rasteriser) flatten(path vg.Path) [][]r2.Vec {
	var lines [][]r2.Vec
	for _, step := range path {
		last := len(lines) - 1
		switch step.Type {
		case vg.MoveComp:
			lines = append(lines, []r2.Vec{r.pixel(step.Pos)})
		case vg.LineComp:
			lines[last] = append(lines[last], r.pixel(step.Pos))
		case vg.CloseComp:
			lines[last] = append(lines[last], lines[last][0])
		case vg.ArcComp:
			lines = append(lines, circle(r.pixel(step.Pos), float64(step.Radius)*r.scale))
		}
	}
	return lines
}

// circle has enough sides to stay within a tenth of a pixel of the true one.
func circle(centre r2.Vec, radius float64) []r2.Vec {
	sides := 4 + int(7*math.Sqrt(radius))
	points := make([]r2.Vec, sides+1)
	for k := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(k%sides) / float64(sides))
		points[k] = r2.Vec{X: centre.X + radius*cos, Y: centre.Y - radius*sin}
	}
	return points
}

func (r *rasteriser) fill(polygons [][]r2.Vec, ink color.RGBA) {
	for _, polygon := range polygons {
		r.outline.Start(toFixed(polygon[len(polygon)-1]))
		for _, p := range polygon {
			r.outline.Add1(toFixed(p))
		}
	}
	r.paint(ink)
}

func (r *rasteriser) stroke(lines [][]r2.Vec, pen paint) {
	for _, line := range lines {
		switch {
		case pen.dash > 0:
			for _, dash := range dashes(line, float64(pen.dash)*r.scale, float64(pen.gap)*r.scale) {
				r.addStroke(dash, pen.width)
			}
		case len(line) > 2 && line[0] == line[len(line)-1]:
			// Going on for a pixel gives the last corner its join.
			r.addStroke(append(line, r2.Add(line[0], towards(line[0], line[1], 1))), pen.width)
		default:
			r.addStroke(line, pen.width)
		}
	}
	r.paint(pen.stroke)
}

// towards returns the step from a to b, cut to at most the given length.
func towards(a, b r2.Vec, length float64) r2.Vec {
	step := r2.Sub(b, a)
	return r2.Scale(length/max(r2.Norm(step), length), step)
}

func (r *rasteriser) addStroke(line []r2.Vec, width vg.Length) {
	const shortest = 0.25 // pixels; a shorter segment has no reliable direction in fixed point
	var path raster.Path
	last := line[0]
	path.Start(toFixed(last))
	for _, p := range line[1:] {
		if r2.Norm(r2.Sub(p, last)) >= shortest {
			path.Add1(toFixed(p))
			last = p
		}
	}
	r.outline.AddStroke(path, fixed.Int26_6(64*float64(width)*r.scale), raster.ButtCapper, raster.RoundJoiner)
}

// dashes cuts a line into pieces of length dash that are gap apart.
func dashes(line []r2.Vec, dash, gap float64) [][]r2.Vec {
	at, left, drawing := line[0], dash, true
	pieces := [][]r2.Vec{{at}}
	for _, next := range line[1:] {
		for r2.Norm(r2.Sub(next, at)) > left {
			at = r2.Add(at, towards(at, next, left))
			drawing = !drawing
			if drawing {
				pieces = append(pieces, []r2.Vec{at})
				left = dash
			} else {
				pieces[len(pieces)-1] = append(pieces[len(pieces)-1], at)
				left = gap
			}
		}
		left -= r2.Norm(r2.Sub(next, at))
		at = next
		if drawing {
			pieces[len(pieces)-1] = append(pieces[len(pieces)-1], at)
		}
	}
	return pieces
}

func (r *rasteriser) write(l Label) {
	place := func(p vg.Point) fixed.Point26_6 { return toFixed(r.pixel(p)) }
	for _, s := range l.stretches() {
		l.trace(s, func(op sfnt.SegmentOp, p [3]vg.Point) {
			switch op {
			case sfnt.SegmentOpMoveTo:
				r.outline.Start(place(p[0]))
			case sfnt.SegmentOpLineTo:
				r.outline.Add1(place(p[0]))
			case sfnt.SegmentOpQuadTo:
				r.outline.Add2(place(p[0]), place(p[1]))
			case sfnt.SegmentOpCubeTo:
				r.outline.Add3(place(p[0]), place(p[1]), place(p[2]))
			}
		})
		r.paint(toRGBA(l.Color))
	}
}
