package figure

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// summary returns the settings and the key numbers, as short phrases.
func (s *subject) summary() []string {
	summary := s.settings()
	if s.isLinear() && !s.isFlat() && s.fitsAxes() && s.Encoder == nil {
		summary = append(summary, s.equation())
	}
	return append(summary, s.outcome(false)...)
}

// equation prints w and b. A term too small to move any decision value is rounding error, and shows as 0.
func (s *subject) equation() string {
	unit := 1.0
	if s.Task() == metric.Regression {
		unit = floats.Norm(s.train.Target, math.Inf(1))
	}
	term := func(coefficient, largestFactor float64) string {
		if math.Abs(coefficient)*largestFactor < 1e-7*unit {
			return "0"
		}
		return short(coefficient)
	}
	line := hyperplane(s.Model)
	weight := func(column int) string {
		return term(line.W[column], floats.Norm(s.values(s.train, column), math.Inf(1)))
	}
	if s.Inputs < 2 {
		return fmt.Sprintf("w = %s, b = %s", weight(0), term(line.B, 1))
	}
	return fmt.Sprintf("w = (%s, %s), b = %s", weight(0), weight(1), term(line.B, 1))
}

// outcome returns the key numbers, or why there are none.
func (s *subject) outcome(withSlack bool) []string {
	switch {
	case !s.Solved() && s.Formulation == solver.NuSVC:
		return []string{"ν is too small for any margin: there is no boundary"}
	case !s.Solved():
		return []string{"not separable: there is no boundary"}
	}
	outcome := s.width()
	if s.Formulation == solver.NuSVC && len(s.Solutions) == 1 {
		outcome = append([]string{"as with C = " + short(s.Solutions[0].C)}, outcome...)
	}
	if withSlack && s.hasOneFunction() {
		slack := floats.Sum(s.Solutions[0].Slack) * s.TargetUnit
		outcome = append(outcome, "Σξ = "+short(slack))
	}
	outcome = append(outcome, counted(s.train.count(supportVectors), "support vector"))
	outcome = append(outcome, scorePhrase(s.train.predicted, "training"))
	if s.test != nil {
		outcome = append(outcome, scorePhrase(s.test.predicted, "test"))
	}
	if s.Status() == solver.IterationLimit {
		outcome = append(outcome, "stopped at the iteration limit")
	}
	return outcome
}

// width returns the margin of two classes, or the tube that ν-SVR found.
func (s *subject) width() []string {
	switch margin := s.Solutions[0].Margin; {
	case s.Formulation == solver.NuSVR:
		return []string{"tube found: ε = " + short(s.epsilon())}
	case !s.isBinary():
	case s.isFlat():
		return []string{"w = 0: no hyperplane helps"}
	case s.isLinear():
		w, _ := s.Hyperplane(0)
		if length := floats.Norm(w, 2); length > 0 {
			return []string{"margin " + short(2/length)}
		}
	case margin > 0:
		return []string{"margin " + short(margin) + " in feature space"}
	}
	return nil
}

// scorePhrase says how a model fares on the training or the test rows.
func scorePhrase(p metric.Predictions, rows string) string {
	switch p.Task {
	case metric.Classification:
		return fmt.Sprintf("%s in %d", counted(p.Errors(), rows+" error"), p.Len())
	case metric.Novelty:
		return fmt.Sprintf("%s in %d", counted(p.Outliers(), rows+" outlier"), p.Len())
	case metric.Regression:
		return rows + " " + regressionScores(p)
	}
	return ""
}

func regressionScores(p metric.Predictions) string {
	mse, _ := metric.MSE().Score(p)
	if r2, ok := metric.R2().Score(p); ok {
		return fmt.Sprintf("MSE %s, R² %s", short(mse), scoreText(r2))
	}
	return "MSE " + short(mse)
}
