package config

import (
	"slices"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// Conventions is the conventions section: the small choices in which tools differ. like sets them all.
type Conventions struct {
	Deviation       string             `yaml:"deviation" enum:"population,sample" doc:"Whether scale: standard takes the deviation with n or with n − 1. Default population."`
	MinMax          string             `yaml:"minmax" enum:"symmetric,from-zero" doc:"Whether scale: minmax maps to [−1, 1] or to [0, 1]. Default symmetric."`
	ConstantColumns learn.ConstantRule `yaml:"constant_columns" enum:"ignored,centred,unscaled" doc:"What scaling does about a constant column: makes it 0, only shifts it, or leaves all the data unscaled. Default ignored."`
	ScaleTarget     bool               `yaml:"scale_target" doc:"Whether scaling standardises a regression's target too, so that epsilon and C are in its new units."`
	Categories      string             `yaml:"categories" enum:"one-hot,contrasts" doc:"With contrasts, each column of categories but the first has no feature for its first category, as in R's formulas. Default one-hot."`
	Regression      string             `yaml:"regression_defaults" enum:"fixed,iqr" doc:"With iqr, epsilon and an rbf kernel's C default to MATLAB's iqr/13.49 and iqr/1.349 of the target. Default fixed."`
	Voting          learn.Voting       `yaml:"voting" enum:"first-seen,lowest-class,least-loss" doc:"Who wins a tied vote among more than two classes, or MATLAB's least hinge loss in place of a vote. Default first-seen."`
	Random          resample.Tool      `yaml:"random" enum:"svmlab,scikit-learn,libsvm,e1071,kernlab" doc:"Whose random numbers draw the split and the folds. Default svmlab."`
}

// Output is the output section.
type Output struct {
	W string `yaml:"w" enum:"list,sparse" doc:"Whether result.json gives w as a list, or as w_sparse without its zeros. Default list."`
}

// Task returns what the model predicts.
func (c *Config) Task() metric.Task { return learn.TaskOf(c.Model) }

// Spec returns the model to fit, but for ClassWeights.ByClass, whose names only the data can tell apart.
func (c *Config) Spec() learn.Spec {
	k, gammaRule := c.Kernel.spec()
	fromTarget := c.Conventions.Regression == "iqr" && c.Task() == metric.Regression
	return learn.Spec{
		Formulation: c.Model, Kernel: k, GammaRule: gammaRule, C: c.C.spec(), Nu: c.Nu, Epsilon: c.Epsilon,
		Loss: c.Loss, Bias: c.Bias, Multiclass: c.Multiclass, Voting: c.Conventions.Voting,
		Balanced: c.ClassWeights.Balanced, Probability: c.Probability,
		Impute: map[string]learn.Imputation{"mean": learn.ImputeMean, "median": learn.ImputeMedian}[c.Data.Missing],
		Scale: learn.Scaling{
			Method: map[Scale]learn.ScaleMethod{ScaleStandard: learn.Standard, ScaleMinMax: learn.MinMax}[c.Data.Scale],
			Sample: c.Conventions.Deviation == "sample", FromZero: c.Conventions.MinMax == "from-zero",
			Constant: c.Conventions.ConstantColumns, Target: c.Conventions.ScaleTarget,
		},
		Contrasts:         c.Conventions.Categories == "contrasts",
		CFromTarget:       fromTarget && !c.Has("C") && c.Kernel.Type == kernel.RBF,
		EpsilonFromTarget: fromTarget && !c.Has("epsilon") && c.Model == solver.EpsilonSVR,
		Tolerance:         c.Solver.Tolerance, MaxIterations: c.Solver.MaxIterations,
	}
}

// modelKeys lists the keys that only some formulations use.
var modelKeys = []struct {
	key    string
	usedBy []solver.Formulation
	hint   string
}{
	{"C", []solver.Formulation{solver.CSVC, solver.EpsilonSVR, solver.NuSVR}, "nu takes its place"},
	{"nu", []solver.Formulation{solver.NuSVC, solver.NuSVR, solver.OneClass}, "it is for nu-svc, nu-svr and one-class"},
	{"epsilon", []solver.Formulation{solver.EpsilonSVR}, "it is for epsilon-svr, and nu-svr finds its own"},
	{"class_weights", []solver.Formulation{solver.CSVC}, "they are factors on the C of c-svc"},
	{"multiclass", []solver.Formulation{solver.CSVC, solver.NuSVC}, "it has no classes"},
	{"probability", []solver.Formulation{solver.CSVC, solver.NuSVC}, "it has no classes"},
}

// unusedByModel returns the keys that have no effect on a formulation.
func unusedByModel(model solver.Formulation) (keys []string) {
	for _, k := range modelKeys {
		if !slices.Contains(k.usedBy, model) {
			keys = append(keys, k.key)
		}
	}
	return keys
}

// validateModel refuses settings that would be ignored. The solver refuses combinations that have no meaning.
func (c *Config) validateModel() error {
	for _, k := range modelKeys {
		if c.Has(k.key) && !slices.Contains(k.usedBy, c.Model) && c.Canonical(k.key) != "false" {
			return keyErrorf(k.key, "%s does not use this setting: %s. Remove it, or change model", c.Model, k.hint)
		}
	}
	switch {
	case c.Nu > 1:
		return keyErrorf("nu", "is a share of the rows, so it must be at most 1, not %g", c.Nu)
	case c.Epsilon < 0:
		return keyErrorf("epsilon", "must be 0 or more, not %g", c.Epsilon)
	}
	return nil
}
