package plotting

import (
	"errors"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/plotting/internal/page"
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

const shades = 40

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

func (h HeatMap) plan(t *theme) (plan, error) {
	isRagged := func(row []float64) bool { return len(row) == 0 || len(row) != len(h.Values[0]) }
	if len(h.Values) == 0 || slices.ContainsFunc(h.Values, isRagged) {
		return plan{}, errors.New("a heat map needs rows of one length")
	}
	scale, columns, rows := h.scale(), len(h.Values[0]), len(h.Values)
	if !drawable(scale.Min, scale.Max) {
		return plan{}, errors.New("a heat map's values must be finite or NaN")
	}
	p := plan{Axes: h.Axes, aspect: FreeAspect, beside: colourBar{theme: t, scale: scale}.room()}
	p.X.Min, p.X.Max = -0.5, float64(columns)-0.5
	p.Y.Min, p.Y.Max = -0.5, float64(rows)-0.5
	if h.Best != nil {
		if column, row := h.Best[0], h.Best[1]; min(column, row) < 0 || column >= columns || row >= rows {
			return plan{}, errors.New("a heat map's best cell must be one of its cells")
		}
		p.keys = append(p.keys, markerKey(bestName, marker{shape: Square, edge: bestOutline(), scale: 1.4}))
	}
	if slices.ContainsFunc(slices.Concat(h.Values...), math.IsNaN) {
		p.keys = append(p.keys, markerKey("no result", marker{shape: Square, fill: lightGrey, scale: 1.5}))
	}
	return p, nil
}

func (h HeatMap) layers(t *theme, v view) ([]layer, error) {
	// Lightness rises steadily, from purple through teal to yellow, so the map also reads in grey.
	stops := []color.Color{rgb(0x440154), rgb(0x3b528b), rgb(0x21918c), rgb(0x5ec962), rgb(0xfde725)}
	ramp, err := moreland.NewLuminance(stops)
	if err != nil {
		return nil, err
	}
	ramp.SetMax(1)
	bar := colourBar{t, h.scale(), make([]color.Color, shades)}
	for k := range bar.colours {
		bar.colours[k], err = ramp.At((float64(k) + 0.5) / shades)
		if err != nil {
			return nil, err
		}
	}
	label := func(column, row int) string {
		if top := decade(max(-bar.scale.Min, bar.scale.Max)); top >= -2 && top < 4 {
			return digits.Fixed(h.Values[row][column], max(2-top, 1))
		}
		return digits.Significant(h.Values[row][column], 3)
	}
	return []layer{cells{v, bar, h.Values, label, h.Best}, bar}, nil
}

// cells are the coloured squares of a heat map, with their values where these fit.
type cells struct {
	view
	colourBar
	values [][]float64
	label  func(column, row int) string
	best   *[2]int
}

func (c cells) rectangle(column, row int) vg.Rectangle {
	x, y := float64(column), float64(row)
	return vg.Rectangle{Min: c.at(r2.Vec{X: x - 0.5, Y: y - 0.5}), Max: c.at(r2.Vec{X: x + 0.5, Y: y + 0.5})}
}

func (c cells) draw(canvas draw.Canvas) {
	for row, values := range c.values {
		// Neighbours of one colour are one rectangle, which keeps the SVG of a fine grid small.
		start := 0
		for column, value := range values {
			if column+1 == len(values) || c.colourOf(values[column+1]) != c.colourOf(value) {
				alike := vg.Rectangle{Min: c.rectangle(start, row).Min, Max: c.rectangle(column, row).Max}
				fillSeamlessly(canvas, alike, c.colourOf(value))
				start = column + 1
			}
		}
	}
	c.writeValues()
	if c.best != nil {
		outline := draw.Crop(draw.Canvas{Rectangle: c.rectangle(c.best[0], c.best[1])}, 1, -1, 1, -1).Path()
		for _, line := range []draw.LineStyle{solid(white, 3.4), bestOutline()} {
			canvas.SetLineStyle(line)
			canvas.Stroke(outline)
		}
	}
}

// writeValues writes all the values, or none if one of them does not fit its cell.
func (c cells) writeValues() {
	const smallest = 6
	room := c.rectangle(0, 0).Size()
	face := c.face(min(12, room.X/3.4, room.Y/1.5), ink).aligned(text.XCenter, text.YCenter)
	if face.Size < smallest || face.Size > room.Y {
		return
	}
	lines := map[[2]int]page.Line{}
	for row, values := range c.values {
		for column, value := range values {
			if math.IsNaN(value) {
				continue
			}
			line := face.set(c.label(column, row))
			if face.width(line) > room.X-2 {
				return
			}
			lines[[2]int{column, row}] = line
		}
	}
	for row, values := range c.values {
		for column, value := range values {
			face.Color = textOn(c.colourOf(value))
			face.write(c.rectangle(column, row).Min.Add(room.Scale(0.5)), lines[[2]int{column, row}])
		}
	}
}

// fillSeamlessly reaches a little up and to the right, beneath the next rectangle: soft edges that only meet
// leave a pale line.
func fillSeamlessly(c draw.Canvas, r vg.Rectangle, colour color.Color) {
	r.Max = r.Max.Add(vg.Point{X: 0.3, Y: 0.3})
	c.SetColor(colour)
	c.Fill(r.Path())
}
