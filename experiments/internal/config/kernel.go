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
	Gamma  *float64    `yaml:"gamma" range:"positive" doc:"The factor on x·z or on ‖x − z‖². Default 1 for polynomial, else 1/features."`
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

// Resolve returns the kernel for data with the given number of features.
func (k Kernel) Resolve(features int) kernel.Kernel {
	out := kernel.Kernel{Type: k.Type}
	switch k.Type {
	case kernel.Polynomial:
		out.Gamma, out.Coef0, out.Degree = valueOr(k.Gamma, 1), valueOr(k.Coef0, 1), valueOr(k.Degree, 3)
	case kernel.RBF, kernel.Sigmoid:
		out.Gamma, out.Coef0 = valueOr(k.Gamma, 1/float64(max(features, 1))), valueOr(k.Coef0, 0)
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
	if gamma := k.Resolve(1).Gamma; k.Sigma != nil && (gamma == 0 || math.IsInf(gamma, 0)) {
		return keyErrorf("kernel.sigma", "%g is too far from 1 for 1/sigma² to be computed", *k.Sigma)
	}
	return nil
}
