package figure

import (
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// showsDecision reports whether the picture has a decision value to put on an axis.
func (p picture) showsDecision(s *subject) bool {
	return s.hasOneFunction() && !s.isFlat() && !p.PointsOnly
}

// overview returns the panels for rows that do not fit the axes: their projection, and beside it the decision values.
func (p picture) overview(s *subject, projection plotting.Scatter) []plotting.Panel {
	switch {
	case p.showsDecision(s):
		projection.Title = "Decision value and leading remaining direction"
		if s.isLinear() {
			projection.Title = "The plane of w and the leading remaining direction"
		}
		return []plotting.Panel{p.histogram(s), projection}
	case s.isBinary() || !s.Solved() || p.PointsOnly:
		return []plotting.Panel{projection}
	}
	projection.Title = "The two leading principal components"
	return []plotting.Panel{p.plain().without(TestRows).multiclassMargins(s), projection}
}

func (p picture) projectionNote(s *subject) string {
	inputs := fmt.Sprintf("all %d features", s.Inputs)
	if s.Kernel.Type == kernel.Precomputed {
		inputs = "all its kernel values"
	}
	if p.showsDecision(s) {
		return "Every row is placed by " + inputs + ", so its side of the boundary is exact."
	}
	return "Two principal components cannot show the boundary: a row's class depends on " + inputs + "."
}

// projection places each row by its decision value and the direction of most variance that is left.
// Without one decision value it uses the two leading principal components.
func (p picture) projection(s *subject) plotting.Scatter {
	prepared, firstColumn := s.Transform(s.train.X), 0
	if s.Kernel.Type == kernel.Precomputed {
		firstColumn = 1 // after the serial number
	}
	data := newSample(prepared, firstColumn)
	along := func(direction []float64) placement {
		return func(rows rowSet) []float64 {
			if rows.Data == s.train.Data {
				return data.project(prepared, direction)
			}
			return data.project(s.Transform(rows.X), direction)
		}
	}
	if !p.showsDecision(s) {
		first, axes := data.leading(nil), p.axes("first principal component", "second principal component")
		scatter := p.rowScatter(s, axes, along(first), along(data.leading(first)))
		scatter.Aspect = plotting.FreeAspect
		return scatter
	}
	growth := data.trend(decisions(s.train))
	if s.isLinear() {
		growth = data.restrict(s.Machines[0].W)
	}
	axes := p.axes(s.decisionName(), "leading remaining direction")
	scatter := p.rowScatter(s, axes, decisions, along(data.leading(growth)))
	scatter.Aspect = plotting.FreeAspect
	return p.withModel(scatter, s.alongDecisionAxis(), levelLayers)
}

// alongDecisionAxis returns the model of a panel whose horizontal axis is the decision value.
func (s *subject) alongDecisionAxis() plotting.Model {
	if s.Task() == metric.Novelty {
		return plotting.Region(func(points *mat.Dense) ([]float64, error) { return mat.Col(nil, 0, points), nil })
	}
	return plotting.Line{W: [2]float64{1, 0}}
}

func (s *subject) decisionName() string {
	if s.isLinear() {
		return "decision value g(x) = w·x + b"
	}
	return "decision value g(x)"
}

func (p picture) histogram(s *subject) plotting.Histogram {
	h := plotting.Histogram{Classes: [2]string(s.classNames()), Layers: p.layers(levelLayers)}
	h.Title = "Decision values by class"
	h.X = p.axes(s.decisionName(), "").X
	h.Y.Label = "training rows"
	if s.Task() == metric.Novelty {
		h.Title, h.Layers = "Decision values", p.layers(plotting.Boundary)
	}
	for row, value := range decisions(s.train) {
		class := s.train.class(row, s.Task())
		if s.Task() == metric.Novelty && class == inlier {
			value = max(value, 0) // rounding puts some rows of the edge just outside
		}
		h.Values[class] = append(h.Values[class], value)
	}
	return h
}

// multiclassMargins shows, for more than two classes, how each training row fares against its closest rival class.
func (p picture) multiclassMargins(s *subject) plotting.Scatter {
	label, layers := "decision value against the closest rival class", plotting.Boundary|plotting.Margins
	if s.isOneVsRest() { // a difference of two decision values has no margin at ±1
		label, layers = "own class's decision value less the highest other", plotting.Boundary
	}
	scatter := p.strips(s, plotting.Axis{Label: label}, func(rowSet) []float64 { return s.multiclassMargins() })
	scatter.Title = "Decision values by class"
	if s.isOneVsRest() {
		scatter.BoundaryName = "boundary"
	}
	return p.withModel(scatter, s.alongDecisionAxis(), layers)
}
