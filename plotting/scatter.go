package plotting

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Scatter is a panel of labelled points and, if it has a Model, the boundary between their classes.
type Scatter struct {
	Axes
	Aspect Aspect
	Points []Point
	// Classes are the names in the legend. With two, class 0 is the negative one and class 1 the positive.
	Classes []string
	// Model is a [Line], [Decision], [Classifier], [Region] or [Tube], or nil for the points alone.
	Model Model
	// Layers says what to draw of the Model; 0 means DefaultLayers.
	Layers Layer
	// BoundaryFrom and BoundaryTo limit the horizontal range of the Model's layers; leave both 0 for no limit.
	BoundaryFrom, BoundaryTo float64
	// OtherLines are drawn thinly, for comparison with the boundary.
	OtherLines []Line
	// Comparisons are further boundaries, each drawn over the Model's own with an entry in the legend.
	Comparisons []Comparison
	// BoundaryName replaces the legend's name for the Model's boundary.
	BoundaryName string
	// Bound is what the legend calls the upper bound on α; the default is C.
	Bound string
}

// Comparison is a named boundary to compare with that of a [Scatter].
type Comparison struct {
	Name  string
	Model Model
}

// Aspect relates the scales of the two axes.
type Aspect int

// The aspects.
const (
	// AutoAspect is equal when a layer shows a distance or a right angle,
	// and when the data nearly fills the frame anyway.
	AutoAspect Aspect = iota
	// EqualAspect gives a unit the same length on both axes.
	EqualAspect
	// FreeAspect lets the data fill the frame.
	FreeAspect
)

// Layer is a set of parts of a Model to draw, joined with |.
type Layer uint

// The layers. The last three need a [Line], though a [Tube] has Slack too.
// A [Classifier] and a [Region] have only the first two.
const (
	Boundary    Layer = 1 << iota // g(x) = 0
	Regions                       // each class's side, lightly shaded
	Margins                       // g(x) = ±1, dashed
	MarginArrow                   // an arrow across the margin, with its width 2/‖w‖
	Normal                        // an arrow in the direction of w
	Slack                         // a segment from each point with ξ > 0 to its own margin
)

// DefaultLayers are those of a Scatter that names none. To add one, write DefaultLayers | Slack.
const DefaultLayers = Boundary | Regions | Margins

// drawn returns the layers that are asked for and that the model has.
func (s Scatter) drawn() Layer {
	if s.Model == nil {
		return 0
	}
	return cmp.Or(s.Layers, DefaultLayers) & s.Model.has()
}

func (s Scatter) isLimited() bool { return s.BoundaryFrom != 0 || s.BoundaryTo != 0 }

func (s Scatter) validate() error {
	for i, point := range s.Points {
		if point.Class < 0 || point.Class >= len(s.Classes) {
			return fmt.Errorf("point %d is of class %d, but %d classes are named", i, point.Class, len(s.Classes))
		}
	}
	lacksModel := func(c Comparison) bool { return isNil(c.Model) }
	if s.Model != nil && isNil(s.Model) || slices.ContainsFunc(s.Comparisons, lacksModel) {
		return errors.New("a model to draw is a nil function or pointer")
	}
	if tube, ok := s.Model.(Tube); ok && !(tube.Epsilon >= 0 && drawable(tube.Epsilon)) {
		return fmt.Errorf("a tube cannot reach %g from its curve", tube.Epsilon)
	}
	return nil
}

func (s Scatter) plan(t *theme) (plan, error) {
	if err := s.validate(); err != nil {
		return plan{}, err
	}
	p := plan{
		Axes: s.Axes, points: s.bounds(), aspect: s.Aspect, keys: s.keys(t),
		freeName: s.markStyles(t)[0].name, hasBounded: countMarked(s.Points, BoundedVector) > 0,
	}
	p.extent = s.widen(p.points, t.style)
	tube, isRegression := s.Model.(Tube)
	switch {
	case s.Aspect != AutoAspect:
	case isRegression && tube.Curve != nil: // the axes have different units
		p.aspect = FreeAspect
	case !isRegression && s.drawn()&(MarginArrow|Normal|Slack) != 0:
		p.aspect = EqualAspect
	}
	return p, nil
}

func (s Scatter) bounds() r2.Box {
	var extent r2.Box
	if len(s.Points) > 0 {
		extent = geometry.NoBox()
	}
	for _, point := range s.Points {
		extent = geometry.Include(extent, point.vec())
	}
	return extent
}

