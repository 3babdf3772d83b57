package compare

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/plotting/internal/digitise"
)

// affine maps (x, y) to origin + x·perX + y·perY.
type affine struct{ origin, perX, perY r2.Vec }

func (a affine) apply(p r2.Vec) r2.Vec { return r2.Add(a.origin, a.stretch(p)) }

// stretch maps a difference of two points.
func (a affine) stretch(d r2.Vec) r2.Vec { return r2.Add(r2.Scale(d.X, a.perX), r2.Scale(d.Y, a.perY)) }

func (a affine) then(b affine) affine {
	return affine{b.apply(a.origin), b.stretch(a.perX), b.stretch(a.perY)}
}

func affineOf(a digitise.Affine) affine { return affine{a.Origin, a.PerX, a.PerY} }

func (a affine) inverse() affine {
	det := r2.Cross(a.perX, a.perY)
	inv := affine{
		perX: r2.Vec{X: a.perY.Y / det, Y: -a.perX.Y / det},
		perY: r2.Vec{X: -a.perY.X / det, Y: a.perX.X / det},
	}
	inv.origin = r2.Scale(-1, inv.stretch(a.origin))
	return inv
}

// calibrate returns the map from pixels to data.
func calibrate(frame Box, options Options) (affine, error) {
	anchors, axes := options.Anchors, options.Axes
	if (anchors == nil) == (axes == Box{}) {
		return affine{}, fmt.Errorf("%w: give either the axes or known points", ErrCalibration)
	}
	if anchors == nil {
		anchors = []Anchor{
			{Pixel: r2.Vec{X: frame.Left, Y: frame.Bottom}, Data: r2.Vec{X: axes.Left, Y: axes.Bottom}},
			{Pixel: r2.Vec{X: frame.Right, Y: frame.Top}, Data: r2.Vec{X: axes.Right, Y: axes.Top}},
		}
	}
	toData := fitAffine(anchors)
	toPixel := toData.inverse()
	worst, worstError := 0, 0.0
	for i, anchor := range anchors {
		if e := distance(toPixel.apply(anchor.Data), anchor.Pixel); !(e <= worstError) {
			worst, worstError = i, e
		}
	}
	if len(anchors) < 2 || math.IsNaN(worstError) || math.IsInf(worstError, 0) {
		return affine{}, fmt.Errorf("%w: it takes two points that differ in both coordinates, in pixels and in data", ErrCalibration)
	}
	if worstError > max(3, 0.005*frame.diagonal()) {
		return affine{}, fmt.Errorf("%w: point %d is %.0f pixels from where the points together put it; the axes must be linear",
			ErrCalibration, worst+1, worstError)
	}
	return toData, nil
}

// fitAffine fits the map by least squares. Anchors that are nearly in line cannot tell
// a tilt, so then the axes are taken as upright.
func fitAffine(anchors []Anchor) affine {
	n := len(anchors)
	if n < 2 {
		return affine{}
	}
	pixels, data := mat.NewDense(n, 3, nil), mat.NewDense(n, 2, nil)
	for i, a := range anchors {
		pixels.SetRow(i, []float64{1, a.Pixel.X, a.Pixel.Y})
		data.SetRow(i, []float64{a.Data.X, a.Data.Y})
	}
	columns, rows := mat.Col(nil, 1, pixels), mat.Col(nil, 2, pixels)
	var fit mat.Dense
	if math.Abs(stat.Correlation(columns, rows, nil)) < 0.95 && fit.Solve(pixels, data) == nil {
		row := func(i int) r2.Vec { return r2.Vec{X: fit.At(i, 0), Y: fit.At(i, 1)} }
		return affine{origin: row(0), perX: row(1), perY: row(2)}
	}
	var a affine
	a.origin.X, a.perX.X = stat.LinearRegression(columns, mat.Col(nil, 0, data), nil, false)
	a.origin.Y, a.perY.Y = stat.LinearRegression(rows, mat.Col(nil, 1, data), nil, false)
	return a
}
