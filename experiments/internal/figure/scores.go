package figure

import (
	"context"

	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// confusion counts the rows by actual and predicted class.
func (p picture) confusion(ctx context.Context, s *subject) (plotting.Panel, string, error) {
	e, err := p.evaluate(ctx, s, false)
	if err != nil {
		return nil, "", err
	}
	accuracy, _ := metric.Accuracy().Score(e.Predictions)
	axes, source := p.scored(p.axes("predicted class", "actual class"), s, "accuracy "+scoreText(accuracy), e.source)
	return plotting.Confusion{Axes: axes, Classes: s.bareClassNames(), Counts: e.Confusion()}, source, nil
}

// predictions draws a regression's predicted against its actual values, on the rows that it is judged by.
func (p picture) predictions(ctx context.Context, s *subject) (plotting.Panel, string, error) {
	e, err := p.evaluate(ctx, s, false)
	if err != nil {
		return nil, "", err
	}
	axes, source := p.scored(p.diagonalAxes(), s, regressionScores(e.Predictions), e.source)
	scatter := plotting.Scatter{Axes: axes, Classes: []string{"row"}, Aspect: p.Aspect}
	for row, target := range e.Target {
		scatter.Points = append(scatter.Points, plotting.Point{X: target, Y: e.Decision[row]})
	}
	return p.withModel(scatter, plotting.Tube{}, plotting.Boundary), source, nil
}
