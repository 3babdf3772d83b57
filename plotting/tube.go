package plotting

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"
)

// curveSamples is the number of even steps at which a curve is evaluated: several to a point of the page.
const curveSamples = 1200

func (t *theme) tubeShade() rgb { return t.colour(1).tint(0.17) }

func (tube Tube) keys(t *theme, layers Layer) (keys []key) {
	curve, band := t.named("prediction f(x)", "f(x)"), t.named("tube f(x) ± ε", "ε-tube")
	if tube.Curve == nil {
		curve, band = "predicted = actual", t.named("tube of ± ε", "ε-tube")
	}
	if layers&Boundary != 0 {
		keys = append(keys, key{name: curve, line: t.boundaryLine()})
	}
	if layers&(Margins|Regions) == 0 {
		return keys
	}
	k := key{name: band, band: white, line: solid(t.tubeShade(), 0.5)}
	if layers&Regions != 0 {
		k.band = t.tubeShade()
	}
	if layers&Margins != 0 {
		k.line = t.marginLine()
	}
	return append(keys, k)
}

// widen returns the extent of the points with room for the band. The diagonal has the same range on both axes.
func (tube Tube) widen(extent r2.Box) r2.Box {
	if tube.Curve == nil {
		low, high := min(extent.Min.X, extent.Min.Y), max(extent.Max.X, extent.Max.Y)
		return r2.Box{Min: r2.Vec{X: low, Y: low}, Max: r2.Vec{X: high, Y: high}}
	}
	room := r2.Vec{Y: min(tube.Epsilon/2, 2*extent.Size().Y)}
	return r2.Box{Min: r2.Sub(extent.Min, room), Max: r2.Add(extent.Max, room)}
}

func (tube Tube) at(x []float64) ([]float64, error) {
	if tube.Curve == nil || len(x) == 0 {
		return x, nil
	}
	y, err := tube.Curve(slices.Clone(x))
	switch {
	case err != nil:
		return nil, err
	case len(y) != len(x):
		return nil, fmt.Errorf("the curve gave %d values for %d places", len(y), len(x))
	case !drawable(y...):
		return nil, errors.New("the curve has a value that is not finite, or too large to draw")
	}
	return y, nil
}

func (tube Tube) trace(t tracer) (tracing, error) {
	x := floats.Span(make([]float64, curveSamples), t.within.Min.X, t.within.Max.X)
	if len(t.points) <= mostSeeds { // a narrow kernel has its peaks and corners at the points
		for _, p := range t.points {
			x = append(x, min(max(p.X, t.within.Min.X), t.within.Max.X))
		}
		slices.Sort(x)
	}
	y, err := tube.at(x)
	if err != nil {
		return tracing{}, err
	}
	shifted := func(by float64) []r2.Vec {
		line := make([]r2.Vec, len(x))
		for k := range line {
			line[k] = r2.Vec{X: x[k], Y: t.y.near(y[k] + by)}
		}
		return line
	}
	upper, lower := shifted(tube.Epsilon), shifted(-tube.Epsilon)
	traced := tracing{
		boundary: strokes{t.place(shifted(0)), t.boundaryLine()},
		margins:  strokes{t.place(upper, lower), t.marginLine()},
	}
	slices.Reverse(lower)
	traced.regions = []layer{area{t.place(append(upper, lower...)), t.tubeShade()}}
	if t.layers&Slack == 0 {
		return traced, nil
	}
	slack, err := tube.slack(t)
	traced.geometry = []layer{slack}
	return traced, err
}

// slack joins each training point outside the band to its edge.
func (tube Tube) slack(t tracer) (strokes, error) {
	points := slackPoints(t.points)
	x := make([]float64, len(points))
	for k, p := range points {
		x[k] = p.X
	}
	fitted, err := tube.at(x)
	segments := strokes{style: t.slackLine()}
	// A free support vector is on the edge, and rounding alone decides on which side.
	negligible := 1e-6 * t.within.Size().Y
	for k, f := range fitted {
		if p := points[k]; math.Abs(p.Y-f) > tube.Epsilon+negligible {
			edge := r2.Vec{X: p.X, Y: f + math.Copysign(tube.Epsilon, p.Y-f)}
			segments.lines = append(segments.lines, t.place([]r2.Vec{p.vec(), edge})...)
		}
	}
	return segments, err
}
