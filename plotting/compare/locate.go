package compare

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/digitise"
)

// locate sets the plot's place: its panel, frame, columns, calibration and markers.
func (p *Plot) locate(img image.Image, options Options) error {
	if options.Panel < 0 {
		return fmt.Errorf("%w: panels are counted from 1, not %d", ErrPanel, options.Panel)
	}
	search := digitise.Options{Panel: options.Panel}
	if options.Frame != (Box{}) {
		frames, err := candidateFrames(&image.RGBA{Rect: image.Rectangle{Max: img.Bounds().Size()}}, options)
		if err != nil {
			return err
		}
		search.Frame = frames[0].rect()
	}
	points := p.data.points()
	if options.Axes == (Box{}) && options.Anchors == nil {
		return p.search(points, search)
	}

	columns := [2]int{0, 1}
	if _, count := points.Rows.Dims(); count > 2 {
		// The axes do not say which features they are of.
		if err := p.search(points, search); err != nil {
			return err
		}
		columns = p.place.Columns
		points.Rows = pickColumns(points.Rows, columns[:])
	}
	search, err := p.calibrateAsGiven(img, options, search)
	if err != nil {
		return err
	}
	err = p.search(points, search)
	if errors.Is(err, ErrData) { // too few rows to look for, but their places are known
		p.place, err = placeAsGiven(points, search, img.Bounds().Size()), nil
	}
	p.place.Columns = columns
	return err
}

// placeAsGiven takes the map and any frame on trust, and the markers to be of a usual size.
func placeAsGiven(points digitise.Data, given digitise.Options, size image.Point) digitise.Plot {
	whole := r2.NewBox(-0.5, -0.5, float64(size.X)-0.5, float64(size.Y)-0.5)
	place := digitise.Plot{Panel: max(given.Panel, 1), Map: *given.Map, Frame: cmp.Or(given.Frame, whole)}
	rows, _ := points.Rows.Dims()
	for row := range rows {
		centre := place.Map.Apply(r2.Vec{X: points.Rows.At(row, 0), Y: points.Rows.At(row, 1)})
		if place.Frame.Contains(centre) {
			radius := 0.01 * boxOf(place.Frame).diagonal()
			place.Markers = append(place.Markers, digitise.Marker{Row: row, Centre: centre, Radius: radius})
		}
	}
	return place
}

// calibrateAsGiven adds to a search the map that the axes or the anchors make, and the frame that the axes are of.
func (p *Plot) calibrateAsGiven(img image.Image, options Options, search digitise.Options) (digitise.Options, error) {
	if options.Panel == 0 || options.Frame != (Box{}) {
		// A plot that has no line to trace may still have regions to compare.
		p.traced, _ = New(img, options)
	}
	frame := boxOf(search.Frame)
	switch {
	case p.traced != nil:
		frame = p.traced.Frame()
	case options.Frame == (Box{}) && options.Anchors == nil:
		var err error
		frame, err = p.frameOfAxes(options.Panel)
		if err != nil {
			return search, err
		}
	}
	toData, err := calibrate(frame, options)
	search.Frame, search.Map = frame.rect(), new(toData.Inverse())
	return search, err
}

// frameOfAxes returns the frame of the given panel, or of the only one.
func (p *Plot) frameOfAxes(panel int) (Box, error) {
	frames := p.picture.Frames()
	switch {
	case len(frames) == 0:
		return Box{}, errNoFrameFound
	case panel > len(frames):
		return Box{}, fmt.Errorf("%w: the picture has %d, and so no panel %d", ErrPanel, len(frames), panel)
	case panel == 0 && len(frames) > 1:
		return Box{}, fmt.Errorf("%w: the axes may be those of any of %d panels", ErrPanel, len(frames))
	}
	return boxOf(frames[max(panel-1, 0)]), nil
}

// search finds the one plot that shows all the rows or, failing that, those that are not optional.
func (p *Plot) search(points digitise.Data, options digitise.Options) error {
	plots, err := p.picture.Locate(points, options)
	if errors.Is(err, digitise.ErrNotFound) && slices.Contains(p.data.Optional, true) {
		plots, err = p.searchRequired(points, options)
	}
	if errors.Is(err, digitise.ErrPanel) {
		return fmt.Errorf("%w: %w", ErrPanel, err)
	}
	if err != nil {
		return err
	}
	if len(plots) > 1 {
		panels := make([]string, len(plots))
		for i, plot := range plots {
			panels[i] = strconv.Itoa(plot.Panel)
		}
		last := len(panels) - 1
		return fmt.Errorf("%w: panels %s and %s all show the data",
			ErrPanel, strings.Join(panels[:last], ", "), panels[last])
	}
	p.place = plots[0]
	if _, features := p.data.X.Dims(); p.data.Target != nil && options.Map == nil && p.place.Columns[1] != features {
		return fmt.Errorf("%w: it shows two features, and not the target against one", ErrNoPoints)
	}
	return nil
}

func (p *Plot) searchRequired(points digitise.Data, options digitise.Options) ([]digitise.Plot, error) {
	var rows []int
	var values, classes []float64
	for row, optional := range p.data.Optional {
		if optional {
			continue
		}
		rows = append(rows, row)
		values = append(values, mat.Row(nil, row, points.Rows)...)
		if points.Classes != nil {
			classes = append(classes, points.Classes[row])
		}
	}
	if len(rows) == 0 {
		return nil, digitise.ErrNotFound
	}
	required := digitise.Data{Rows: mat.NewDense(len(rows), len(values)/len(rows), values), Classes: classes}
	plots, err := p.picture.Locate(required, options)
	for _, plot := range plots {
		for i := range plot.Markers {
			plot.Markers[i].Row = rows[plot.Markers[i].Row]
		}
	}
	return plots, err
}

// points returns the data with any target as a last column.
func (d Data) points() digitise.Data {
	points := digitise.Data{Rows: d.X}
	if d.Target != nil {
		var joined mat.Dense
		joined.Augment(d.X, mat.NewVecDense(len(d.Target), d.Target))
		points.Rows = &joined
	}
	for _, class := range d.Class {
		points.Classes = append(points.Classes, float64(class))
	}
	return points
}

func pickColumns(from mat.Matrix, columns []int) *mat.Dense {
	rows, _ := from.Dims()
	picked := mat.NewDense(rows, len(columns), nil)
	for k, column := range columns {
		picked.SetCol(k, mat.Col(nil, column, from))
	}
	return picked
}
