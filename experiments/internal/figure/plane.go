package figure

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// plane draws data of two columns as it is.
func (p picture) plane(ctx context.Context, s *subject) plotting.Scatter {
	axes := p.adjust(plotting.Axes{X: p.columnAxis(s, 0), Y: p.columnAxis(s, 1)})
	scatter := p.withLines(p.rowScatter(s, axes, s.column(0), s.column(1)))
	scatter.Aspect = p.Aspect
	model := s.onPlane(ctx, s.Model)
	line, isLine := model.(plotting.Line)
	if !isLine {
		return p.withModel(scatter, model, levelLayers)
	}
	if p.shows(Candidates) {
		scatter.OtherLines = append(scatter.OtherLines, candidates(scatter.Points[:s.train.Len()], line)...)
	}
	return p.withModel(scatter, line, lineLayers)
}

// withLines adds the picture's other lines, and its limits on the boundary.
func (p picture) withLines(scatter plotting.Scatter) plotting.Scatter {
	if p.BoundaryXLim != nil {
		scatter.BoundaryFrom, scatter.BoundaryTo = p.BoundaryXLim[0], p.BoundaryXLim[1]
	}
	scatter.OtherLines = append(scatter.OtherLines, p.Lines...)
	return scatter
}

// line draws data of one column, each class on a strip of its own.
func (p picture) line(ctx context.Context, s *subject) plotting.Scatter {
	return p.withModel(p.strips(s, p.columnAxis(s, 0), s.column(0)), s.onPlane(ctx, s.Model), levelLayers)
}

// strips places the rows by one value, on a strip for each class. The rows of a one-class model share one.
func (p picture) strips(s *subject, across plotting.Axis, value placement) plotting.Scatter {
	hasClasses, names := s.Task() == metric.Classification, []string{""}
	if hasClasses {
		names = s.classNames()
	}
	height := func(rows rowSet) []float64 {
		heights := make([]float64, rows.Len())
		for row := range heights {
			heights[row] = jitter(row, s.train.Len(), 1)
			if hasClasses {
				heights[row] += float64(rows.Class[row])
			}
		}
		return heights
	}
	axes := p.adjust(plotting.Axes{X: across})
	axes.Y = stripAxis(axes.Y.Label, names)
	scatter := p.rowScatter(s, axes, value, height)
	scatter.Aspect = plotting.FreeAspect
	return scatter
}

// onPlane returns a model of the subject's one or two columns as plotting takes it, or nil if it has no boundary.
func (s *subject) onPlane(ctx context.Context, m *learn.Model) plotting.Model {
	decide := func(points *mat.Dense) ([]float64, error) { return m.Decide(ctx, s.inputs(points)) }
	switch {
	case m == s.Model && (!s.Solved() || s.isFlat()):
		return nil
	case s.Task() == metric.Regression:
		curve := func(x []float64) ([]float64, error) { return decide(mat.NewDense(len(x), 1, x)) }
		return plotting.Tube{Curve: curve, Epsilon: s.epsilon()}
	case s.Task() == metric.Novelty:
		return plotting.Region(decide)
	case !s.isBinary():
		return plotting.Classifier(func(points *mat.Dense) ([]int, error) { return m.Classify(ctx, s.inputs(points)) })
	case m.Machines[0].W != nil && m.Encoder == nil:
		return hyperplane(m)
	}
	return plotting.Decision(decide)
}

// hyperplane returns a linear model of one or two features, in the file's units.
func hyperplane(m *learn.Model) plotting.Line {
	w, b := m.Hyperplane(0)
	line := plotting.Line{B: b}
	copy(line.W[:], w)
	return line
}
