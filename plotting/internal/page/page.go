// Package page records a gonum/plot drawing once and writes it as PNG, SVG and PDF, with the same text in each.
//
// It stands in for three of gonum's back ends, each for a measured reason:
//   - vgimg takes 134 ms for the shapes of a usual figure at 300 DPI, and this package 18 ms (BenchmarkPNG).
//     That would more than double the time of a run of all the built-in experiments.
//   - vgsvg names one font with no fallback, and loses the alignment of text.
//   - vgpdf writes text in Windows-1252, so that α comes out as Î±, and adds 217 kB for each face, which it embeds
//     whole. This package calls fpdf, the library beneath vgpdf, which can embed just the characters that are used.
package page

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// Page is a white vg.Canvas for paths of lines and whole circles, in opaque colours and with no transforms.
// Text goes through its Typesetter and lies above the paths.
type Page struct {
	recorder.Canvas
	Text *Typesetter
	// Size is the extent of the drawing, and Zoom the factor from it to the size on paper.
	Size vg.Point
	Zoom float64
}

// shape is a path with its paint. A colour with A = 0 is no paint.
type shape struct {
	path vg.Path
	paint
}

type paint struct {
	fill, stroke color.RGBA
	width        vg.Length
	dash, gap    vg.Length
}

// shapes resolves the recorded actions. A path that is filled and then stroked is one shape.
func (p *Page) shapes() []shape {
	var shapes []shape
	var ink color.RGBA
	var pen paint
	for _, action := range p.Actions {
		switch a := action.(type) {
		case *recorder.SetColor:
			ink = toRGBA(a.Color)
		case *recorder.SetLineWidth:
			pen.width = a.Width
		case *recorder.SetLineDash:
			pen.dash, pen.gap = 0, 0
			if len(a.Dashes) == 2 {
				pen.dash, pen.gap = a.Dashes[0], a.Dashes[1]
			}
		case *recorder.Fill:
			shapes = append(shapes, shape{a.Path, paint{fill: ink}})
		case *recorder.Stroke:
			if pen.width <= 0 {
				continue
			}
			s := shape{a.Path, pen}
			s.stroke = ink
			last := len(shapes) - 1
			if last >= 0 && shapes[last].stroke.A == 0 && samePath(shapes[last].path, a.Path) {
				s.fill, shapes = shapes[last].fill, shapes[:last]
			}
			shapes = append(shapes, s)
		}
	}
	return shapes
}

// circle returns the centre and radius of a shape that is a circle.
func (s shape) circle() (centre vg.Point, radius vg.Length, ok bool) {
	if len(s.path) != 1 || s.path[0].Type != vg.ArcComp {
		return vg.Point{}, 0, false
	}
	return s.path[0].Pos, s.path[0].Radius, true
}

// groups returns the shapes in order, with neighbours of one paint together.
func (p *Page) groups() [][]shape {
	var groups [][]shape
	for shapes := p.shapes(); len(shapes) > 0; {
		alike := 1
		for alike < len(shapes) && shapes[alike].paint == shapes[0].paint {
			alike++
		}
		groups = append(groups, shapes[:alike])
		shapes = shapes[alike:]
	}
	return groups
}

func samePath(a, b vg.Path) bool {
	return slices.EqualFunc(a, b, func(p, q vg.PathComp) bool {
		return p.Type == q.Type && p.Pos == q.Pos && p.Radius == q.Radius
	})
}

func toRGBA(c color.Color) color.RGBA { return color.RGBAModel.Convert(c).(color.RGBA) }
