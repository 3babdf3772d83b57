package config

import (
	"math"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

// Kernel is the kernel section as written.
type Kernel struct {
	Type   kernel.Type `yaml:"type" registry:"kernels" doc:"The family of the kernel. Default linear."`
	Gamma  *Gamma      `yaml:"gamma" doc:"The factor on x·z or on ‖x − z‖²: a number, or scikit-learn's scale or auto. Default 1 for polynomial, else 1/features."`
	Sigma  *float64    `yaml:"sigma" range:"positive" doc:"The rbf kernel's width in exp(−‖x − z‖²/σ²), so gamma = 1/σ²."`
	Coef0  *float64    `yaml:"coef0" doc:"The constant added to gamma x·z. Default 1 for polynomial, 0 for sigmoid."`
	Degree *int        `yaml:"degree" range:"positive" doc:"The polynomial's degree. Default 3."`
}

// UnmarshalYAML reads a bare name as the type.
func (k *Kernel) UnmarshalYAML(node *yaml.Node) error {
	type plain Kernel
	k.Type = kernel.Linear
	return decodeSection(node, "kernel", (*plain)(k))
}

// Gamma is a number or a rule.
type Gamma struct {
	value float64
	rule  learn.GammaRule
}

// UnmarshalYAML reads a positive number or a rule.
func (g *Gamma) UnmarshalYAML(node *yaml.Node) error {
	switch value, ok := number(node); {
	case ok && value > 0:
		*g = Gamma{value: value}
	case node.Value == string(learn.GammaAuto) || node.Value == string(learn.GammaScale):
		*g = Gamma{rule: learn.GammaRule(node.Value)}
	default:
		return expected("a positive number, scale or auto", node)
	}
	return nil
}

// spec returns the kernel with its defaults filled in, and the rule for gamma if that comes from the data.
func (k Kernel) spec() (kernel.Kernel, learn.GammaRule) {
	gamma, coef0 := Gamma{rule: learn.GammaAuto}, 0.0
	if k.Type == kernel.Polynomial {
		gamma, coef0 = Gamma{value: 1}, 1
	}
	gamma = valueOr(k.Gamma, gamma)
	if k.Sigma != nil {
		gamma = Gamma{value: 1 / (*k.Sigma * *k.Sigma)}
	}
	out := kernel.Kernel{Type: k.Type}
	usesGamma, usesCoef0, usesDegree := k.Type.Uses()
	if usesCoef0 {
		out.Coef0 = valueOr(k.Coef0, coef0)
	}
	if usesDegree {
		out.Degree = valueOr(k.Degree, 3)
	}
	if !usesGamma {
		return out, ""
	}
	out.Gamma = gamma.value
	return out, gamma.rule
}

// Width returns the number that is given for gamma or sigma, or 0 if none is.
func (k Kernel) Width() float64 { return valueOr(k.Sigma, valueOr(k.Gamma, Gamma{}).value) }

func valueOr[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

// unusedSettings returns the keys that have no effect on a type of kernel.
func unusedSettings(family string) (keys []string) {
	gamma, coef0, degree := kernel.Type(family).Uses()
	used := []bool{gamma, kernel.Type(family) == kernel.RBF, coef0, degree}
	for i, key := range []string{"kernel.gamma", "kernel.sigma", "kernel.coef0", "kernel.degree"} {
		if !used[i] {
			keys = append(keys, key)
		}
	}
	return keys
}

func (k *Kernel) validate() error {
	given := map[string]bool{
		"kernel.gamma": k.Gamma != nil, "kernel.sigma": k.Sigma != nil,
		"kernel.coef0": k.Coef0 != nil, "kernel.degree": k.Degree != nil,
	}
	unused := unusedSettings(string(k.Type))
	if i := slices.IndexFunc(unused, func(key string) bool { return given[key] }); i >= 0 {
		return keyErrorf(unused[i], "the %s kernel does not use this setting; remove it or change kernel.type", k.Type)
	}
	if k.Sigma != nil && k.Gamma != nil {
		return keyErrorf("kernel.sigma", "give sigma or gamma, not both: gamma = 1/sigma²")
	}
	if k.Sigma == nil {
		return nil
	}
	if resolved, _ := k.spec(); resolved.Gamma == 0 || math.IsInf(resolved.Gamma, 0) {
		return keyErrorf("kernel.sigma", "%g is too far from 1 for 1/sigma² to be computed", *k.Sigma)
	}
	return nil
}
