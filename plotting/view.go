package plotting

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	tickLength  = 3.5
	tickGap     = 6.5 // from the frame to a tick's label
	longestTick = 110
)

// view is a panel's frame on the page, with its final axes.
type view struct {
	frame vg.Rectangle
	x, y  Axis
}

// newView fits the axes of a panel to the room on the page. For equal scales
// it widens an axis that is free to change, and otherwise narrows the frame.
func newView(t *theme, p plan, room vg.Rectangle) view {
	v := view{frame: room}
	v.x, v.y = p.limits(t.style)
	if size := room.Size(); p.isEqual(t.style) {
		perX, perY := v.x.span()/float64(size.X), v.y.span()/float64(size.Y)
		switch {
		case perX < perY && !p.X.isFixed():
			v.x = v.x.widened(perY * float64(size.X))
		case perX < perY:
			v.frame.Max.X = room.Min.X + vg.Length(v.x.span()/perY)
		case !p.Y.isFixed():
			v.y = v.y.widened(perX * float64(size.Y))
		default:
			v.frame.Min.Y = room.Max.Y - vg.Length(v.y.span()/perX)
		}
	}
	size := v.frame.Size()
	v.x, v.y = v.x.ticked("x", size.X, 52), v.y.ticked("y", size.Y, 42)
	if p.isEqual(t.style) { // one scale deserves one step
		v.y.Label, v.y.Ticks = p.Y.Label, p.Y.Ticks
		v.y = v.y.ticked("y", size.Y, 52)
	}
	return v
}

// limits returns the axes with their ends set, before any widening for equal scales.
func (p plan) limits(style Style) (x, y Axis) {
	spread := p.extent.Size()
	return p.X.fitted(p.extent.Min.X, p.extent.Max.X, spread.Y, style), p.Y.fitted(p.extent.Min.Y, p.extent.Max.Y, spread.X, style)
}

// shape returns the height of the data's range over its width.
func (p plan) shape(style Style) float64 {
	x, y := p.limits(style)
	return y.span() / x.span()
}

func (p plan) isEqual(style Style) bool {
	if p.aspect != AutoAspect {
		return p.aspect == EqualAspect
	}
	shape := p.shape(style)
	return style == Annotated && !p.X.isFixed() && !p.Y.isFixed() && shape > 0.45 && shape < 1.45
}

func (v view) box() r2.Box { return r2.NewBox(v.x.Min, v.y.Min, v.x.Max, v.y.Max) }

// at returns the place of a data point on the page.
func (v view) at(p r2.Vec) vg.Point {
	size := v.frame.Size()
	return v.frame.Min.Add(vg.Point{
		X: size.X * vg.Length((p.X-v.x.Min)/v.x.span()),
		Y: size.Y * vg.Length((p.Y-v.y.Min)/v.y.span()),
	})
}

// frame is the box around a panel, with ticks and labels.
type frame struct {
	*theme
	view
}

// leftOfFrame returns the room that the vertical axis needs.
func (f frame) leftOfFrame() vg.Length {
	width := f.widestTick(f.y) + tickGap
	if f.y.Label != "" {
		width += f.labelFace().leading() + 1
	}
	return width
}

// belowFrame returns the room that the horizontal axis needs.
func (f frame) belowFrame() vg.Length {
	height := tickGap + f.smallFace().Font.Size
	if f.x.Label != "" {
		height += f.labelFace().leading()
	}
	return height
}

func (f frame) tickLabel(tick plot.Tick) string {
	return f.smallFace().shorten(tick.Label, longestTick)
}

func (f frame) widestTick(a Axis) (widest vg.Length) {
	for _, tick := range a.Ticks {
		widest = max(widest, f.smallFace().width(f.tickLabel(tick)))
	}
	return widest
}

// Plot implements plot.Plotter.
func (f frame) Plot(c draw.Canvas, _ *plot.Plot) {
	c.SetLineStyle(f.line())
	c.Stroke(f.frame.Path())
	size, middle := f.frame.Size(), c.Center()
	f.drawTicks(c, f.x, vg.Point{X: 1}, f.widestTick(f.x)+5, f.smallFace().aligned(text.XCenter, text.YTop))
	f.drawTicks(c, f.y, vg.Point{Y: 1}, f.smallFace().Font.Size+1, f.smallFace().aligned(text.XRight, text.YCenter))

	face := f.labelFace().aligned(text.XCenter, text.YBottom)
	c.FillText(face.Style, vg.Point{X: middle.X, Y: c.Min.Y - f.belowFrame() + 2}, face.shorten(f.x.Label, size.X+10))
	left := c.Min.X - f.leftOfFrame() + 0.75*face.Font.Size
	c.FillText(face.rotated(math.Pi/2).Style, vg.Point{X: left, Y: middle.Y}, face.shorten(f.y.Label, size.Y+30))
}

func (f frame) line() draw.LineStyle {
	if f.style == Article {
		return solid(black, 0.6)
	}
	return solid(darkGrey, 0.7)
}

// drawTicks draws the ticks of the axis that runs in the direction along, leaving out labels closer than apart.
func (f frame) drawTicks(c draw.Canvas, a Axis, along vg.Point, apart vg.Length, face typeface) {
	inward := vg.Point{X: along.Y, Y: along.X}
	length, depth := f.frame.Size().Dot(along), f.frame.Size().Dot(inward)
	last := -2 * apart
	for _, tick := range a.Ticks {
		distance := length * vg.Length((tick.Value-a.Min)/a.span())
		if distance < -0.01 || distance > length+0.01 || distance-last < apart {
			continue
		}
		last = distance
		across := func(by vg.Length) vg.Point { return f.frame.Min.Add(along.Scale(distance)).Add(inward.Scale(by)) }
		if f.style == Article {
			c.StrokeLines(f.line(), []vg.Point{across(0), across(5)}, []vg.Point{across(depth), across(depth - 5)})
		} else {
			c.StrokeLines(f.line(), []vg.Point{across(0), across(-tickLength)})
		}
		c.FillText(face.Style, across(-tickGap), f.tickLabel(tick))
	}
}
