// Package page records a gonum/plot drawing once and writes it as PNG and as SVG.
//
// It stands in for gonum's vgimg and vgsvg. The first needs over 100 ms for a picture at 300 DPI;
// the second names one font with no fallback and loses the alignment of text.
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
			if last := len(shapes) - 1; last >= 0 && shapes[last].stroke.A == 0 && samePath(shapes[last].path, a.Path) {
				s.fill, shapes = shapes[last].fill, shapes[:last]
			}
			shapes = append(shapes, s)
		}
	}
	return shapes
}

func samePath(a, b vg.Path) bool {
	return slices.EqualFunc(a, b, func(p, q vg.PathComp) bool {
		return p.Type == q.Type && p.Pos == q.Pos && p.Radius == q.Radius
	})
}

func toRGBA(c color.Color) color.RGBA { return color.RGBAModel.Convert(c).(color.RGBA) }
