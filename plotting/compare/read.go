package compare

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/digitise"
	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/verdict"
)

// Further causes of an error from [Read], for [errors.Is]. With the first two, no model can be judged either way.
var (
	// ErrNoPoints says that the picture does not show the data, or not plainly enough to be calibrated by it.
	ErrNoPoints = digitise.ErrNotFound
	// ErrPanel says that Options.Panel is needed, or names no plot.
	ErrPanel = errors.New("no one plot")
	// ErrData says that the data is not of a shape that a picture could show.
	ErrData = digitise.ErrData
)

// Data is what the authors plotted.
type Data struct {
	// X has a row for each point and a column for each feature. The picture's axes may be any linear scale of them.
	X *mat.Dense
	// Class numbers the class of each row from 0. It is nil if there are no classes.
	Class []int
	// Target is the value to predict for each row of a regression, and otherwise nil.
	Target []float64
	// Optional marks the rows that may not be drawn, such as those held out of training. It may be nil.
	Optional []bool
}

// Plot is one panel of a picture, calibrated and read. It is safe for concurrent use.
type Plot struct {
	picture *digitise.Picture
	data    Data
	place   digitise.Plot
	// toPixel takes the raster that is judged to the picture's pixels, and toData takes it to the data.
	toPixel, toData geometry.Affine
	tolerance       float64
	judge           *verdict.Judge
	// traced is nil unless the axes are given and the plot has a line of the boundary's colour.
	traced     *Picture
	colorGiven bool
}

// Read finds the plot that shows the data, and calibrates it by putting the rows on their markers.
// Whatever is set in options is used in place of what would be found.
func Read(img image.Image, data Data, options Options) (*Plot, error) {
	if err := errors.Join(checkInput(img, options), data.check()); err != nil {
		return nil, err
	}
	ink, err := inkFilter(options.Color)
	if err != nil {
		return nil, err
	}
	p := &Plot{picture: digitise.Prepare(img), data: data, colorGiven: options.Color != ""}
	if err := p.locate(img, options); err != nil {
		return nil, err
	}
	p.tolerance = cmp.Or(options.Tolerance, defaultTolerance(p.Frame()))
	raster, err := p.crop()
	if err != nil {
		return nil, err
	}
	toRaster, scale := p.toPixel.Inverse(), p.toPixel.PerX.X
	var markers []drawing.Marker
	var seeds []r2.Vec
	for _, m := range p.drawnMarkers() {
		markers = append(markers, drawing.Marker{Centre: toRaster.Apply(m.Centre), Radius: m.Radius / scale})
		seeds = append(seeds, toRaster.Apply(m.Centre))
	}
	var ignore []r2.Box
	for _, box := range options.Ignore {
		ignore = append(ignore, toRaster.ApplyBox(box.rect()))
	}
	p.judge = verdict.New(drawing.Read(raster, markers, ignore), verdict.Options{
		Tolerance: p.tolerance / scale, Uncertainty: p.place.Uncertainty / scale,
		Ink: ink, Dashed: options.Dashed, Seeds: seeds,
	})
	return p, nil
}

// Features returns the columns of the data that are plotted, in ascending order: two, or one for a regression.
func (p *Plot) Features() []int {
	if p.data.Target != nil {
		return []int{p.place.Columns[0]}
	}
	return slices.Clone(p.place.Columns[:])
}

// Panel returns the plot's place in the picture, counted from 1 in reading order.
func (p *Plot) Panel() int { return p.place.Panel }

// Frame returns the compared part of the picture, in pixels.
func (p *Plot) Frame() Box { return boxOf(p.place.Frame) }

// Tolerance returns the distance allowed, in pixels.
func (p *Plot) Tolerance() float64 { return p.tolerance }

// Calibration returns three corners of the frame, with the values that they show: those of the two
// features, or of the feature and the target. Given as Options.Anchors, they calibrate the picture alike.
func (p *Plot) Calibration() []Anchor {
	frame, toData := p.Frame(), p.place.Map.Inverse()
	corners := []r2.Vec{
		{X: frame.Left, Y: frame.Bottom}, {X: frame.Right, Y: frame.Bottom}, {X: frame.Left, Y: frame.Top},
	}
	anchors := make([]Anchor, len(corners))
	for i, corner := range corners {
		anchors[i] = Anchor{Pixel: corner, Data: toData.Apply(corner)}
	}
	return anchors
}

// Image returns the picture on paper, at the size at which it is read. It must not be changed.
func (p *Plot) Image() image.Image { return p.picture.Image }

func (d Data) check() error {
	if d.X == nil || d.X.IsEmpty() {
		return fmt.Errorf("%w: it has no rows", ErrData)
	}
	rows, features := d.X.Dims()
	for _, length := range []int{len(d.Class), len(d.Target), len(d.Optional)} {
		if length != 0 && length != rows {
			return fmt.Errorf("%w: it has %d rows, and a list of %d", ErrData, rows, length)
		}
	}
	if d.Target != nil && len(d.Target) == 0 || d.Target == nil && features < 2 {
		return fmt.Errorf("%w: a plot needs two features, or one and a target", ErrData)
	}
	return nil
}

// drawnMarkers leaves out the optional rows that the picture does not show.
func (p *Plot) drawnMarkers() []digitise.Marker {
	return slices.DeleteFunc(slices.Clone(p.place.Markers), func(m digitise.Marker) bool {
		return !m.Found && len(p.data.Optional) > 0 && p.data.Optional[m.Row]
	})
}

// judgedDiagonal bounds the size at which a plot is judged. Larger ones are shrunk by a whole factor.
const judgedDiagonal = 1250

// crop returns the inside of the frame, and sets the maps from it.
func (p *Plot) crop() (*drawing.Raster, error) {
	toOriginal := p.picture.ToOriginal()
	frame := toOriginal.Inverse().ApplyBox(p.place.Frame)
	shrink := int(math.Ceil(r2.Norm(frame.Size()) / judgedDiagonal))
	area := image.Rect(int(frame.Min.X+0.5), int(frame.Min.Y+0.5), int(frame.Max.X+1.5), int(frame.Max.Y+1.5))
	area = area.Inset(1 + shrink).Intersect(p.picture.Image.Rect)
	if min(area.Dx(), area.Dy()) < minSide/2*shrink {
		return nil, fmt.Errorf("%w at %v: it is too small to read", ErrFrame, p.Frame())
	}
	p.toPixel = geometry.Enlargement(shrink, area.Min).Then(toOriginal)
	p.toData = p.toPixel.Then(p.place.Map.Inverse())
	return drawing.NewRaster(p.picture.Image, area, shrink), nil
}

// inkFilter returns the test for lines of a colour, or nil if there is none to keep to.
func inkFilter(color string) (func(background, added drawing.Color) bool, error) {
	if color == "" {
		return nil, nil
	}
	shades, err := shadesOf(color)
	return func(background, added drawing.Color) bool {
		line := tint{background: background, added: added}
		return slices.ContainsFunc(shades, line.fits)
	}, err
}
