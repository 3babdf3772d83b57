package learn

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/internal/jobs"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// Validation is the outcome of a cross-validation, fold by fold.
type Validation []HeldOut

// HeldOut is what a model said of the rows of one fold, having been fitted to the others.
type HeldOut struct {
	Rows   []int
	Spec   Spec // as it was fitted: of a search, the one that it chose
	Status solver.Status
	// Predictions is empty unless Status is that of a solution.
	metric.Predictions
}

// CrossValidate fits e once for each fold of d, and predicts the rows that the fold holds out.
// Imputing, scaling, weights, γ and a search's choice all come from the other rows alone.
func CrossValidate(
	ctx context.Context, e Estimator, d *Data, splitter resample.Splitter, settings solver.Settings,
) (Validation, error) {
	if err := d.validate(""); err != nil {
		return nil, err
	}
	if e == nil || splitter == nil {
		return nil, errors.New("cross-validation needs an estimator and a splitter")
	}
	folds, err := splitter.Split(d.Rows())
	if err != nil {
		return nil, err
	}
	return validateEstimator(ctx, e, d, folds, settings)
}

func validateEstimator(
	ctx context.Context, e Estimator, d *Data, folds []resample.Fold, settings solver.Settings,
) (Validation, error) {
	fit := func(ctx context.Context, _ int, train *Data, share solver.Settings) ([]*Fitted, error) {
		fitted, err := e.Fit(ctx, train, share)
		return []*Fitted{fitted}, err
	}
	validations, err := validate(ctx, fit, 1, d, folds, settings)
	if err != nil {
		return nil, err
	}
	return validations[0], nil
}

// ValidatePath is CrossValidate on given folds, for each of several values of C as in FitPath.
func (s Spec) ValidatePath(
	ctx context.Context, d *Data, path []Bound, folds []resample.Fold, settings solver.Settings,
) ([]Validation, error) {
	if err := d.validate(TaskOf(s.Formulation)); err != nil {
		return nil, err
	}
	s.Probability = false // it changes no prediction
	fit := func(ctx context.Context, _ int, train *Data, share solver.Settings) ([]*Fitted, error) {
		return s.FitPath(ctx, train, path, share)
	}
	return validate(ctx, fit, len(path), d, folds, settings)
}

// ValidateFolds is CrossValidate on given folds. It also shows each fold's fit to visit, which may be called
// for several folds at once. An error from visit ends the cross-validation.
func (s Spec) ValidateFolds(
	ctx context.Context, d *Data, folds []resample.Fold, settings solver.Settings,
	visit func(ctx context.Context, fold int, fit *Fitted) error,
) (Validation, error) {
	if err := d.validate(TaskOf(s.Formulation)); err != nil {
		return nil, err
	}
	fit := func(ctx context.Context, fold int, train *Data, share solver.Settings) ([]*Fitted, error) {
		fitted, err := s.Fit(ctx, train, share)
		if err != nil {
			return nil, err
		}
		return []*Fitted{fitted}, visit(ctx, fold, fitted)
	}
	validations, err := validate(ctx, fit, 1, d, folds, settings)
	if err != nil {
		return nil, err
	}
	return validations[0], nil
}

// A fitter fits several models to the training rows of a fold.
type fitter func(ctx context.Context, fold int, train *Data, settings solver.Settings) ([]*Fitted, error)

// validate is the one loop over folds. It returns a Validation for each of the models that fit makes.
func validate(
	ctx context.Context, fit fitter, models int, d *Data, folds []resample.Fold, settings solver.Settings,
) ([]Validation, error) {
	validations := make([]Validation, models)
	for i := range validations {
		validations[i] = make(Validation, len(folds))
	}
	err := jobs.Each(ctx, len(folds), settings, func(ctx context.Context, k int, share solver.Settings) error {
		train, test := folds[k].Train(), folds[k].Test
		if len(train) == 0 || len(test) == 0 {
			return fieldErrorf("Folds", "a fold needs rows to train on and rows to hold out")
		}
		fits, err := fit(ctx, k, d.Subset(train), share)
		if bad, ok := errors.AsType[*solver.FieldError](err); ok && bad.Field == "Class" {
			return fieldErrorf("Folds", "in one fold, %s", bad.Problem)
		}
		if err != nil {
			return err
		}
		heldOut := d.Subset(test)
		for i, fitted := range fits {
			outcome := HeldOut{Rows: test, Spec: fitted.Spec, Status: fitted.Status()}
			if outcome.Status.Converged() {
				outcome.Predictions, err = fitted.Test(ctx, heldOut)
				if err != nil {
					return err
				}
			}
			validations[i][k] = outcome
		}
		return nil
	})
	return validations, err
}

// Status returns the worst status of the folds.
func (v Validation) Status() solver.Status {
	status := solver.Optimal
	for _, fold := range v {
		status = solver.Worse(status, fold.Status)
	}
	return status
}

// Pooled returns the predictions of all folds together. It is empty if a fold has no solution,
// as a score of the others would flatter the model.
func (v Validation) Pooled() metric.Predictions {
	if slices.ContainsFunc(v, func(fold HeldOut) bool { return !fold.Status.Converged() }) {
		return metric.Predictions{}
	}
	parts := make([]metric.Predictions, len(v))
	for k, fold := range v {
		parts[k] = fold.Predictions
	}
	return metric.Join(parts...)
}

// Scores returns the score of each fold, or nil unless they all have one.
func (v Validation) Scores(m metric.Metric) []float64 {
	var scores []float64
	for _, fold := range v {
		score, ok := m.Score(fold.Predictions)
		if !ok {
			return nil
		}
		scores = append(scores, score)
	}
	return scores
}

// MeanScore returns the mean of Scores and their population deviation, and false if there are none.
func (v Validation) MeanScore(m metric.Metric) (mean, deviation float64, ok bool) {
	scores := v.Scores(m)
	if scores == nil {
		return 0, 0, false
	}
	if slices.Min(scores) == slices.Max(scores) {
		return scores[0], 0, true
	}
	mean, deviation = stat.PopMeanStdDev(scores, nil)
	return mean, deviation, true
}
