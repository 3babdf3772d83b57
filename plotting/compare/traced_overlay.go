package compare

import (
	"image"
	"image/color"
	"image/draw"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/gonum/spatial/r2"
)

// Points are the training points of the two classes, in data units.
type Points struct{ Negative, Positive []r2.Vec }

// Overlay draws the frame, the boundary and the points over the published picture.
// The parts of the published curve that are too far from the boundary are marked in yellow.
func (m *Measurement) Overlay(points Points) image.Image {
	under := m.picture.image
	canvas := image.NewRGBA(under.Rect)
	copy(canvas.Pix, under.Pix)
	// A veil sets their drawing back from ours.
	draw.Draw(canvas, canvas.Rect, image.NewUniform(color.NRGBA{255, 255, 255, 70}), image.Point{}, draw.Over)
	dc := m.context(canvas)
	for i := 0; i < len(m.strays); i += 2 {
		q := m.picture.plot.toPixel.Apply(m.strays[i])
		dc.DrawCircle(q.X, q.Y, 3*m.penWidth())
	}
	dc.SetColor(color.NRGBA{255, 200, 0, 110})
	dc.Fill()
	m.draw(dc, points)
	return canvas
}

// Drawing draws what Overlay adds on white instead, at the published picture's size and scale.
func (m *Measurement) Drawing(points Points) image.Image {
	canvas := image.NewRGBA(m.picture.image.Rect)
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	m.draw(m.context(canvas), points)
	return canvas
}

func (m *Measurement) context(canvas *image.RGBA) *gg.Context {
	dc := gg.NewContextForRGBA(canvas)
	dc.Translate(0.5, 0.5) // gg counts from the corner of a pixel
	return dc
}

func (m *Measurement) penWidth() float64 { return max(m.picture.plot.frame.diagonal()/700, 1) }

func (m *Measurement) draw(dc *gg.Context, points Points) {
	plot, width := m.picture.plot, m.penWidth()
	frame := plot.frame.rect()
	dc.SetLineWidth(width)
	dc.DrawRectangle(frame.Min.X, frame.Min.Y, frame.Size().X, frame.Size().Y)
	dc.SetHexColor(frameColor)
	dc.Stroke()

	m.drawClass(dc, points.Negative, "#004488", func(q r2.Vec) { dc.DrawCircle(q.X, q.Y, 1.8*width) })
	m.drawClass(dc, points.Positive, "#994400", func(q r2.Vec) { dc.DrawRegularPolygon(3, q.X, q.Y, 2.8*width, 0) })

	for _, branch := range m.boundary {
		dc.NewSubPath()
		for i := 0; i < len(branch)+2; i += 3 {
			q := plot.toPixel.Apply(branch[min(i, len(branch)-1)])
			dc.LineTo(q.X, q.Y)
		}
	}
	// Dashes let the published line show through, in a colour that is not its own.
	dc.SetHexColor("#e6007e")
	if plot.shade.Cr > neutralChroma {
		dc.SetHexColor("#00a0e6")
	}
	dc.SetDash(9*width, 5*width)
	dc.SetLineCapButt()
	dc.SetLineWidth(2 * width)
	dc.Stroke()
}

func (m *Measurement) drawClass(dc *gg.Context, points []r2.Vec, hex string, marker func(r2.Vec)) {
	toPixel := m.picture.toData.Inverse()
	dc.SetHexColor(hex)
	for i := 0; i < len(points); i += 1 + len(points)/maxDrawn {
		if q := toPixel.Apply(points[i]); m.picture.plot.frame.rect().Contains(q) {
			marker(q)
		}
	}
	dc.Fill()
}
