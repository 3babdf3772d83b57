package plotting

import (
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/vg"
)

// mostWidening is the factor by which AutoAspect may widen an axis to make the scales equal.
const mostWidening = 1.5

// view is a panel's frame on the page, with its final axes.
type view struct {
	frame       vg.Rectangle
	x, y        Axis
	categorical bool
}

// newView fits the axes of a panel to the room on the page. For equal scales
// it widens an axis that is free to change, and otherwise narrows the frame.
func newView(t *theme, p plan, room vg.Rectangle) view {
	v := view{frame: room, categorical: p.categorical}
	v.x, v.y = p.limits(t.style)
	size := room.Size()
	perX, perY := v.x.span()/float64(size.X), v.y.span()/float64(size.Y)
	isEqual := p.aspect == EqualAspect || p.isEqual(t.style) && max(perX/perY, perY/perX) <= mostWidening
	if isEqual {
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
	size = v.frame.Size()
	v.x, v.y = v.x.ticked("x", size.X, 52), v.y.ticked("y", size.Y, 42)
	if isEqual || p.square && size.X < 1.2*size.Y { // one scale deserves one step
		v.y.Label, v.y.Ticks = p.Y.Label, p.Y.Ticks
		v.y = v.y.ticked("y", size.Y, 52)
	}
	return v
}

// limits returns the axes with their ends set, before any widening for equal scales.
func (p plan) limits(style Style) (x, y Axis) {
	spread := p.extent.Size()
	x = p.X.fitted(p.extent.Min.X, p.extent.Max.X, spread.Y, style)
	y = p.Y.fitted(p.extent.Min.Y, p.extent.Max.Y, spread.X, style)
	return x, y
}

// shape returns the height of the data's range over its width.
func (p plan) shape(style Style) float64 {
	x, y := p.limits(style)
	return y.span() / x.span()
}

// isEqual reports whether the scales are equal in a frame of natural shape.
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
	return v.frame.Min.Add(vg.Point{X: size.X * vg.Length(v.x.share(p.X)), Y: size.Y * vg.Length(v.y.share(p.Y))})
}
