package result

import (
	"context"
	"fmt"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/model"
	"github.com/svmlab/svmlab/experiments/internal/parallel"
	"github.com/svmlab/svmlab/solver"
)

// confusion counts rows by true class and then by predicted class.
func confusion(set *dataset.Set, predicted []int) [][]int {
	counts := make([][]int, len(set.Classes))
	for class := range counts {
		counts[class] = make([]int, len(set.Classes))
	}
	for row, class := range set.Class {
		counts[class][predicted[row]]++
	}
	return counts
}

// rates divides twice, so that each fraction is the nearest float64 to its ratio.
func rates(confusion [][]int) (errors int, errorRate, accuracy float64) {
	rows := 0
	for truth, counts := range confusion {
		for predicted, count := range counts {
			if rows += count; predicted != truth {
				errors += count
			}
		}
	}
	return errors, float64(errors) / float64(rows), float64(rows-errors) / float64(rows)
}

func (r *Result) score(ctx context.Context, fit *model.Fitted, train, test *dataset.Set) error {
	predicted, err := fit.TrainingClasses(ctx, train)
	if err != nil {
		return err
	}
	r.TrainConfusion = confusion(train, predicted)
	r.TrainErrors, r.TrainErrorRate, r.TrainAccuracy = rates(r.TrainConfusion)
	if test == nil {
		return nil
	}
	if predicted, err = fit.Predict(ctx, test.X); err != nil {
		return err
	}
	r.TestRows, r.TestConfusion = len(test.Class), confusion(test, predicted)
	errors, errorRate, accuracy := rates(r.TestConfusion)
	r.TestErrors, r.TestErrorRate, r.TestAccuracy = &errors, &errorRate, &accuracy
	return nil
}

// Fold is how a model did on the rows of one fold of a cross-validation, having been fitted to the others.
type Fold struct {
	Status    solver.Status `json:"status"`
	Confusion [][]int       `json:"confusion,omitempty"` // nil when not separable
}

// CrossValidate scores each fold of cfg.CrossValidation.
func CrossValidate(ctx context.Context, cfg *config.Config, set *dataset.Set, settings solver.Settings) ([]Fold, error) {
	folds := make([]Fold, cfg.CrossValidation.Folds)
	return folds, parallel.Each(ctx, len(folds), settings, func(ctx context.Context, fold int, share solver.Settings) error {
		scores, err := ScoreFold(ctx, cfg, set, fold, []config.Bound{cfg.C}, share)
		if err == nil {
			folds[fold] = scores[0]
		}
		return err
	})
}

// ScoreFold scores one fold for each of several values of C. Scaling and balanced weights
// are fitted without the fold's rows.
func ScoreFold(ctx context.Context, cfg *config.Config, set *dataset.Set, fold int, bounds []config.Bound, settings solver.Settings) ([]Fold, error) {
	train, heldOut, err := set.Fold(cfg, fold)
	if err != nil {
		return nil, err
	}
	fits, err := model.FitAlong(ctx, cfg, train, bounds, settings)
	if err != nil {
		return nil, err
	}
	scores := make([]Fold, len(fits))
	for i, fit := range fits {
		if scores[i].Status = fit.Status(); scores[i].Status == solver.NotSeparable {
			continue
		}
		predicted, err := fit.Predict(ctx, heldOut.X)
		if err != nil {
			return nil, err
		}
		scores[i].Confusion = confusion(heldOut, predicted)
	}
	return scores, nil
}

// AddFolds records a cross-validation in r. A fold with no solution spoils the status, as the accuracy rests on it.
func AddFolds(r *Result, folds []Fold) {
	var total [][]int
	var accuracies Numbers
	for k, fold := range folds {
		if !model.Converged(fold.Status) {
			r.Status = model.Worse(r.Status, solver.IterationLimit)
			r.Warnings = append(r.Warnings, fmt.Sprintf("Fold %d of the cross-validation ended with the status %s, so there is no cv_accuracy.", k+1, fold.Status))
			return
		}
		for truth, counts := range fold.Confusion {
			if k == 0 {
				total = append(total, make([]int, len(counts)))
			}
			for predicted, count := range counts {
				total[truth][predicted] += count
			}
		}
		_, _, accuracy := rates(fold.Confusion)
		accuracies = append(accuracies, accuracy)
	}
	if total != nil {
		errors, errorRate, accuracy := rates(total)
		r.CVErrors, r.CVErrorRate, r.CVAccuracy = &errors, &errorRate, &accuracy
		r.CVConfusion, r.CVFoldAccuracies = total, accuracies
	}
}
