package learn

import (
	"context"
	"errors"

	"github.com/svmlab/svmlab/internal/jobs"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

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
	return validateOne(ctx, fit, d, folds, settings)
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
// for several folds at once. An error from visit ends the cross-validation. visit may be nil.
func (s Spec) ValidateFolds(
	ctx context.Context, d *Data, folds []resample.Fold, settings solver.Settings,
	visit func(ctx context.Context, fold int, fit *Fitted) error,
) (Validation, error) {
	if err := d.validate(TaskOf(s.Formulation)); err != nil {
		return nil, err
	}
	fit := func(ctx context.Context, fold int, train *Data, share solver.Settings) ([]*Fitted, error) {
		fitted, err := s.Fit(ctx, train, share)
		if err != nil || visit == nil {
			return []*Fitted{fitted}, err
		}
		return []*Fitted{fitted}, visit(ctx, fold, fitted)
	}
	return validateOne(ctx, fit, d, folds, settings)
}

// A fitter fits several models to the training rows of a fold.
type fitter func(ctx context.Context, fold int, train *Data, settings solver.Settings) ([]*Fitted, error)

// validateOne is validate for a fitter that makes one model.
func validateOne(
	ctx context.Context, fit fitter, d *Data, folds []resample.Fold, settings solver.Settings,
) (Validation, error) {
	validations, err := validate(ctx, fit, 1, d, folds, settings)
	if err != nil {
		return nil, err
	}
	return validations[0], nil
}

// validate is the one loop over folds. It returns a Validation for each of the models that fit makes.
func validate(
	ctx context.Context, fit fitter, models int, d *Data, folds []resample.Fold, settings solver.Settings,
) ([]Validation, error) {
	if err := d.validateFolds(folds); err != nil {
		return nil, err
	}
	validations := make([]Validation, models)
	for i := range validations {
		validations[i] = make(Validation, len(folds))
	}
	err := jobs.Each(ctx, len(folds), settings, func(ctx context.Context, k int, share solver.Settings) error {
		train, test := folds[k].Train(), folds[k].Test
		if len(train) == 0 || len(test) == 0 {
			return fieldErrorf("Folds", "a fold needs rows to train on and rows to hold out")
		}
		if !d.hasRows(train) || !d.hasRows(test) {
			return fieldErrorf("Folds", "a fold names a row that is not among the %d of the data", d.Len())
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
