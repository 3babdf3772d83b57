// Package compare decides whether the boundary of a model is the one in a published picture.
//
// [Decode] loads the picture. [Read] finds the plot that shows the data, and calibrates it by the data's own
// markers, so no axis needs reading. [Plot.Judge] then gives a verdict on any number of models: [Match], [Mismatch]
// or, when the evidence is weak, [Undecided]. The boundary may be drawn as a line, as the edge of filled regions,
// or both. [Plot.Cost] guides a search for the model, and [Judgement.Overlay] draws the outcome.
//
// Without the data, [New] traces the lines of a given colour in a plot whose axes are given,
// and [Picture.Measure] compares a two-class boundary with them.
//
// Pixels are counted as image editors do: (0, 0) is the centre of the top left pixel.
package compare

import (
	"errors"
	"fmt"
	"image"
	"math"
	"reflect"

	"gonum.org/v1/gonum/spatial/r2"
)

// The causes of an error from [New] or [Read], for [errors.Is]. Each points at the option to change.
var (
	ErrFrame       = errors.New("no plot frame")
	ErrCalibration = errors.New("bad calibration")
	ErrColor       = errors.New("unknown colour")
	ErrNoCurve     = errors.New("no curve")
)

// Anchor ties a pixel to the data point that it shows.
type Anchor struct{ Pixel, Data r2.Vec }

// Options says how to read a picture. [Read] needs none of them, and [New] one of Axes and Anchors.
type Options struct {
	// Panel tells [Read] which plot to take, counted from 1 in reading order.
	// It is needed only if more than one shows the data.
	Panel int
	// Axes holds the data values at the sides of the plot frame.
	Axes Box
	// Anchors calibrates a picture without a frame. Two must differ in both coordinates;
	// three that are not in line also allow for a tilted scan.
	Anchors []Anchor
	// Frame is the plot frame in pixels. If it is zero, the frame is searched for,
	// or with Anchors the whole picture is used.
	Frame Box
	// Color is that of the published boundary: a CSS name, #rgb or #rrggbb.
	// By default [Read] takes any, and [New] black.
	// A basic name also covers the shades that common plotters use for it.
	Color string
	// Dashed says that the published boundary is dashed. Otherwise [New] ignores dashed lines,
	// and [Read] takes one for a margin if a solid one runs beside it.
	Dashed bool
	// Ignore lists parts of the picture, in pixels, that are not compared.
	Ignore []Box
	// Tolerance is the distance allowed, in pixels.
	// The default is 0.35% of the frame's diagonal, and at least 2.
	Tolerance float64
}

func checkInput(img image.Image, options Options) error {
	if img == nil || reflect.ValueOf(img).Kind() == reflect.Pointer && reflect.ValueOf(img).IsNil() {
		return errors.New("the picture is nil")
	}
	if !(options.Tolerance >= 0) || math.IsInf(options.Tolerance, 0) {
		return fmt.Errorf("the tolerance must be finite and not negative, not %g", options.Tolerance)
	}
	return checkSize(img.Bounds().Dx(), img.Bounds().Dy())
}

func defaultTolerance(frame Box) float64 { return max(2, 0.0035*frame.diagonal()) }
