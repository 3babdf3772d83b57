package figure

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// evaluation is the predictions that a picture of scores is drawn from.
type evaluation struct {
	metric.Predictions
	source string // which rows they are, as a phrase
	// byClass holds, for each of more than two classes, how strongly each row is given it. It is nil unless asked for.
	byClass [][]float64
}

// evaluate uses the test rows, else the out-of-fold predictions, else the training rows.
func (p picture) evaluate(ctx context.Context, s *subject, byClass bool) (evaluation, error) {
	rows, source := s.train, "on the "+counted(s.train.Len(), "training row")+", none held out"
	switch {
	case s.test != nil:
		rows, source = *s.test, "on "+counted(s.test.Len(), "test row")
	case p.Splitter != nil:
		e, err := p.outOfFold(ctx, s, byClass)
		if err != nil || e.Len() > 0 {
			return e, err
		}
		p.warnf("A fold has no solution, so %s uses the training rows.", p.field)
	}
	e := evaluation{Predictions: rows.predicted, source: source}
	if !byClass {
		return e, nil
	}
	var err error
	e.byClass, err = classScores(ctx, s.Model, rows.X)
	return e, err
}

// outOfFold is empty if a fold has no solution.
func (p picture) outOfFold(ctx context.Context, s *subject, byClass bool) (evaluation, error) {
	folds, err := p.Splitter.Split(s.train.Rows())
	if err != nil {
		return evaluation{}, err
	}
	scores := make([][][]float64, len(folds))
	score := func(ctx context.Context, fold int, fit *learn.Fitted) (err error) {
		if byClass && fit.Solved() {
			scores[fold], err = classScores(ctx, fit.Model, matrices.SelectRows(s.train.X, folds[fold].Test))
		}
		return err
	}
	validation := s.validation
	if validation == nil || byClass {
		validation, err = s.variant.Spec.ValidateFolds(ctx, s.train.Data, folds, p.Settings, score)
	}
	if err != nil {
		return evaluation{}, err
	}
	e := evaluation{Predictions: validation.Pooled()}
	e.source = "on out-of-fold predictions of " + counted(s.train.Len(), "row")
	if repeats := e.Len() / s.train.Len(); repeats > 1 {
		e.source += fmt.Sprintf(", in %d repeats", repeats)
	}
	if byClass && e.Len() > 0 {
		e.byClass = make([][]float64, len(s.Classes))
		for _, fold := range scores {
			for class := range fold {
				e.byClass[class] = append(e.byClass[class], fold[class]...)
			}
		}
	}
	return e, nil
}

// classScores returns, for each class, each row's least decision value in favour of that class against another
// or against the rest. A class that had no training rows gets the lowest score there is.
func classScores(ctx context.Context, m *learn.Model, x mat.Matrix) ([][]float64, error) {
	const blockRows = 4096 // bounds the memory for the values of all machines
	rows, _ := x.Dims()
	scores := make([][]float64, len(m.Classes))
	for class := range scores {
		start := -math.MaxFloat64
		if slices.Contains(m.Order, class) {
			start = math.MaxFloat64
		}
		scores[class] = slices.Repeat([]float64{start}, rows)
	}
	for block := range slices.Chunk(indices.Sequence(rows), blockRows) {
		values, err := m.DecideAll(ctx, matrices.SelectRows(x, block))
		if err != nil {
			return nil, err
		}
		for k, row := range block {
			for index, machine := range m.Machines {
				g := values.At(k, index)
				scores[machine.Positive][row] = min(scores[machine.Positive][row], g)
				if machine.Negative != learn.NoClass {
					scores[machine.Negative][row] = min(scores[machine.Negative][row], -g)
				}
			}
		}
	}
	return scores, nil
}
