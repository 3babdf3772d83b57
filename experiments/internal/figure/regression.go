package figure

import (
	"cmp"
	"context"
	"strings"

	"github.com/svmlab/svmlab/plotting"
)

func targets(rows rowSet) []float64   { return rows.Target }
func decisions(rows rowSet) []float64 { return rows.predicted.Decision }

// curve draws a regression on one column: the rows, the fitted curve and its tube.
func (p picture) curve(ctx context.Context, s *subject) plotting.Scatter {
	axes := plotting.Axes{X: p.columnAxis(s, 0)}
	if p.Style != plotting.Article {
		axes.X.Label, axes.Y.Label = strings.Replace(axes.X.Label, "x₁", "x", 1), cmp.Or(p.Target, "y")
	}
	scatter := p.withLines(p.rowScatter(s, p.adjust(axes), s.column(0), targets))
	scatter.Aspect = cmp.Or(p.Aspect, plotting.FreeAspect)
	if !s.Solved() {
		return scatter
	}
	return p.withModel(scatter, s.onPlane(ctx, s.Model), tubeLayers)
}

// diagonal draws a regression on any number of columns, as predicted against actual values.
// A row's height above the diagonal is its residual, so the tube is exact.
func (p picture) diagonal(s *subject) plotting.Scatter {
	if !s.Solved() {
		return plotting.Scatter{Axes: p.diagonalAxes()}
	}
	scatter := p.rowScatter(s, p.diagonalAxes(), targets, decisions)
	scatter.Aspect = p.Aspect
	return p.withModel(scatter, plotting.Tube{Epsilon: s.epsilon()}, tubeLayers)
}

func (p picture) diagonalAxes() plotting.Axes {
	name := cmp.Or(p.Target, "value")
	return p.axes("actual "+name, "predicted "+name)
}
