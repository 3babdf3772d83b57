package learn

import (
	"errors"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

func errorOf[T any](_ T, err error) error { return err }

func TestMisuseNamesTheField(t *testing.T) {
	ctx, settings, d := t.Context(), solver.Settings{}, blobs(1, 30, 3)
	model := fit(t, Spec{}, d)
	crossValidate := func(change func(*Data)) error {
		changed := *d
		change(&changed)
		return errorOf(CrossValidate(ctx, Spec{}, &changed, resample.KFold{Folds: 3}, settings))
	}
	onFolds := func(folds ...resample.Fold) error { return errorOf(Spec{}.ValidateFolds(ctx, d, folds, settings, nil)) }
	reordered := *d
	reordered.Classes = slices.Clone(d.Classes)
	slices.Reverse(reordered.Classes)
	for name, test := range map[string]struct {
		err   error
		field string
	}{
		"too few targets":     {crossValidate(func(d *Data) { d.Target = d.Target[:5] }), "Target"},
		"a nil matrix":        {crossValidate(func(d *Data) { d.X = (*mat.Dense)(nil) }), "X"},
		"no folds":            {onFolds(), "Folds"},
		"a row past the last": {onFolds(resample.Fold{Test: []int{30}, Order: []int{0, 1, 2}}), "Folds"},
		"an empty path":       {errorOf(Spec{}.FitPath(ctx, d, nil, settings)), "C"},
		"other training rows": {errorOf(model.Training(ctx, blobs(1, 20, 3))), "X"},
		"a further class":     {errorOf(model.Test(ctx, blobs(1, 20, 4))), "Classes"},
		"reordered classes":   {errorOf(model.Test(ctx, &reordered)), "Classes"},
	} {
		if bad, ok := errors.AsType[*solver.FieldError](test.err); !ok || bad.Field != test.field {
			t.Errorf("%s: %v, want an error of %s", name, test.err, test.field)
		}
	}
	if err := onFolds(resample.Fold{Test: []int{29}, Order: []int{0, 1, 2}}); err != nil {
		t.Errorf("without a visitor: %v", err)
	}
}

func TestNoModelPredictsNothing(t *testing.T) {
	d := blobs(1, 10, 2)
	for _, m := range []*Model{nil, {Classes: d.Classes}} {
		for _, err := range []error{
			errorOf(m.Test(t.Context(), d)), errorOf(m.Classify(t.Context(), d.X)),
			errorOf(m.Decide(t.Context(), d.X)), errorOf(m.Probabilities(t.Context(), d.X)),
		} {
			if !errors.Is(err, ErrNoModel) {
				t.Errorf("%v: %v", m, err)
			}
		}
	}
}
