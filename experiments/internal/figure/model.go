package figure

import (
	"context"
	"slices"
	"strconv"

	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// mostNumbered is the number of training rows up to which all are numbered. Beyond it only support vectors are.
const mostNumbered = 100

// models returns the picture of the model itself, or of each variant.
func (p picture) models(ctx context.Context, subjects []*subject) (content, error) {
	s := subjects[0]
	if p.FeatureMap != nil {
		return p.featureMap(ctx, s)
	}
	if len(p.Panels) > 0 {
		c := content{note: append(p.sharedNote(subjects), p.numbers(p.viewNotes(s))...)}
		for _, s := range subjects {
			scatter := p.scatter(ctx, s)
			scatter.Axes = p.titled(scatter.Axes, s, s.outcome(p.shows(Slack))...)
			c.panels = append(c.panels, scatter)
		}
		return c, nil
	}
	scatter := p.scatter(ctx, s)
	p.warnOfGeometry(scatter)
	if !s.fitsAxes() && s.Task() != metric.Regression {
		note := append([]string{phrases(s.summary())}, p.viewNotes(s)...)
		return content{p.overview(s, scatter), p.numbers(note)}, nil
	}
	scatter.Caption = p.numbers(append(s.summary(), p.viewNotes(s)...))
	return content{panels: []plotting.Panel{scatter}}, nil
}

// scatter returns the one panel that best shows a fit, with no title or caption.
func (p picture) scatter(ctx context.Context, s *subject) plotting.Scatter {
	switch isRegression := s.Task() == metric.Regression; {
	case isRegression && s.fitsAxes():
		return p.curve(ctx, s)
	case isRegression:
		return p.diagonal(s)
	case !s.fitsAxes():
		return p.projection(s)
	case s.Inputs == 2:
		return p.plane(ctx, s)
	}
	return p.line(ctx, s)
}

// viewNotes says what a reader must know of how the rows are placed.
func (p picture) viewNotes(s *subject) []string {
	switch {
	case s.fitsAxes():
		if rows := s.imputedRows(p.rowSets(s)); rows > 0 {
			return []string{counted(rows, "row") + " drawn at imputed values"}
		}
	case s.Task() != metric.Regression:
		return []string{p.projectionNote(s)}
	}
	return nil
}

// modelLayers are the layers that plotting draws of a model.
var modelLayers = map[Layer]plotting.Layer{
	Boundary: plotting.Boundary, Regions: plotting.Regions, Margins: plotting.Margins,
	MarginArrow: plotting.MarginArrow, Normal: plotting.Normal, Slack: plotting.Slack,
}

// layers returns those of the model's layers that are shown, among the ones that the panel allows.
func (p picture) layers(allowed plotting.Layer) (shown plotting.Layer) {
	for name, layer := range modelLayers {
		if p.shows(name) {
			shown |= layer
		}
	}
	return shown & allowed
}

// The layers of any decision function, of a regression, and of a line in the plane of the data.
const (
	levelLayers = plotting.DefaultLayers
	tubeLayers  = levelLayers | plotting.Slack
	lineLayers  = tubeLayers | plotting.MarginArrow | plotting.Normal
)

// withModel returns the scatter with those layers of the model that are shown and allowed.
func (p picture) withModel(scatter plotting.Scatter, model plotting.Model, allowed plotting.Layer) plotting.Scatter {
	scatter.Layers = p.layers(allowed)
	if scatter.Layers != 0 {
		scatter.Model = model
	}
	return scatter
}

// warnOfGeometry names the layers that were asked for in vain. A row of panels gets no such warning, as it may well
// mix kernels.
func (p picture) warnOfGeometry(scatter plotting.Scatter) {
	for _, layer := range geometryLayers {
		isDrawn := modelLayers[layer]&scatter.Layers != 0 ||
			layer == Candidates && len(scatter.OtherLines) > len(p.Lines)
		switch {
		case !p.shows(layer) || isDrawn:
		case layer == Candidates:
			p.warnf("The layer %s is left out of the figure: it needs a line that separates two classes.", layer)
		default:
			p.warnf("The layer %s is left out of the figure: it needs the linear kernel, two features and two classes.",
				layer)
		}
	}
}

// rowSets returns the rows that the picture draws: the training rows, and any test rows.
func (p picture) rowSets(s *subject) []rowSet {
	if s.test != nil && p.shows(TestRows) {
		return []rowSet{s.train, *s.test}
	}
	return []rowSet{s.train}
}

// A placement returns one coordinate of each of some rows.
type placement func(rowSet) []float64

// rowScatter returns a panel of the rows at the given places, with the marks that are shown.
func (p picture) rowScatter(s *subject, axes plotting.Axes, x, y placement) plotting.Scatter {
	scatter := plotting.Scatter{Axes: axes, Classes: s.classNames()}
	if s.Formulation == solver.OneClass {
		scatter.Bound = "1"
	}
	isOneSymbol := p.PointsOnly && s.Task() == metric.Novelty // which rows are outliers is the model's doing
	if isOneSymbol {
		scatter.Classes = []string{"training row"}
	}
	shown := p.marks()
	for _, rows := range p.rowSets(s) {
		across, up := x(rows), y(rows)
		for row, marks := range rows.marks {
			point := plotting.Point{X: across[row], Y: up[row], Marks: marks & shown}
			if !isOneSymbol {
				point.Class = rows.class(row, s.Task())
			}
			scatter.Points = append(scatter.Points, point)
		}
	}
	if p.shows(RowNumbers) {
		p.numberRows(s, scatter.Points)
	}
	return scatter
}

func (p picture) marks() plotting.Mark {
	shown := plotting.HeldOut
	if p.shows(SupportVectors) {
		shown |= supportVectors
	}
	if p.shows(Errors) {
		shown |= plotting.Misclassified
	}
	if !p.PointsOnly {
		shown |= plotting.Overlapping
	}
	return shown
}

const supportVectors = plotting.FreeVector | plotting.BoundedVector

// numberRows labels the training rows, which are the first of the points, from 1.
func (p picture) numberRows(s *subject, points []plotting.Point) {
	isMany := s.train.Len() > mostNumbered
	if isMany {
		p.warnf("The layer %s numbers only the support vectors, as there are over %d training rows.",
			RowNumbers, mostNumbered)
	}
	for row, marks := range s.train.marks {
		if !isMany || marks&(supportVectors|plotting.Overlapping) != 0 {
			points[row].Label = strconv.Itoa(row + 1)
		}
	}
}

// without returns the picture with a layer hidden.
func (p picture) without(layer Layer) picture {
	hidden := *p.Picture
	hidden.Hide = append(slices.Clone(p.Hide), layer)
	return picture{&hidden, p.drawer, p.field}
}
