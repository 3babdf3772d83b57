// Package digitise calibrates a published scatter plot from the data that it shows.
//
// The rows that the authors plotted are known, so no tick needs reading: [Picture.Locate] looks for
// the map from data to pixels that puts them on markers. That also serves axes that are
// standardised, swapped, reversed or absent, and it finds each panel.
//
// Within each frame the search has four steps:
//  1. Find blobs: places whose edges are round or crossed, at any of several radii.
//  2. Try two isolated points against each pair of blobs. That fixes a map, which the other points test.
//  3. Refine the best maps by the mean patch of each class, which under the right map is its marker.
//  4. Accept a map only if chance would not give so good a fit. The test differs for a few points and for rounded ones.
//
// Pixels are those of the original picture, counted as image editors do: (0, 0) is the centre of
// the top left pixel. In a box, Min is the top left corner.
package digitise

import (
	"errors"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// The causes of an error from [Picture.Locate], for [errors.Is].
var (
	ErrData     = errors.New("the data cannot calibrate a picture")
	ErrNotFound = errors.New("the data's points were not found in the picture")
	ErrPanel    = errors.New("no such panel")
)

// Data is what a picture may show.
type Data struct {
	// Rows has two or more columns. For a regression, the target is one of them.
	Rows mat.Matrix
	// Classes holds a label for each row, or is nil.
	Classes []float64
}

// Options holds what is already known of a picture. The zero value searches for everything.
type Options struct {
	// Panel chooses one plot, counted from 1 in reading order among all the plots of the picture.
	Panel int
	// Frame confines the search, and becomes the plot's frame.
	Frame r2.Box
	// Map is the calibration, from the first two columns. With it only the markers and the frame are searched for.
	Map *geometry.Affine
}

// Plot is a panel that shows the data.
type Plot struct {
	// Panel counts from 1 in reading order, among all the plots of the picture.
	Panel int
	// Columns are the two columns that are plotted, the lower first.
	Columns [2]int
	// Map takes the values of those columns, in that order, to pixels.
	Map geometry.Affine
	// Frame is the plot's frame if Framed, and otherwise the extent of the plot.
	Frame  r2.Box
	Framed bool
	// Markers has an entry for each row that Map puts within Frame.
	Markers []Marker
	// Confidence is about the natural logarithm of the odds against so good a fit by chance,
	// after allowing for the number of maps tried. It is positive unless the map was given.
	Confidence float64
	// Uncertainty is the standard error of Map at the worst corner of Frame, in pixels.
	Uncertainty float64
}

// Marker is the place of one row in a plot.
type Marker struct {
	Row    int
	Centre r2.Vec  // where the map puts the row
	Radius float64 // of a disc that covers the marker, and any ring around it
	Found  bool    // whether a marker is seen there; it may be hidden, or the row may not be drawn
}
