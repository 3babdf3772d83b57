package plotting

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Curves is a panel of scores against a setting, such as a validation curve, or of one rate against another.
type Curves struct {
	Axes
	Series []Series
	// Best, if not nil, is a point to ring.
	Best *r2.Vec
	// Square asks for a square frame, unless the figure has a size of its own.
	Square bool
}

// Series is one curve. A NaN in Y leaves a gap. One with no Name is left out of the legend.
type Series struct {
	Name string
	X, Y []float64
	// Symbol chooses the colour and shape, which are those of the class of this number.
	Symbol int
	// Unjoined draws the points alone, for settings that have no order.
	Unjoined bool
	// Unmarked draws the line alone. Symbol then also chooses its dashes, so that curves differ in grey.
	Unmarked bool
	// Reference draws a thin grey line alone, such as the score of chance.
	Reference bool
	// Spread, if not nil, is half the length of an error bar at each point. NaN is no bar.
	Spread []float64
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

// bars returns the two ends of each error bar.
func (s Series) bars() (bars [][]r2.Vec) {
	for k, spread := range s.Spread {
		if spread > 0 && !math.IsNaN(s.Y[k]) {
			bars = append(bars, []r2.Vec{{X: s.X[k], Y: s.Y[k] - spread}, {X: s.X[k], Y: s.Y[k] + spread}})
		}
	}
	return bars
}

func (s Series) class() int { return max(s.Symbol, 0) }

func (s Series) hasSymbols() bool { return !s.Unmarked && !s.Reference }

func (s Series) line(t *theme) draw.LineStyle {
	line := solid(t.lineColour(s.class()), 1.4)
	switch {
	case s.Reference:
		return dashed(grey, 0.9, 3, 2.5)
	case s.Unjoined:
		line.Width = 0
	case s.Unmarked:
		line.Width = 1.6
		line.Dashes = [][]vg.Length{nil, {6, 2}, {1.6, 1.8}, {9, 3}, {3.5, 3}}[s.class()%5]
	}
	return t.weighted(line)
}

func (s Series) key(t *theme) key {
	k := key{name: s.Name, line: s.line(t)}
	if s.hasSymbols() {
		k.marker = new(t.symbol(s.class(), false))
	}
	return k
}

func (c Curves) plan(t *theme) (plan, error) {
	p := plan{Axes: c.Axes, extent: geometry.NoBox(), aspect: FreeAspect, square: c.Square}
	for _, s := range c.Series {
		if len(s.X) != len(s.Y) {
			return plan{}, fmt.Errorf("the curve %q has %d values of X and %d of Y", s.Name, len(s.X), len(s.Y))
		}
		if s.Spread != nil && len(s.Spread) != len(s.Y) {
			return plan{}, fmt.Errorf("the curve %q has %d spreads for %d points", s.Name, len(s.Spread), len(s.Y))
		}
		for _, point := range slices.Concat(append(s.pieces(), s.bars()...)...) {
			p.extent = geometry.Include(p.extent, point)
		}
		if s.Name != "" {
			p.keys = append(p.keys, s.key(t))
		}
	}
	if p.extent == geometry.NoBox() {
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

func (c Curves) layers(t *theme, v view) ([]layer, error) {
	grid := strokes{style: solid(lightGrey, 0.6)}
	for _, tick := range v.y.Ticks {
		grid.lines = append(grid.lines, v.place([]r2.Vec{{X: v.x.Min, Y: tick.Value}, {X: v.x.Max, Y: tick.Value}})...)
	}
	layers := []layer{grid}
	var points []Point
	for _, s := range c.Series {
		layers = append(layers, s.errorBars(t, v), strokes{v.place(s.pieces()...), s.line(t)})
		if s.hasSymbols() {
			points = append(points, c.points(s)...)
		}
	}
	symbols := newCloud(t, v, points, []markStyle{{mark: FreeVector, marker: freeRing(), light: freeRing()}})
	symbols.radius = min(symbols.radius, legendRadius)
	return append(layers, symbols), nil
}

func (c Curves) points(s Series) []Point {
	var points []Point
	for _, at := range slices.Concat(s.pieces()...) {
		point := Point{X: at.X, Y: at.Y, Class: s.class()}
		if c.Best != nil && *c.Best == at {
			point.Marks = FreeVector // for its ring
		}
		points = append(points, point)
	}
	return points
}

func (s Series) errorBars(t *theme, v view) strokes {
	bars := strokes{style: t.weighted(solid(t.lineColour(s.class()), 0.8))}
	serif := vg.Point{X: min(2.5, v.frame.Size().X/vg.Length(4*len(s.X)))}
	for _, bar := range s.bars() {
		low, high := v.at(bar[0]), v.at(bar[1])
		bars.lines = append(bars.lines, []vg.Point{low, high},
			[]vg.Point{low.Sub(serif), low.Add(serif)}, []vg.Point{high.Sub(serif), high.Add(serif)})
	}
	return bars
}
