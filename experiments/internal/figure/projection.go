package figure

import (
	"fmt"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/plotting"
)

// showsDecision reports whether the picture has a decision value to put on an axis.
func (p picture) showsDecision(s *subject) bool {
	return s.isBinary() && s.solved && !s.isFlat() && !p.PointsOnly
}

// overview returns the panels for more than two features, and a note that says what they show.
func (p picture) overview(s *subject) ([]plotting.Panel, string) {
	scatter, note := p.projection(s), p.projectionNote(s)
	switch {
	case p.showsDecision(s):
		scatter.Title = "Decision value and leading remaining direction"
		if s.isLinear() {
			scatter.Title = "The plane of w and the leading remaining direction"
		}
		return []plotting.Panel{p.histogram(s), scatter}, note
	case s.isBinary() || !s.solved || p.PointsOnly:
		return []plotting.Panel{scatter}, note
	}
	scatter.Title = "The two leading principal components"
	return []plotting.Panel{p.leads(s), scatter}, note
}

func (p picture) projectionNote(s *subject) string {
	if p.showsDecision(s) {
		return fmt.Sprintf("Every row is placed by all %d features, so its side of the boundary is exact.", s.Inputs)
	}
	return fmt.Sprintf("Two principal components cannot show the boundary, which depends on all %d features.", s.Inputs)
}

// projection places each row by its decision value and the direction of most variance that is left.
// Without one decision value it uses the two leading principal components.
func (p picture) projection(s *subject) plotting.Scatter {
	scatter := plotting.Scatter{Classes: s.classNames(), Aspect: plotting.FreeAspect}
	at := func(values []float64) func(int) float64 { return func(row int) float64 { return values[row] } }
	data := newSample(s.Transform(s.set.X))
	if !p.showsDecision(s) {
		first := data.leading(nil)
		scatter.Axes = p.axes("first principal component", "second principal component")
		scatter.Points = p.points(s, at(data.project(first)), at(data.project(data.leading(first))))
		return p.withModel(scatter, nil, levelLayers)
	}
	solution := s.Solutions[0]
	along := data.trend(solution.Decision)
	if s.isLinear() {
		along = data.restrict(solution.Model.W)
	}
	scatter.Axes = p.axes(s.decisionName(), "leading remaining direction")
	scatter.Points = p.points(s, at(solution.Decision), at(data.project(data.leading(along))))
	return p.withModel(scatter, plotting.Line{W: [2]float64{1, 0}}, levelLayers)
}

func (s *subject) decisionName() string {
	if s.isLinear() {
		return "decision value g(x) = w·x + b"
	}
	return "decision value g(x)"
}

func (p picture) histogram(s *subject) plotting.Histogram {
	h := plotting.Histogram{Classes: [2]string(s.classNames()), Layers: p.layers(levelLayers)}
	h.Axes = plotting.Axes{Title: "Decision values by class", X: p.axes(s.decisionName(), "").X, Y: plotting.Axis{Label: "rows"}}
	for row, value := range s.Solutions[0].Decision {
		h.Values[s.set.Class[row]] = append(h.Values[s.set.Class[row]], value)
	}
	return h
}

// leads shows, for more than two classes, how each row fares against the class that is its closest rival.
func (p picture) leads(s *subject) plotting.Scatter {
	// Limits and labels belong to the panel beside this one.
	plain := picture{&config.Picture{Style: p.Style, Show: p.Show, Hide: p.Hide}, p.album, p.key}
	scatter := plain.strips(s, "decision value against the closest rival class", func(row int) float64 { return s.lead[row] })
	scatter.Title = "Decision values by class"
	return plain.withModel(scatter, plotting.Line{W: [2]float64{1, 0}}, plotting.Boundary|plotting.Margins)
}
