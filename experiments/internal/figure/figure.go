// Package figure turns a fitted model and its data into picture files: the model itself, its scores,
// the solver's way to it, and the charts of a sweep.
//
// Its errors and warnings name settings as the package fault does.
package figure

import (
	"context"
	"maps"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// Experiment is what the figures are drawn from.
type Experiment struct {
	Train, Test *learn.Data // Test may be nil
	Target      string      // the name of a regression's target, if it has one
	Fit         *learn.Fitted
	// Splitter makes the folds of the experiment's cross-validation. It is nil if there is none.
	Splitter resample.Splitter
	// Tested and Validation are the outcomes of Fit on Test and of the cross-validation.
	// Where they are needed and not given, they are computed.
	Tested     *metric.Predictions
	Validation learn.Validation
	// Settings are for the further fits that some pictures need.
	Settings solver.Settings
}

// Output holds pictures by file name, such as figure.png, and warnings as whole sentences.
type Output struct {
	Files    map[string][]byte
	Warnings []fault.Note
}

// Draw returns the main picture as figure.png and in the other formats, and each extra one as figure-NAME.
func Draw(ctx context.Context, spec Spec, e Experiment) (Output, error) {
	if len(spec.Formats) == 0 {
		return Output{}, nil
	}
	d := newDrawer(spec, e)
	main, err := d.mainSubject(ctx)
	if err != nil {
		return Output{}, err
	}
	first := picture{&spec.Main, d, mainField}
	if err := first.add(ctx, "figure", main); err != nil {
		return Output{}, err
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Extra)) {
		extra := picture{new(spec.Extra[name]), d, extraField.Sub(name)}
		if err := extra.add(ctx, "figure-"+name, main); err != nil {
			return Output{}, err
		}
	}
	return d.output, nil
}

// drawer collects the pictures of one experiment.
type drawer struct {
	Experiment
	spec   Spec
	output Output
}

func newDrawer(spec Spec, e Experiment) *drawer {
	return &drawer{Experiment: e, spec: spec, output: Output{Files: map[string][]byte{}}}
}

func (d *drawer) warnf(format string, args ...any) {
	note := fault.Notef(format, args...)
	if !slices.ContainsFunc(d.output.Warnings, func(other fault.Note) bool { return other.String() == note.String() }) {
		d.output.Warnings = append(d.output.Warnings, note)
	}
}

func (d *drawer) mainSubject(ctx context.Context) (*subject, error) {
	variant := Variant{Spec: d.Fit.Spec, Sigma: d.spec.Sigma}
	return newSubject(ctx, d.Experiment, variant)
}

// refit solves a variant on the given rows. test may be nil.
func (d *drawer) refit(ctx context.Context, v Variant, train, test *learn.Data) (*subject, error) {
	v.Spec.Probability = false // no picture shows it
	fit, err := v.Spec.Fit(ctx, train, d.Settings)
	if err != nil {
		return nil, err
	}
	return newSubject(ctx, Experiment{Train: train, Test: test, Fit: fit}, v)
}
