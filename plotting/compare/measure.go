package compare

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/contour"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/verdict"
)

// Measurement compares one boundary with the published curve.
type Measurement struct {
	Match bool
	// Reason says why the two do not match. It is empty if they do.
	Reason string
	// Pixels is the distance within which 95% of the published curve lies from the boundary or,
	// if the boundary has parts that the picture lacks, the greater distance of those parts.
	// It is +Inf when the boundary does not enter the frame.
	Pixels float64
	// Distance is the same in data units.
	Distance float64
	// Line is the published curve if that is straight, and otherwise nil.
	Line *Line

	picture  *Picture
	boundary curves
	strays   []r2.Vec // published points beyond the tolerance
}

// Line is x₂ = Slope·x₁ + Intercept or, if Vertical, x₁ = Intercept.
type Line struct {
	Slope, Intercept float64
	Vertical         bool
}

// Measure compares the boundary of g with the published curve. They match if the boundary runs along
// all of that curve, and has no part of its own where the picture would have shown it.
func (p *Picture) Measure(g Decision) (*Measurement, error) {
	c := comparison{tracedPlot: p.plot, tolerance: p.tolerance / p.plot.shrink}
	if err := c.traceLevels(g, p.toData); err != nil {
		return nil, err
	}
	published := c.publishedCurve()
	points := pointsOf(published)
	m := &Measurement{picture: p, boundary: c.boundary}
	m.Line = straightLine(published[0].path, points, p.plot.toPixel.Then(p.toData))
	if len(c.boundary) == 0 {
		m.setDistance(nil)
		m.Reason = "the computed boundary does not enter the frame"
		return m, nil
	}
	steps := make([]r2.Vec, len(points))
	for i, q := range points {
		steps[i], _ = c.boundary.nearest(q)
		if r2.Norm(steps[i]) > c.tolerance {
			m.strays = append(m.strays, q)
		}
	}
	m.setDistance(steps)
	if m.Pixels > p.tolerance {
		m.Reason = fmt.Sprintf("%.0f%% of the published curve is more than %.3g pixels from the computed boundary",
			100*float64(len(m.strays))/float64(len(points)), p.tolerance)
	} else if extra := c.unpublished(points, published[0].pen); len(extra) > 0 {
		m.setDistance(geometry.StepsTo(points, extra))
		middle := p.plot.toPixel.Apply(extra[len(extra)/2])
		m.Reason = fmt.Sprintf("the picture has no line where the computed boundary passes pixel (%.0f, %.0f)",
			middle.X, middle.Y)
	}
	m.Match = m.Reason == ""
	return m, nil
}

// setDistance measures steps on the canvas.
func (m *Measurement) setDistance(steps []r2.Vec) {
	toPixel := m.picture.plot.toPixel
	m.Pixels = verdict.Distance(steps, toPixel)
	m.Distance = verdict.Distance(steps, toPixel.Then(m.picture.toData))
}

// traceLevels finds the boundary and the margins of g on the canvas.
func (c *comparison) traceLevels(g Decision, toData geometry.Affine) error {
	onCanvas := func(points *mat.Dense) ([]float64, error) {
		n, _ := points.Dims()
		data := mat.NewDense(n, 2, nil)
		for i := range n {
			x := toData.Apply(c.toPixel.Apply(r2.Vec{X: points.At(i, 0), Y: points.At(i, 1)}))
			data.SetRow(i, []float64{x.X, x.Y})
		}
		return g(data)
	}
	field := contour.NewField(onCanvas, contour.Grid{Box: c.Bounds(), Cells: 64, Halvings: 2})
	for i, into := range [...]*curves{&c.margins[0], &c.boundary, &c.margins[1]} {
		traced, err := field.Above(float64(i - 1))
		if err != nil {
			return err
		}
		for _, line := range traced.Lines {
			if p := resample(line); len(p) > 1 {
				*into = append(*into, p)
			}
		}
	}
	return nil
}

// straightLine returns the line of the longest stroke, in data units, if nearly all the points lie on it.
func straightLine(longest, points path, toData geometry.Affine) *Line {
	const reach = 1.2
	on := fitLine(longest).near(points, 2*reach)
	if len(on) > 0 {
		on = fitLine(on).near(points, reach)
	}
	if 10*len(on) < 9*len(points) {
		return nil
	}
	fit := fitLine(on)
	point := toData.Apply(fit.point)
	direction := toData.Stretch(fit.direction)
	// A line that leans by less than half a pixel over its length cannot be told from a vertical one.
	vertical := r2.Unit(toData.Inverse().Stretch(r2.Vec{Y: 1}))
	if math.Abs(r2.Cross(vertical, fit.direction))*points.extent() < 0.5 {
		return &Line{Intercept: point.X, Vertical: true}
	}
	slope := direction.Y / direction.X
	return &Line{Slope: slope, Intercept: point.Y - slope*point.X}
}
