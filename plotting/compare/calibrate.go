package compare

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// calibrate returns the map from pixels to data.
func calibrate(frame Box, options Options) (geometry.Affine, error) {
	anchors, axes := options.Anchors, options.Axes
	if (anchors == nil) == (axes == Box{}) {
		return geometry.Affine{}, fmt.Errorf("%w: give either the axes or known points", ErrCalibration)
	}
	if anchors == nil {
		anchors = []Anchor{
			{Pixel: r2.Vec{X: frame.Left, Y: frame.Bottom}, Data: r2.Vec{X: axes.Left, Y: axes.Bottom}},
			{Pixel: r2.Vec{X: frame.Right, Y: frame.Top}, Data: r2.Vec{X: axes.Right, Y: axes.Top}},
		}
	}
	toData := fitAffine(anchors)
	toPixel := toData.Inverse()
	worst, worstError := 0, 0.0
	for i, anchor := range anchors {
		if e := geometry.Distance(toPixel.Apply(anchor.Data), anchor.Pixel); !(e <= worstError) {
			worst, worstError = i, e
		}
	}
	if len(anchors) < 2 || math.IsNaN(worstError) || math.IsInf(worstError, 0) {
		const need = "it takes two points that differ in both coordinates, in pixels and in data"
		return geometry.Affine{}, fmt.Errorf("%w: %s", ErrCalibration, need)
	}
	if worstError > max(3, 0.005*frame.diagonal()) {
		return geometry.Affine{}, fmt.Errorf(
			"%w: point %d is %.0f pixels from where the points together put it; the axes must be linear",
			ErrCalibration, worst+1, worstError)
	}
	return toData, nil
}

// fitAffine fits the map by least squares. Anchors that are nearly in line cannot tell
// a tilt, so then the axes are taken as upright.
func fitAffine(anchors []Anchor) geometry.Affine {
	n := len(anchors)
	if n < 2 {
		return geometry.Affine{}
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
		return geometry.Affine{Origin: row(0), PerX: row(1), PerY: row(2)}
	}
	var a geometry.Affine
	a.Origin.X, a.PerX.X = stat.LinearRegression(columns, mat.Col(nil, 0, data), nil, false)
	a.Origin.Y, a.PerY.Y = stat.LinearRegression(rows, mat.Col(nil, 1, data), nil, false)
	return a
}
