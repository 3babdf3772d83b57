package match

import (
	"slices"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// Known says which parts of a Spec are not to be searched.
type Known struct {
	Formulation, Loss, Bias, Multiclass, Voting, Weights bool
	Kernel, Gamma, Coef0, Degree                         bool
	C, Nu, Epsilon                                       bool
	Scale                                                bool // the method
	Conventions                                          bool // the rest of the scaling
}

// impose gives a family the known settings of a spec, and frees each other parameter of its formulation.
func (k Known) impose(f *family, spec learn.Spec) {
	b := &f.base
	setIf(k.Formulation, &b.Formulation, spec.Formulation)
	setIf(k.Loss, &b.Loss, spec.Loss)
	setIf(k.Bias, &b.Bias, spec.Bias)
	setIf(k.Multiclass, &b.Multiclass, spec.Multiclass)
	setIf(k.Weights, &b.Balanced, spec.Balanced)
	setIf(k.Scale, &b.Scale.Method, spec.Scale.Method)
	setIf(k.Degree, &b.Kernel.Degree, spec.Kernel.Degree)
	setIf(k.Coef0, &b.Kernel.Coef0, spec.Kernel.Coef0)
	setIf(k.Gamma, &b.Kernel.Gamma, spec.Kernel.Gamma)
	setIf(k.Gamma, &b.GammaRule, spec.GammaRule)
	setIf(b.Scale.Method != learn.MinMax, &b.Scale.FromZero, spec.Scale.FromZero)
	if k.Kernel && b.Kernel.Type != spec.Kernel.Type {
		b.Kernel.Type = "" // which areUsedBy refuses
	}
	if k.Coef0 && b.Kernel.Coef0 != 0 {
		f.free = append(f.free, Gamma)
		if !k.Gamma {
			b.GammaRule = ""
		}
	}
	known := [parameters]bool{Gamma: k.Gamma, Coef0: k.Coef0, Epsilon: k.Epsilon, Nu: k.Nu, C: k.C}
	f.free = append(f.free, parametersOf(b.Formulation)...)
	f.free = slices.DeleteFunc(f.free, func(p Parameter) bool { return known[p] })
	f.free = slices.Compact(slices.Sorted(slices.Values(f.free)))
}

func setIf[T any](condition bool, place *T, value T) {
	if condition {
		*place = value
	}
}

// areUsedBy reports whether every known setting has an effect on a model.
func (k Known) areUsedBy(spec learn.Spec) bool {
	gamma, coef0, degree := spec.Kernel.Type.Uses()
	has := func(p Parameter) bool { return slices.Contains(parametersOf(spec.Formulation), p) }
	isWeighted := spec.Balanced || spec.ClassWeights != nil
	return spec.Kernel.Type != "" && (gamma || !k.Gamma) && (coef0 || !k.Coef0) && (degree || !k.Degree) &&
		(has(C) || !k.C) && (has(Nu) || !k.Nu) && (has(Epsilon) || !k.Epsilon) &&
		(!isWeighted || spec.Formulation == solver.CSVC)
}
