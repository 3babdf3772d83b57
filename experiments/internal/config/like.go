package config

import (
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// defaults holds YAML values by dotted key.
type defaults = map[string]string

// tool is what a program does when it is told nothing.
type tool struct {
	always   defaults
	byModel  map[solver.Formulation]defaults // these win over always
	byKernel map[kernel.Type]defaults        // and these over both
	refuse   func(*Config) error             // may be nil
}

// toolNamed returns the defaults of a value of like, as each tool's reference manual gives them.
func toolNamed(name string) tool {
	libsvm := defaults{
		"C": "1", "nu": "0.5", "epsilon": "0.1",
		"kernel.type": "rbf", "kernel.gamma": "auto", "kernel.coef0": "0", "kernel.degree": "3",
		"conventions.voting": "first-seen", "conventions.random": "libsvm",
	}
	scikitLearn := merged(libsvm, defaults{
		"kernel.gamma": "scale", "data.split.stratified": "false",
		"conventions.voting": "lowest-class", "conventions.random": "scikit-learn",
		"conventions.constant_columns": "centred", "conventions.minmax": "from-zero",
	})
	e1071 := merged(libsvm, defaults{
		"data.scale": "standard", "data.split.stratified": "false",
		"conventions.deviation": "sample", "conventions.constant_columns": "unscaled",
		"conventions.scale_target": "true", "conventions.random": "e1071", "conventions.categories": "contrasts",
	})
	return map[string]tool{
		"libsvm": {always: libsvm},
		"scikit-learn": {
			always:   scikitLearn,
			byKernel: map[kernel.Type]defaults{kernel.Laplacian: {"kernel.gamma": "auto"}}, // of laplacian_kernel
		},
		"LinearSVC": {
			always: merged(scikitLearn, defaults{
				"kernel.type": "linear", "loss": "squared-hinge", "bias": "penalised", "multiclass": "one-vs-rest",
			}),
			byModel: map[solver.Formulation]defaults{solver.EpsilonSVR: {"loss": "hinge", "epsilon": "0"}}, // LinearSVR
			refuse:  refuseForLinearSVC,
		},
		"e1071": {always: e1071},
		"kernlab": {
			always: merged(e1071, defaults{
				"nu": "0.2", "kernel.gamma": "1", "kernel.coef0": "1", "kernel.degree": "1",
				"conventions.voting": "lowest-class", "conventions.random": "kernlab",
			}),
			refuse: refuseForKernlab,
		},
		"matlab": {
			always: defaults{
				"C": "1", "nu": "0.5", "kernel.type": "linear", "kernel.gamma": "1", "kernel.degree": "3",
				"conventions.deviation": "sample", "conventions.constant_columns": "centred",
				"conventions.voting": "least-loss", "conventions.regression_defaults": "iqr",
			},
			byModel:  map[solver.Formulation]defaults{solver.OneClass: {"kernel.type": "rbf"}},
			byKernel: map[kernel.Type]defaults{kernel.Polynomial: {"kernel.coef0": "1"}},
		},
	}[name]
}

func merged(all ...defaults) defaults {
	out := defaults{}
	for _, d := range all {
		maps.Copy(out, d)
	}
	return out
}

func refuseForLinearSVC(c *Config) error {
	if c.Model != solver.CSVC && c.Model != solver.EpsilonSVR {
		return keyErrorf("like",
			"LinearSVC stands for c-svc and, as LinearSVR, for epsilon-svr; for %s use scikit-learn", c.Model)
	}
	return nil
}

func refuseForKernlab(c *Config) error {
	// A sweep may give the key in the config's place.
	swept := c.Sweep != nil && slices.ContainsFunc(c.Sweep.Keys(), func(key string) bool {
		return strings.HasPrefix(key, "kernel")
	})
	switch {
	case c.Kernel.Sigma != nil:
		return keyErrorf("kernel.sigma", "what kernlab calls sigma is the factor in exp(−σ‖x − z‖²): write it as gamma")
	case c.Kernel.Type == kernel.Laplacian:
		return keyErrorf("kernel.type",
			"kernlab's laplacedot takes the Euclidean distance, and this kernel sums |x − z|")
	case c.Kernel.Type == kernel.RBF && !c.Has("kernel.gamma") && !swept:
		return keyErrorf("like", "kernlab estimates its sigma from random rows, so it has no one default: "+
			"give kernel.gamma the sigma that ksvm printed")
	}
	return nil
}

// supplied returns the defaults of like that apply to the config as written, ordered by key.
func (c *Config) supplied() []Override {
	t := toolNamed(c.Like)
	all := merged(t.always, t.byModel[c.Model])
	family := c.Kernel.Type
	if !c.givesKernelType() && all["kernel.type"] != "" {
		family = kernel.Type(all["kernel.type"])
	}
	maps.Copy(all, t.byKernel[family])
	var overrides []Override
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if !c.Has(key) && c.takesDefault(key, family, all) {
			overrides = append(overrides, Override{key, &yaml.Node{Kind: yaml.ScalarNode, Value: all[key]}})
		}
	}
	return overrides
}

// givesKernelType allows for the shorthand, kernel: rbf.
func (c *Config) givesKernelType() bool {
	node := c.nodeAt("kernel")
	return c.Has("kernel.type") || node != nil && node.Kind == yaml.ScalarNode && !isNull(node)
}

// takesDefault reports whether a key that is not written would have any effect.
func (c *Config) takesDefault(key string, family kernel.Type, all defaults) bool {
	scale := c.Data.Scale
	if !c.Has("data.scale") && all["data.scale"] != "" && family != kernel.Precomputed {
		scale = Scale(all["data.scale"])
	}
	drawsSplit := c.Data.Split != nil && c.Data.Split.Column == nil
	regression := c.Task() == metric.Regression
	cFromTarget := regression && all["conventions.regression_defaults"] != "" && family == kernel.RBF
	applies, hasRule := map[string]bool{
		"C":                               !cFromTarget,
		"kernel.type":                     !c.givesKernelType(),
		"kernel.gamma":                    c.Kernel.Sigma == nil,
		"data.scale":                      family != kernel.Precomputed,
		"data.split.stratified":           drawsSplit,
		"conventions.random":              drawsSplit || c.CrossValidation != nil,
		"conventions.deviation":           scale == ScaleStandard,
		"conventions.minmax":              scale == ScaleMinMax,
		"conventions.constant_columns":    scale != ScaleNone,
		"conventions.scale_target":        scale != ScaleNone && regression,
		"conventions.regression_defaults": regression,
		"conventions.voting":              c.Task() == metric.Classification,
	}[key]
	unused := slices.Concat(unusedByModel(c.Model), unusedSettings(string(family)))
	return (applies || !hasRule) && !slices.Contains(unused, key)
}

func (c *Config) validateLike() error {
	if refuse := toolNamed(c.Like).refuse; refuse != nil {
		return refuse(c)
	}
	return nil
}
