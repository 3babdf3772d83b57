package plotting

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Curves is a panel of scores against a setting, such as a validation curve.
type Curves struct {
	Axes
	Series []Series
	// Best, if not nil, is a point to ring.
	Best *r2.Vec
}

// Series is one curve. A NaN in Y leaves a gap.
type Series struct {
	Name string
	X, Y []float64
	// Symbol chooses the colour and shape, which are those of the class of this number.
	Symbol int
	// Unjoined draws the points alone, for settings that have no order.
	Unjoined bool
}

const bestName = "best setting"

// pieces returns the stretches of the curve between its gaps.
func (s Series) pieces() [][]r2.Vec {
	pieces := [][]r2.Vec{nil}
	for k, y := range s.Y {
		if math.IsNaN(y) {
			pieces = append(pieces, nil)
		} else {
			pieces[len(pieces)-1] = append(pieces[len(pieces)-1], r2.Vec{X: s.X[k], Y: y})
		}
	}
	return pieces
}

func (s Series) class() int { return max(s.Symbol, 0) }

func (s Series) line(t *theme) draw.LineStyle {
	if s.Unjoined {
		return solid(t.colour(s.class()), 0)
	}
	return solid(t.colour(s.class()), 1.4)
}

func (c Curves) plan(t *theme) (plan, error) {
	p := plan{Axes: c.Axes, extent: noExtent(), aspect: FreeAspect}
	for _, s := range c.Series {
		if len(s.X) != len(s.Y) {
			return plan{}, fmt.Errorf("the curve %q has %d values of X and %d of Y", s.Name, len(s.X), len(s.Y))
		}
		for _, piece := range s.pieces() {
			for _, point := range piece {
				p.extent = extend(p.extent, point)
			}
		}
		k := markerKey(s.Name, t.symbol(s.class(), false))
		k.line = s.line(t)
		p.keys = append(p.keys, k)
	}
	if p.extent == noExtent() {
		return plan{}, errors.New("a panel of curves needs at least one point")
	}
	if low, high := p.extent.Min.Y, p.extent.Max.Y; low == high { // a flat curve says nothing of the scale
		p.extent.Min.Y, p.extent.Max.Y = low-math.Abs(low)/20, high+math.Abs(high)/20
	}
	if c.Best != nil {
		p.keys = append(p.keys, markerKey(bestName, freeRing()))
	}
	return p, nil
}

func (c Curves) layers(t *theme, v view) ([]plot.Plotter, error) {
	grid := strokes{style: solid(lightGrey, 0.6)}
	for _, tick := range v.y.Ticks {
		y := v.at(r2.Vec{Y: tick.Value}).Y
		grid.lines = append(grid.lines, []vg.Point{{X: v.frame.Min.X, Y: y}, {X: v.frame.Max.X, Y: y}})
	}
	layers := []plot.Plotter{grid}
	var points []Point
	for _, s := range c.Series {
		layers = append(layers, strokes{v.place(s.pieces()...), s.line(t)})
		for k, y := range s.Y {
			point := Point{X: s.X[k], Y: y, Class: s.class()}
			if c.Best != nil && *c.Best == point.vec() {
				point.Marks = FreeVector // for its ring
			}
			if !math.IsNaN(y) {
				points = append(points, point)
			}
		}
	}
	symbols := newCloud(t, v, points)
	symbols.radius = min(symbols.radius, legendRadius)
	return append(layers, symbols), nil
}
