package sweep

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/describe"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/internal/tuning"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// The statuses of a setting that could not be fitted, which spoils only its own row.
const (
	Overflow   solver.Status = "overflow"   // its kernel values are too large
	Infeasible solver.Status = "infeasible" // its ν is too large for the classes
)

// A measurement is what a part finds for one setting: the Scores of the whole set, or a fold's predictions.
type measurement struct {
	Status    solver.Status `json:"status"`
	Scores    score.Scores  `json:"scores,omitempty"` // by column of the table
	Predicted []int         `json:"predicted,omitempty"`
	Decision  []float64     `json:"decision,omitempty"` // only if a metric needs them
}

// solve returns a measurement for each bound of the part.
func (p part) solve(ctx context.Context, settings solver.Settings) ([]measurement, error) {
	measure := p.measureFold
	if p.fold == wholeSet {
		measure = p.measureWhole
	}
	found, err := measure(ctx, settings)
	if !tuning.Unusable(err) {
		return found, err
	}
	failure := measurement{Status: Infeasible}
	if errors.Is(err, solver.ErrOverflow) {
		failure.Status = Overflow
	}
	return slices.Repeat([]measurement{failure}, len(p.Bounds)), nil
}

func (p *path) needsDecision() bool {
	return slices.ContainsFunc(p.metrics, func(m metric.Metric) bool { return m.NeedsDecision })
}

func (p part) measureFold(ctx context.Context, settings solver.Settings) ([]measurement, error) {
	validations, err := p.Spec.ValidatePath(ctx, p.first.Train, p.Bounds, p.first.Folds[p.fold:p.fold+1], settings)
	if err != nil {
		return nil, err
	}
	found := make([]measurement, len(validations))
	for i, v := range validations {
		found[i] = measurement{Status: v[0].Status, Predicted: v[0].Predicted}
		if p.needsDecision() {
			found[i].Decision = v[0].Decision
		}
	}
	return found, nil
}

func (p part) measureWhole(ctx context.Context, settings solver.Settings) ([]measurement, error) {
	spec := p.Spec
	spec.Probability = false // it changes no score
	fits, err := spec.FitPath(ctx, p.first.Train, p.Bounds, settings)
	if err != nil {
		return nil, err
	}
	found := make([]measurement, len(fits))
	for i, fit := range fits {
		found[i].Status = fit.Status()
		if !fit.Status().Converged() {
			continue
		}
		found[i].Scores, err = p.scoresOf(ctx, fit)
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (p *path) scoresOf(ctx context.Context, fit *learn.Fitted) (score.Scores, error) {
	s := p.first
	predictions, err := describe.Run{Fit: fit, Train: s.Train, Test: s.Test}.Predict(ctx)
	if err != nil {
		return nil, err
	}
	scores, solution := predictions.Scores(p.metrics), describe.Solution(fit, s.Train)
	scores[supportColumn], scores[objectiveColumn] = float64(solution.SupportVectors), solution.Objective
	if fit.Task() == metric.Classification {
		scores[errorsColumn] = float64(predictions.Train.Errors())
	}
	if solution.Margin != nil {
		scores[marginColumn] = *solution.Margin
	}
	if s.Distance == nil {
		return scores, nil
	}
	distance, measured, err := s.Distance(ctx, fit)
	if measured {
		scores[score.PictureDistance().String()] = distance
	}
	return scores, err
}

// row joins the parts of one step of the path: found[0] is the whole set's, and the folds' follow.
// One failed fold fails the setting.
func (p *path) row(found [][]measurement, step int) Row {
	whole := found[0][step]
	if !whole.Status.Converged() {
		return Row{Status: whole.Status}
	}
	validation := make(learn.Validation, len(p.first.Folds))
	for k, fold := range p.first.Folds {
		m := found[1+k][step]
		if !m.Status.Converged() {
			return Row{Status: m.Status}
		}
		validation[k] = learn.HeldOut{Rows: fold.Test, Status: m.Status, Predictions: p.predictions(fold.Test, m)}
	}
	scores := score.OfFolds(score.CV, validation, p.metrics)
	maps.Copy(scores, whole.Scores)
	return Row{Status: whole.Status, Scores: scores}
}

// predictions sets a fold's measurement beside the truth of its rows.
func (p *path) predictions(rows []int, m measurement) metric.Predictions {
	d, task := p.first.Train, learn.TaskOf(p.Spec.Formulation)
	out := metric.Predictions{Task: task, Classes: len(d.Classes), Predicted: m.Predicted, Decision: m.Decision}
	for _, row := range rows {
		switch task {
		case metric.Classification:
			out.Class = append(out.Class, d.Class[row])
		case metric.Regression:
			out.Target = append(out.Target, d.Target[row])
		case metric.Novelty: // it has no truth
		}
	}
	return out
}

// malformed reports whether a stored measurement lacks the shape that solving the part would give it.
func (p part) malformed(m measurement) bool {
	if p.fold == wholeSet || !m.Status.Converged() {
		return m.Status == ""
	}
	rows := len(p.first.Folds[p.fold].Test)
	if learn.TaskOf(p.Spec.Formulation) == metric.Regression {
		return len(m.Decision) != rows || m.Predicted != nil
	}
	unknown := func(class int) bool { return class < 0 || class >= max(len(p.first.Train.Classes), 2) }
	return len(m.Predicted) != rows || slices.ContainsFunc(m.Predicted, unknown) ||
		m.Decision != nil && len(m.Decision) != rows
}
