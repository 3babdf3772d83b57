package figure

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/plotting"
)

// plane draws data of two features as it is.
func (p picture) plane(ctx context.Context, s *subject) plotting.Scatter {
	scatter := plotting.Scatter{
		Axes: p.axes(p.featureName(s, 0), p.featureName(s, 1)), Classes: s.classNames(),
		Points: p.points(s, s.column(0), s.column(1)),
		Aspect: map[string]plotting.Aspect{"equal": plotting.EqualAspect, "free": plotting.FreeAspect}[p.Aspect],
	}
	if p.BoundaryXLim != nil {
		scatter.BoundaryFrom, scatter.BoundaryTo = p.BoundaryXLim[0], p.BoundaryXLim[1]
	}
	for _, line := range p.Lines {
		scatter.OtherLines = append(scatter.OtherLines, plotting.Line{W: [2]float64(line), B: line[2]})
	}
	if !s.isLinear() {
		return p.withModel(scatter, s.model(ctx), levelLayers)
	}
	if p.Shows(config.LayerCandidates) {
		others := candidates(scatter.Points, s.hyperplane())
		if others == nil {
			p.warnf("The layer candidates is left out of the figure: the boundary does not separate the classes.")
		}
		scatter.OtherLines = append(scatter.OtherLines, others...)
	}
	return p.withModel(scatter, s.model(ctx), lineLayers)
}

// line draws data of one feature, each class on a strip of its own.
func (p picture) line(ctx context.Context, s *subject) plotting.Scatter {
	scatter := p.strips(s, p.featureName(s, 0), s.column(0))
	return p.withModel(scatter, s.model(ctx), levelLayers)
}

// strips places the rows by one value, and spreads those of a class over a band so that equal values all show.
func (p picture) strips(s *subject, label string, value func(row int) float64) plotting.Scatter {
	spread := min(0.03*math.Sqrt(float64(len(s.marks))), 0.3)
	height := func(row int) float64 {
		_, share := math.Modf(float64(row) * math.Phi) // evenly spread, with no pattern that the eye finds
		return float64(s.set.Class[row]) + spread*(2*share-1)
	}
	scatter := plotting.Scatter{Axes: p.axes(label, ""), Aspect: plotting.FreeAspect, Classes: s.classNames(), Points: p.points(s, value, height)}
	scatter.Y.Min, scatter.Y.Max = -0.6, float64(len(s.set.Classes))-0.4
	for class, name := range scatter.Classes {
		scatter.Y.Ticks = append(scatter.Y.Ticks, plot.Tick{Value: float64(class), Label: name})
	}
	return scatter
}

// featureName returns the header of a column, or a symbol. The article's axes have no labels.
func (p picture) featureName(s *subject, column int) string {
	symbol := []string{"x₁", "x₂"}[column]
	switch names := s.set.Layout.Names; {
	case p.IsArticle():
		return ""
	case column < len(names) && names[column] != "" && names[column] != []string{"x1", "x2"}[column]:
		return names[column]
	}
	return symbol
}

func (s *subject) column(index int) func(row int) float64 {
	return func(row int) float64 {
		if index >= s.Inputs {
			return 0
		}
		return s.set.X.At(row, index)
	}
}

// model returns the fit of one or two features as a function on the plane, or nil if it has no boundary.
func (s *subject) model(ctx context.Context) plotting.Model {
	inputs := func(points *mat.Dense) mat.Matrix {
		if s.Inputs == 2 {
			return points
		}
		return mat.DenseCopyOf(points.ColView(0))
	}
	switch {
	case !s.solved || s.isFlat():
		return nil
	case s.isLinear():
		return s.hyperplane()
	case s.isBinary():
		return plotting.Decision(func(points *mat.Dense) ([]float64, error) {
			return s.Decide(ctx, inputs(points))
		})
	}
	return plotting.Classifier(func(points *mat.Dense) ([]int, error) { return s.Classify(ctx, inputs(points)) })
}

// hyperplane returns a linear model of one or two features, in the file's units.
func (s *subject) hyperplane() plotting.Line {
	w, b := s.weights()
	line := plotting.Line{B: b}
	copy(line.W[:], w)
	return line
}
