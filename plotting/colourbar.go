package plotting

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// colourBar is the scale to the right of a heat map.
type colourBar struct {
	*theme
	scale   Axis
	colours []color.Color
}

func (b colourBar) colourOf(value float64) color.Color {
	if math.IsNaN(value) {
		return lightGrey
	}
	return b.colours[int(min(max(shades*b.scale.share(value)+1e-6, 0), shades-1))]
}

// edges returns the distances of the bar's sides from the frame.
func (b colourBar) edges() (left, right vg.Length) { return 1.4 * b.tickGap, 3 * b.tickGap }

// ticks returns the scale with five ticks or so, whatever the bar's height, and their labels.
func (b colourBar) ticks() (Axis, tickText) {
	scale := b.scale.ticked("value", 4.5, 1)
	return scale, setTicks(scale, b.smallFace().aligned(text.XLeft, text.YCenter), 110, 1)
}

// room returns the width of the bar with its ticks and a label, which has two lines in a tight figure.
func (b colourBar) room() vg.Length {
	_, right := b.edges()
	scale, labels := b.ticks()
	width, _ := labels.size()
	return right + b.tickGap + width + 4 + vg.Length(b.labelLines(scale.Label))*b.labelFace().leading()
}

func (b colourBar) labelLines(label string) int {
	const lowFrame = 105
	if b.isTight {
		return len(b.labelFace().wrap(label, lowFrame, 2))
	}
	return 1
}

func (b colourBar) draw(c draw.Canvas) {
	left, right := b.edges()
	left, right = c.Max.X+left, c.Max.X+right
	band := func(from, to float64) vg.Rectangle {
		return vg.Rectangle{Min: vg.Point{X: left, Y: c.Y(from)}, Max: vg.Point{X: right, Y: c.Y(to)}}
	}
	for k, colour := range b.colours {
		fillSeamlessly(c, band(float64(k)/shades, float64(k+1)/shades), colour)
	}
	c.SetLineStyle(solid(darkGrey, 0.7))
	c.Stroke(band(0, 1).Path())
	scale, labels := b.ticks()
	last := vg.Length(math.Inf(-1))
	for k, tick := range scale.Ticks {
		if y := c.Y(scale.share(tick.Value)); y-last >= labels.face.Size {
			c.StrokeLine2(solid(darkGrey, 0.7), right, y, right+b.tickLength, y)
			labels.face.writeLines(vg.Point{X: right + b.tickGap, Y: y}, labels.lines[k])
			last = y
		}
	}
	width, _ := labels.size()
	face := b.labelFace().aligned(text.XCenter, text.YTop).rotated(math.Pi / 2)
	lines := face.wrap(scale.Label, c.Size().Y+12, b.labelLines(scale.Label))
	face.writeLines(vg.Point{X: right + b.tickGap + width + 5, Y: c.Center().Y}, lines)
}
