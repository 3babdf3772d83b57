package config

import (
	"math"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/solver/learn/resample"
)

const leaveOneOut = "leave-one-out"

// CrossValidation is the cross_validation section.
type CrossValidation struct {
	Folds   Folds   `yaml:"folds" doc:"The number of folds, at least 2, or leave-one-out. Default 5."`
	Seed    *int64  `yaml:"seed" doc:"The seed of the shuffle. Default 1; like scikit-learn does not shuffle without one."`
	Repeats int     `yaml:"repeats" range:"positive" doc:"How many times the folds are drawn. Default 1."`
	Groups  *Column `yaml:"groups" doc:"A column that names each row's group, such as its patient. A group stays in one fold. It is not a feature."`
	Nested  int     `yaml:"nested" range:"positive" doc:"The number of inner folds that choose among the sweep's settings, anew in each fold."`
}

// UnmarshalYAML fills in the defaults, and reads a bare value as the folds.
func (v *CrossValidation) UnmarshalYAML(node *yaml.Node) error {
	type plain CrossValidation
	*v = CrossValidation{Folds: Folds{Count: 5}}
	return decodeSection(node, "cross_validation", (*plain)(v))
}

// Folds is a number of folds, or one for each row or group.
type Folds struct {
	Count       int
	LeaveOneOut bool
}

// UnmarshalYAML reads a whole number, or leave-one-out.
func (f *Folds) UnmarshalYAML(node *yaml.Node) error {
	switch value, ok := number(node); {
	case node.Value == leaveOneOut:
		*f = Folds{LeaveOneOut: true}
	case !ok || value != math.Trunc(value):
		return expected("a whole number, or "+leaveOneOut, node)
	case value < 2:
		return nodeErrorf(node, "must be at least 2, not %g", value)
	case value > resample.MaxFolds:
		return nodeErrorf(node, "%.0f folds are more than the limit of %d", value, resample.MaxFolds)
	default:
		*f = Folds{Count: int(value)}
	}
	return nil
}

func (v *CrossValidation) validate() error {
	switch {
	case v.Folds.LeaveOneOut && v.Repeats > 1:
		return keyErrorf("cross_validation.repeats", "%s gives the same folds each time", leaveOneOut)
	case v.Repeats > resample.MaxFolds/max(v.Folds.Count, 1):
		return keyErrorf("cross_validation.repeats", "the folds times the repeats pass the limit of %d",
			resample.MaxFolds)
	case v.Nested == 1:
		return keyErrorf("cross_validation.nested", "must be at least 2")
	}
	return nil
}

// Folds returns the splitter of cross_validation.folds, or nil without that section.
func (c *Config) Folds() resample.Splitter {
	switch v := c.CrossValidation; {
	case v == nil:
		return nil
	case v.Folds.LeaveOneOut:
		return resample.LeaveOneOut{}
	default:
		return resample.KFold{Folds: v.Folds.Count, Repeats: v.Repeats, Seed: v.Seed, Tool: c.Conventions.Random}
	}
}

// PlannedFolds returns the number of folds as far as it is known without the data.
func (c *Config) PlannedFolds() int {
	if c.CrossValidation == nil {
		return 0
	}
	return c.CrossValidation.Folds.Count * max(c.CrossValidation.Repeats, 1)
}

// Nested reports whether the cross-validation is nested.
func (c *Config) Nested() bool { return c.CrossValidation != nil && c.CrossValidation.Nested > 0 }

// SettingFolds returns the splitter that scores one setting: the inner one if there are two, and otherwise Folds.
func (c *Config) SettingFolds() resample.Splitter {
	if !c.Nested() {
		return c.Folds()
	}
	return resample.KFold{Folds: c.CrossValidation.Nested, Seed: c.CrossValidation.Seed, Tool: c.Conventions.Random}
}
