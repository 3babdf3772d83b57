package plotting

import (
	"errors"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/svmlab/svmlab/internal/digits"
)

// HeatMap is a panel of scores over a grid of two settings.
// The cell in a column and row is centred on those whole numbers, which is where Ticks belong.
type HeatMap struct {
	Axes
	// Values holds the rows from the bottom up. NaN is a cell with no score.
	Values [][]float64
	// Label names the colour bar.
	Label string
	// Best, if not nil, is the column and row of a cell to outline.
	Best *[2]int
}

const (
	shades       = 40
	barGap       = 10
	barWidth     = 11
	barLabelRoom = 56
)

func bestOutline() draw.LineStyle { return solid(0xd55e00, 2) }

// scale returns the axis of the colour bar.
func (h HeatMap) scale() Axis {
	a := Axis{Label: h.Label}
	if scores := slices.DeleteFunc(slices.Concat(h.Values...), math.IsNaN); len(scores) > 0 {
		a.Min, a.Max = slices.Min(scores), slices.Max(scores)
	}
	if !resolvable(a.Min, a.Max) {
		a = a.widened(max(math.Abs(a.Max)/10, 0.01))
	}
	return a
}

func (h HeatMap) plan(*theme) (plan, error) {
	if len(h.Values) == 0 || slices.ContainsFunc(h.Values, func(row []float64) bool { return len(row) == 0 || len(row) != len(h.Values[0]) }) {
		return plan{}, errors.New("a heat map needs rows of one length")
	}
	if scale := h.scale(); !drawable(scale.Min, scale.Max) {
		return plan{}, errors.New("a heat map's values must be finite or NaN")
	}
	p := plan{Axes: h.Axes, aspect: FreeAspect, beside: barGap + barWidth + barLabelRoom}
	p.X.Min, p.X.Max = -0.5, float64(len(h.Values[0]))-0.5
	p.Y.Min, p.Y.Max = -0.5, float64(len(h.Values))-0.5
	if h.Best != nil {
		if column, row := h.Best[0], h.Best[1]; min(column, row) < 0 || column >= len(h.Values[0]) || row >= len(h.Values) {
			return plan{}, errors.New("a heat map's best cell must be one of its cells")
		}
		p.keys = append(p.keys, markerKey(bestName, marker{shape: square, edge: bestOutline(), scale: 1.4}))
	}
	if slices.ContainsFunc(slices.Concat(h.Values...), math.IsNaN) {
		p.keys = append(p.keys, markerKey("no result", marker{shape: square, fill: lightGrey, scale: 1.5}))
	}
	return p, nil
}

func (h HeatMap) layers(t *theme, v view) ([]plot.Plotter, error) {
	// Lightness rises steadily, from purple through teal to yellow, so the map also reads in grey.
	ramp, err := moreland.NewLuminance([]color.Color{rgb(0x440154), rgb(0x3b528b), rgb(0x21918c), rgb(0x5ec962), rgb(0xfde725)})
	if err != nil {
		return nil, err
	}
	ramp.SetMax(1)
	colours := make([]color.Color, shades)
	for k := range colours {
		if colours[k], err = ramp.At((float64(k) + 0.5) / shades); err != nil {
			return nil, err
		}
	}
	scale := h.scale()
	return []plot.Plotter{cells{t, v, h, scale, colours}, colourBar{t, scale, colours}}, nil
}

// cells are the coloured squares of a heat map, with their values where these fit.
type cells struct {
	*theme
	view
	heat    HeatMap
	scale   Axis
	colours []color.Color
}

func (c cells) rectangle(column, row int) vg.Rectangle {
	x, y := float64(column), float64(row)
	return vg.Rectangle{Min: c.at(r2.Vec{X: x - 0.5, Y: y - 0.5}), Max: c.at(r2.Vec{X: x + 0.5, Y: y + 0.5})}
}

