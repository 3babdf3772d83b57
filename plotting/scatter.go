package plotting

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
)

// Scatter is a panel of labelled points and, if it has a Model, the boundary between their classes.
type Scatter struct {
	Axes
	Aspect Aspect
	Points []Point
	// Classes are the names in the legend. With two, class 0 is the negative one and class 1 the positive.
	Classes []string
	// Model is a [Line], [Decision] or [Classifier], or nil for the points alone.
	Model Model
	// Layers says what to draw of the Model; 0 means DefaultLayers.
	Layers Layer
	// BoundaryFrom and BoundaryTo limit the horizontal range of the Model's layers; leave both 0 for no limit.
	BoundaryFrom, BoundaryTo float64
	// OtherLines are drawn thinly, for comparison with the boundary.
	OtherLines []Line
}

// Aspect relates the scales of the two axes.
type Aspect int

// The aspects.
const (
	// AutoAspect is equal when a layer shows a distance or a right angle, and when the data nearly fills the frame anyway.
	AutoAspect Aspect = iota
	// EqualAspect gives a unit the same length on both axes.
	EqualAspect
	// FreeAspect lets the data fill the frame.
	FreeAspect
)

// Point is one row of data.
type Point struct {
	X, Y  float64
	Class int // an index into Scatter.Classes
	Marks Mark
}

// Mark is a set of things to point out about a Point, joined with |.
// Marks that would hide the data are left out: one that over 400 points have, and
// all but Overlapping among over 1,500 points.
type Mark uint

// The marks.
const (
	FreeVector    Mark = 1 << iota // a support vector with 0 < α < C: a solid ring
	BoundedVector                  // a support vector with α = C: a dashed ring
	Misclassified                  // a cross
	Overlapping                    // one of the points that make the classes inseparable: a box
)

// Layer is a set of parts of a Model to draw, joined with |.
type Layer uint

// The layers. The last three need a [Line], and a [Classifier] has only the first two.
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

// Model divides the plane: it is a [Line], a [Decision] or a [Classifier].
type Model interface {
	// values returns a number for each row (x, y) of points.
	values(points *mat.Dense) ([]float64, error)
}

// Line is the decision function g(x) = W·x + B, which is drawn exactly. With W = 0 there is no line.
type Line struct {
	W [2]float64
	B float64
}

// Decision returns g(x) for each row (x, y) of points; class 1 is where it is positive.
// It is called with a few large batches.
type Decision func(points *mat.Dense) ([]float64, error)

// Classifier returns the class of each row (x, y) of points. It is called with a few large batches.
type Classifier func(points *mat.Dense) ([]int, error)

func (l Line) at(p r2.Vec) float64 { return l.W[0]*p.X + l.W[1]*p.Y + l.B }

func (l Line) values(points *mat.Dense) ([]float64, error) {
	values := make([]float64, points.RawMatrix().Rows)
	for i := range values {
		values[i] = l.at(r2.Vec{X: points.At(i, 0), Y: points.At(i, 1)})
	}
	return values, nil
}

func (d Decision) values(points *mat.Dense) ([]float64, error) { return d(points) }

func (c Classifier) values(points *mat.Dense) ([]float64, error) {
	classes, err := c(points)
	values := make([]float64, len(classes))
	for i, class := range classes {
		values[i] = float64(class)
	}
	return values, err
}

func (p Point) vec() r2.Vec { return r2.Vec{X: p.X, Y: p.Y} }

// sign is the label y of a point of two classes.
func (p Point) sign() float64 { return float64(2*min(p.Class, 1) - 1) }

// drawn returns the layers that are asked for and that the model has.
func (s Scatter) drawn() Layer {
	layers := cmp.Or(s.Layers, DefaultLayers)
	switch model := s.Model.(type) {
	case nil:
		return 0
	case Classifier:
		return layers & (Boundary | Regions)
	case Line:
		if model.W == [2]float64{} {
			return 0
		}
		return layers
	default:
		return layers & DefaultLayers
	}
}

func (s Scatter) isLimited() bool { return s.BoundaryFrom != 0 || s.BoundaryTo != 0 }

func (s Scatter) plan(t *theme) (plan, error) {
	p := plan{Axes: s.Axes, aspect: s.Aspect, keys: s.keys(t)}
	if len(s.Points) > 0 {
		p.extent = noExtent()
	}
	for i, point := range s.Points {
		if point.Class < 0 || point.Class >= len(s.Classes) {
			return plan{}, fmt.Errorf("point %d is of class %d, but %d classes are named", i, point.Class, len(s.Classes))
		}
		p.extent = extend(p.extent, point.vec())
	}
	if t.style == Annotated { // a few points need air around them for the margins to show
		air := r2.Scale(0.7/float64(len(s.Points)+1), p.extent.Size())
		p.extent = r2.Box{Min: r2.Sub(p.extent.Min, air), Max: r2.Add(p.extent.Max, air)}
	}
	if s.isLimited() {
		p.extent.Min.X, p.extent.Max.X = min(p.extent.Min.X, s.BoundaryFrom), max(p.extent.Max.X, s.BoundaryTo)
	}
	if s.Aspect == AutoAspect && s.drawn()&(MarginArrow|Normal|Slack) != 0 {
		p.aspect = EqualAspect
	}
	return p, nil
}

func (s Scatter) keys(t *theme) []key {
	keys := append(t.classKeys(s.Classes, isDense(s.Points)), s.modelKeys(t)...)
	if s.drawn()&Slack != 0 {
		keys = append(keys, key{name: "slack ξ", line: slackLine()})
	}
	if len(s.OtherLines) > 0 {
		name := "other lines"
		if s.otherLinesSeparate() {
			name = "other separating lines"
		}
		keys = append(keys, key{name: name, line: otherLine()})
	}
	for _, m := range shownMarks(s.Points) {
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

func (s Scatter) layers(t *theme, v view) ([]plot.Plotter, error) {
	regions, lines, err := s.trace(t, v)
	if err != nil {
		return nil, err
	}
	others, err := s.traceOtherLines(v)
	if err != nil {
		return nil, err
	}
	lines = append([]plot.Plotter{others}, lines...)
	points := newCloud(t, v, s.Points)
	if line, straight := s.Model.(Line); straight {
		lines = append(lines, s.geometry(t, v, line, points)...)
	}
	if points.dots { // they would bury the lines
		return slices.Concat(regions, []plot.Plotter{points}, lines), nil
	}
	return slices.Concat(regions, lines, []plot.Plotter{points}), nil
}
