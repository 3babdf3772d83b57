package config

import (
	"math"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/solver/kernel"
)

// Kernel is the kernel section as written. Resolve fills in the defaults.
type Kernel struct {
	Type   kernel.Type `yaml:"type" enum:"linear,polynomial,rbf,sigmoid" doc:"The family of the kernel. Default linear."`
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

// The rules that take gamma from the data, as scikit-learn names them.
const (
	gammaAuto  = "auto"  // 1/features
	gammaScale = "scale" // 1/(features × the variance of all values)
)

// Gamma is a number or a rule.
type Gamma struct {
	value float64
	rule  string
}

// UnmarshalYAML reads a positive number or a rule.
func (g *Gamma) UnmarshalYAML(node *yaml.Node) error {
	switch value, ok := number(node); {
	case ok && value > 0:
		*g = Gamma{value: value}
	case node.Value == gammaAuto || node.Value == gammaScale:
		*g = Gamma{rule: node.Value}
	default:
		return expected("a positive number, scale or auto", node)
	}
	return nil
}

func (g Gamma) resolve(features int, variance func() float64) float64 {
	auto := 1 / float64(max(features, 1))
	switch g.rule {
	case gammaAuto:
		return auto
	case gammaScale:
		if gamma := auto / variance(); gamma > 0 && !math.IsInf(gamma, 0) {
			return gamma
		}
		return 1 // for constant data, as in scikit-learn
	}
	return g.value
}

// Resolve returns the kernel for data with the given number of features. It calls variance only for gamma: scale.
func (k Kernel) Resolve(features int, variance func() float64) kernel.Kernel {
	out := kernel.Kernel{Type: k.Type}
	switch k.Type {
	case kernel.Polynomial:
		out.Gamma, out.Coef0, out.Degree = valueOr(k.Gamma, Gamma{value: 1}).resolve(features, variance), valueOr(k.Coef0, 1), valueOr(k.Degree, 3)
	case kernel.RBF, kernel.Sigmoid:
		out.Gamma, out.Coef0 = valueOr(k.Gamma, Gamma{rule: gammaAuto}).resolve(features, variance), valueOr(k.Coef0, 0)
	}
	if k.Sigma != nil {
		out.Gamma = 1 / (*k.Sigma * *k.Sigma)
	}
	return out
}

func valueOr[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

// unusedSettings returns the keys that have no effect on a type of kernel.
func unusedSettings(family string) []string {
	switch kernel.Type(family) {
	case kernel.Polynomial:
		return []string{"kernel.sigma"}
	case kernel.RBF:
		return []string{"kernel.coef0", "kernel.degree"}
	case kernel.Sigmoid:
		return []string{"kernel.sigma", "kernel.degree"}
	default:
		return []string{"kernel.gamma", "kernel.sigma", "kernel.coef0", "kernel.degree"}
	}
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
	if gamma := k.Resolve(1, nil).Gamma; gamma == 0 || math.IsInf(gamma, 0) {
		return keyErrorf("kernel.sigma", "%g is too far from 1 for 1/sigma² to be computed", *k.Sigma)
	}
	return nil
}