// Plot implements plot.Plotter.
func (c cells) Plot(canvas draw.Canvas, _ *plot.Plot) {
	for row, values := range c.heat.Values {
		// Neighbours of one colour are one rectangle, which keeps the SVG of a fine grid small.
		start := 0
		for column, value := range values {
			if colour := c.cellColour(value); column+1 == len(values) || c.cellColour(values[column+1]) != colour {
				fillSeamlessly(canvas, vg.Rectangle{Min: c.rectangle(start, row).Min, Max: c.rectangle(column, row).Max}, colour)
				start = column + 1
			}
			if !math.IsNaN(value) {
				c.drawValue(canvas, c.rectangle(column, row), value)
			}
		}
	}
	if best := c.heat.Best; best != nil {
		outline := draw.Crop(draw.Canvas{Rectangle: c.rectangle(best[0], best[1])}, 1, -1, 1, -1).Path()
		for _, line := range []draw.LineStyle{solid(white, 3.4), bestOutline()} {
			canvas.SetLineStyle(line)
			canvas.Stroke(outline)
		}
	}
}

func (c cells) shade(value float64) int {
	return int(min(max(shades*(value-c.scale.Min)/c.scale.span()+1e-6, 0), shades-1))
}

func (c cells) cellColour(value float64) color.Color {
	if math.IsNaN(value) {
		return lightGrey
	}
	return c.colours[c.shade(value)]
}

func (c cells) drawValue(canvas draw.Canvas, cell vg.Rectangle, value float64) {
	face := c.face(min(10, cell.Size().X/3.4, cell.Size().Y/1.5), ink).aligned(text.XCenter, text.YCenter)
	if c.shade(value) < shades*0.55 {
		face.Color = white
	}
	label := digits.Significant(value, 3)
	if top := decade(max(-c.scale.Min, c.scale.Max)); top >= -2 && top < 4 {
		label = digits.Fixed(value, max(2-top, 1))
	}
	if face.Font.Size >= 6 && face.width(label) < cell.Size().X {
		canvas.FillText(face.Style, cell.Min.Add(cell.Size().Scale(0.5)), label)
	}
}

// fillSeamlessly reaches a little up and to the right, beneath the next rectangle: soft edges that only meet leave a pale line.
func fillSeamlessly(c draw.Canvas, r vg.Rectangle, colour color.Color) {
	r.Max = r.Max.Add(vg.Point{X: 0.3, Y: 0.3})
	c.SetColor(colour)
	c.Fill(r.Path())
}

// colourBar is the scale to the right of a heat map.
type colourBar struct {
	*theme
	scale   Axis
	colours []color.Color
}

// Plot implements plot.Plotter.
func (b colourBar) Plot(c draw.Canvas, _ *plot.Plot) {
	left, right := c.Max.X+barGap, c.Max.X+barGap+barWidth
	for k, colour := range b.colours {
		band := vg.Rectangle{Min: vg.Point{X: left, Y: c.Y(float64(k) / shades)}, Max: vg.Point{X: right, Y: c.Y(float64(k+1) / shades)}}
		fillSeamlessly(c, band, colour)
	}
	scale := b.scale.ticked("value", c.Size().Y, 42)
	face, widest := b.smallFace().aligned(text.XLeft, text.YCenter), vg.Length(0)
	for _, tick := range scale.Ticks {
		y := c.Y((tick.Value - scale.Min) / scale.span())
		c.StrokeLine2(solid(darkGrey, 0.7), right, y, right+tickLength, y)
		c.FillText(face.Style, vg.Point{X: right + tickGap, Y: y}, tick.Label)
		widest = max(widest, face.width(tick.Label))
	}
	face = b.labelFace().aligned(text.XCenter, text.YTop).rotated(math.Pi / 2)
	c.FillText(face.Style, vg.Point{X: right + tickGap + widest + 7, Y: c.Center().Y}, face.shorten(scale.Label, c.Size().Y))
}
