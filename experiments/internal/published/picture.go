package published

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/plotting/compare"
	"github.com/svmlab/svmlab/solver/learn"
)

// MaxPictureBytes bounds the size of a picture's file.
const MaxPictureBytes = 256 << 20

// maxValues bounds the rows times the columns that are looked for in a picture.
const maxValues = 20_000_000

// Picture is a published picture, read with the data that it shows. It is safe for concurrent use.
type Picture struct {
	// Plot is the panel that shows the data. If none was found it is nil, and Obstacle says why and what to set.
	Plot     *compare.Plot
	Obstacle fault.Note
	// Columns are the columns of the data that are plotted, and Train is the training rows with only those.
	Columns []int
	Train   *learn.Data

	reason string // why Plot is nil, as the result has it
	spec   Spec
	hash   string
	inputs int // the number of columns in the data
}

// Hash identifies the contents of the picture's file. It is empty for a nil Picture.
func (p *Picture) Hash() string {
	if p == nil {
		return ""
	}
	return p.hash
}

// Partial reports whether the data has more features than are plotted.
func (p *Picture) Partial() bool { return p.Plot != nil && len(p.Columns) < p.inputs }

// NeedsPanel reports whether there is no plot because the panel is not given, or is not one of the picture's.
func (p *Picture) NeedsPanel() bool { return p.reason == "panel" }

func readPicture(spec Spec, contents []byte, train, test *learn.Data) (*Picture, error) {
	img, err := compare.Decode(contents)
	if err != nil {
		return nil, fault.Of(fileField, "%s: %v", spec.Image.File, err)
	}
	p := &Picture{spec: spec, hash: fmt.Sprintf("%x", sha256.Sum256(contents))}
	_, p.inputs = train.X.Dims()
	numeric := numericColumns(train)
	data, err := plottable(numeric, train, test)
	if err == nil {
		p.Plot, err = compare.Read(img, data, spec.Image.Options)
	}
	if err != nil {
		return p, p.explain(err)
	}
	for _, feature := range p.Plot.Features() {
		p.Columns = append(p.Columns, numeric[feature])
	}
	p.Train = train
	if p.Partial() {
		p.Train = withColumns(train, p.Columns)
	}
	return p, nil
}

// explain records why no plot was found. If a setting is at fault it returns an error instead.
func (p *Picture) explain(err error) error {
	options, file := p.spec.Image.Options, p.spec.Image.File
	obstacle := func(reason, advice string, fields ...any) error {
		p.reason, p.Obstacle = reason, fault.Notef("%v. %s", err, fault.Notef(advice, fields...))
		return nil
	}
	switch {
	case errors.Is(err, compare.ErrColor):
		return fault.Of(colorField, "%s: %v", file, err)
	case errors.Is(err, compare.ErrCalibration) && options.Anchors == nil:
		return fault.Of(axesField, "%s: %v", file, err)
	case errors.Is(err, compare.ErrCalibration):
		return fault.Of(calibrationField, "%s: %v", file, err)
	case errors.Is(err, compare.ErrFrame) && options.Frame != (compare.Box{}):
		return fault.Of(frameField, "%s: %v", file, err)
	case errors.Is(err, compare.ErrFrame):
		return obstacle("no-frame", "Set %s in pixels, or leave out %s", frameField, axesField)
	case errors.Is(err, compare.ErrPanel):
		return obstacle("panel", "Set %s, counting from 1 in reading order", panelField)
	case errors.Is(err, compare.ErrNoPoints) && p.inputs > 2, errors.Is(err, compare.ErrData):
		return obstacle("no-points", "Choose the plotted columns with %s; if need be, set %s or %s",
			featuresField, axesField, calibrationField)
	case errors.Is(err, compare.ErrNoPoints):
		return obstacle("no-points", "If it is a plot of this data, set %s or %s", axesField, calibrationField)
	default:
		return fault.Of(imageField, "%s: %v", file, err)
	}
}

// numericColumns returns the columns that could be on an axis.
func numericColumns(d *learn.Data) (columns []int) {
	_, count := d.X.Dims()
	for column := range count {
		if d.Features == nil || d.Features[column].Categories == nil {
			columns = append(columns, column)
		}
	}
	return columns
}

// plottable returns the given columns of the rows that have no missing value. The test rows may or may not be drawn.
func plottable(columns []int, train, test *learn.Data) (compare.Data, error) {
	sets, rows := []*learn.Data{train}, train.Len()
	if test != nil {
		sets = append(sets, test)
		rows += test.Len()
	}
	if rows*len(columns) > maxValues {
		return compare.Data{}, fmt.Errorf("%w: it has %d rows of %d numbers", compare.ErrData, rows, len(columns))
	}
	var data compare.Data
	var values []float64
	row := make([]float64, len(columns))
	for _, set := range sets {
		for i := range set.Len() {
			for k, column := range columns {
				row[k] = set.X.At(i, column)
			}
			if slices.ContainsFunc(row, math.IsNaN) {
				continue
			}
			values = append(values, row...)
			data.Optional = append(data.Optional, set != train)
			if train.Class != nil {
				data.Class = append(data.Class, set.Class[i])
			}
			if train.Target != nil {
				data.Target = append(data.Target, set.Target[i])
			}
		}
	}
	if len(values) == 0 {
		return data, fmt.Errorf("%w: no row is all numbers", compare.ErrData)
	}
	data.X = mat.NewDense(len(data.Optional), len(columns), values)
	return data, nil
}

// withColumns returns d with only some of its columns.
func withColumns(d *learn.Data, columns []int) *learn.Data {
	x, narrow := mat.NewDense(d.Len(), len(columns), nil), *d
	narrow.X, narrow.Features = x, nil
	for k, column := range columns {
		x.SetCol(k, mat.Col(nil, column, d.X))
		if d.Features != nil {
			narrow.Features = append(narrow.Features, d.Features[column])
		}
	}
	return &narrow
}