// widen returns the bounds of the points with room for the model.
func (s Scatter) widen(extent r2.Box, style Style) r2.Box {
	if tube, ok := s.Model.(Tube); ok {
		extent = tube.widen(extent)
	} else if style == Annotated { // a few points need air around them for the margins to show
		air := r2.Scale(0.7/float64(len(s.Points)+1), extent.Size())
		extent = r2.Box{Min: r2.Sub(extent.Min, air), Max: r2.Add(extent.Max, air)}
	}
	if s.isLimited() {
		extent.Min.X, extent.Max.X = min(extent.Min.X, s.BoundaryFrom), max(extent.Max.X, s.BoundaryTo)
	}
	return extent
}

func (s Scatter) keys(t *theme) []key {
	dots := isDense(s.Points)
	keys := t.classKeys(s.Classes, dots)
	if countMarked(s.Points, HeldOut) > 0 {
		colour := darkGrey
		if len(s.Classes) == 1 {
			colour = t.lineColour(0)
		}
		keys = append(keys, key{name: "test row", marker: new(t.heldOut(t.shape(0), colour, dots)), class: true})
	}
	if s.drawn() != 0 {
		ofModel := s.Model.keys(t, s.drawn())
		if s.drawn()&Boundary != 0 {
			ofModel[0].name = cmp.Or(s.BoundaryName, ofModel[0].name)
		}
		keys = append(keys, ofModel...)
	}
	for k, c := range s.Comparisons {
		keys = append(keys, key{name: c.Name, line: t.comparisonLine(k)})
	}
	if s.drawn()&Slack != 0 {
		keys = append(keys, key{name: "slack ξ", line: t.slackLine()})
	}
	if len(s.OtherLines) > 0 {
		name := "other lines"
		if s.otherLinesSeparate() {
			name = "other separating lines"
		}
		keys = append(keys, key{name: name, line: t.otherLine()})
	}
	for _, m := range s.shownMarks(t) {
		keys = append(keys, markerKey(m.name, m.marker))
	}
	return keys
}

func (s Scatter) otherLinesSeparate() bool {
	if len(s.Classes) != 2 || len(s.Points) == 0 {
		return false
	}
	for _, line := range s.OtherLines {
		side := s.Points[0].sign() * line.at(s.Points[0].vec())
		for _, p := range s.Points {
			if p.sign()*line.at(p.vec())*side <= 0 {
				return false
			}
		}
	}
	return true
}

func (s Scatter) layers(t *theme, v view) ([]layer, error) {
	traced, err := s.trace(t, v, s.Model, s.drawn())
	if err != nil {
		return nil, fmt.Errorf("tracing the boundary: %w", err)
	}
	others, err := s.traceOtherLines(t, v)
	if err != nil {
		return nil, err
	}
	boundaries := []layer{traced.boundary}
	for k, c := range s.Comparisons {
		compared, err := s.trace(t, v, c.Model, Boundary&c.Model.has())
		if err != nil {
			return nil, fmt.Errorf("tracing the boundary %q: %w", c.Name, err)
		}
		boundaries = append(boundaries, strokes{compared.boundary.lines, t.comparisonLine(k)})
	}
	lines := slices.Concat([]layer{others, traced.margins}, boundaries, traced.geometry)
	points := newCloud(t, v, s.Points, s.shownMarks(t))
	labels := s.labels(t, v, points, lines)
	if !points.buries {
		return slices.Concat(traced.regions, lines, []layer{points, labels}), nil
	}
	above := []layer{points}
	if t.style == Annotated && len(s.Classes) <= manyClasses {
		above = append(above, traced.boundary.halo())
	}
	return slices.Concat(traced.regions, above, lines, []layer{labels}), nil
}

// trace returns the given layers of a model.
func (s Scatter) trace(t *theme, v view, model Model, layers Layer) (tracing, error) {
	box := v.box()
	if s.isLimited() {
		box.Min.X, box.Max.X = max(box.Min.X, s.BoundaryFrom), min(box.Max.X, s.BoundaryTo)
	}
	if layers == 0 || box.Empty() {
		return tracing{}, nil
	}
	traced, err := model.trace(tracer{t, v, box, layers, s.Points, len(s.Classes)})
	if layers&Regions == 0 {
		traced.regions = nil
	}
	if layers&Margins == 0 {
		traced.margins.lines = nil
	}
	if layers&Boundary == 0 {
		traced.boundary.lines = nil
	}
	return traced, err
}

func (s Scatter) traceOtherLines(t *theme, v view) (strokes, error) {
	others := strokes{style: t.otherLine()}
	for _, line := range s.OtherLines {
		ends, err := line.within(v)
		if err != nil {
			return strokes{}, fmt.Errorf("tracing the line %v: %w", line, err)
		}
		others.lines = append(others.lines, v.place(ends)...)
	}
	return others, nil
}
