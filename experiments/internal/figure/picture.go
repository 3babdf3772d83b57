package figure

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/plotting"
)

// picture builds one plotting.Figure from its section of the config.
type picture struct {
	*config.Picture
	*album
	key string // the section's dotted key
}

func (p picture) compose(ctx context.Context, s *subject) (plotting.Figure, error) {
	figure := p.blank()
	var err error
	switch {
	case p.FeatureMap != nil:
		figure.Panels, err = p.featureMap(ctx, s)
	case len(p.Panels) > 0:
		figure.Panels, figure.Note, err = p.variants(ctx, s)
	case s.Inputs > 2:
		figure.Panels, figure.Note = p.overview(s)
		if p.Shows(config.LayerNumbers) {
			figure.Note = strings.Join(s.summary(), "  ·  ") + "\n" + figure.Note
		}
	default:
		scatter := p.scatter(ctx, s)
		if p.Shows(config.LayerNumbers) {
			scatter.Caption = s.summary()
		}
		figure.Panels = []plotting.Panel{scatter}
	}
	return figure, err
}

// blank returns the figure without its panels.
func (p picture) blank() plotting.Figure {
	figure := plotting.Figure{Title: cmp.Or(p.Config.Title, p.Config.Name), Columns: p.Columns, HideLegend: !p.Shows(config.LayerLegend)}
	if p.IsArticle() {
		figure.Style, figure.Title = plotting.Article, ""
	}
	if p.Title != nil {
		figure.Title = *p.Title
	}
	if p.Size != nil {
		figure.Width, figure.Height = vg.Length(p.Size[0])*vg.Inch, vg.Length(p.Size[1])*vg.Inch
	}
	return figure
}

// scatter returns the one panel that best shows a fit, with no title or caption.
func (p picture) scatter(ctx context.Context, s *subject) plotting.Scatter {
	switch s.Inputs {
	case 0, 1:
		return p.line(ctx, s)
	case 2:
		return p.plane(ctx, s)
	default:
		return p.projection(s)
	}
}

// variants returns a panel for each combination of the values in figure.panels.
func (p picture) variants(ctx context.Context, main *subject) ([]plotting.Panel, string, error) {
	keys := slices.Sorted(maps.Keys(p.Panels))
	var panels []plotting.Panel
	for _, overrides := range p.combinations(keys) {
		cfg, err := p.Config.Apply(overrides...)
		if fault, ok := errors.AsType[*config.Error](err); ok {
			return nil, "", p.Config.Errorf(p.key+".panels", "%s", fault.Message)
		}
		s, err := p.refit(ctx, cfg, p.Train)
		if err != nil {
			return nil, "", err
		}
		scatter := p.scatter(ctx, s)
		scatter.Title = s.variantName(overrides)
		if p.Shows(config.LayerNumbers) {
			scatter.Caption = s.outcome(p.Shows(config.LayerSlack))
		}
		panels = append(panels, scatter)
	}
	var note []string
	if p.Shows(config.LayerNumbers) {
		note = append(note, strings.Join(main.settingsApartFrom(keys), "  ·  "))
	}
	if main.Inputs > 2 {
		note = append(note, p.projectionNote(main))
	}
	return panels, strings.Join(note, "\n"), nil
}

func (p picture) combinations(keys []string) [][]config.Override {
	combinations := [][]config.Override{nil}
	for _, key := range keys {
		var longer [][]config.Override
		for _, start := range combinations {
			for k := range p.Panels[key] {
				longer = append(longer, append(slices.Clone(start), config.Override{Key: key, Value: &p.Panels[key][k]}))
			}
		}
		combinations = longer
	}
	return combinations
}

// axes applies the config's labels and limits to axes with the given default labels.
func (p picture) axes(xLabel, yLabel string) plotting.Axes {
	axis := func(label string, limits []float64) plotting.Axis {
		if limits == nil {
			return plotting.Axis{Label: label}
		}
		return plotting.Axis{Label: label, Min: limits[0], Max: limits[1]}
	}
	return plotting.Axes{X: axis(cmp.Or(p.XLabel, xLabel), p.XLim), Y: axis(cmp.Or(p.YLabel, yLabel), p.YLim)}
}

// layers returns those of the model's layers that are shown, among the ones that the panel allows.
func (p picture) layers(allowed plotting.Layer) (shown plotting.Layer) {
	for name, layer := range map[config.Layer]plotting.Layer{
		config.LayerBoundary: plotting.Boundary, config.LayerRegions: plotting.Regions, config.LayerMargins: plotting.Margins,
		config.LayerMarginArrow: plotting.MarginArrow, config.LayerW: plotting.Normal, config.LayerSlack: plotting.Slack,
	} {
		if p.Shows(name) {
			shown |= layer
		}
	}
	return shown & allowed
}

// The layers of any decision function, and of a line in the plane of the data.
const (
	levelLayers = plotting.DefaultLayers
	lineLayers  = levelLayers | plotting.MarginArrow | plotting.Normal | plotting.Slack
)

// withModel returns the scatter with those layers of the model that are shown and allowed.
func (p picture) withModel(scatter plotting.Scatter, model plotting.Model, allowed plotting.Layer) plotting.Scatter {
	if scatter.Layers = p.layers(allowed); scatter.Layers != 0 {
		scatter.Model = model
	}
	// A row of panels may well mix kernels.
	if allowed != lineLayers && len(p.Panels) == 0 && p.FeatureMap == nil {
		for _, layer := range config.GeometryLayers {
			if p.Shows(layer) {
				p.warnf("The layer %s is left out of the figure: it needs the linear kernel, two features and two classes.", layer)
			}
		}
	}
	return scatter
}

// points returns the training rows at the given places, with the marks that are shown.
func (p picture) points(s *subject, x, y func(row int) float64) []plotting.Point {
	var shown plotting.Mark
	if p.Shows(config.LayerSupportVectors) {
		shown |= plotting.FreeVector | plotting.BoundedVector
	}
	if p.Shows(config.LayerErrors) {
		shown |= plotting.Misclassified
	}
	if !p.PointsOnly {
		shown |= plotting.Overlapping
	}
	points := make([]plotting.Point, len(s.set.Class))
	for row, class := range s.set.Class {
		points[row] = plotting.Point{X: x(row), Y: y(row), Class: class, Marks: s.marks[row] & shown}
	}
	return points
}
