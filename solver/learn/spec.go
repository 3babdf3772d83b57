// Package learn fits whole support vector models: it imputes, scales and encodes the features, trains a machine
// for each pair of classes, and predicts in the data's own units. All that it learns, it learns from the
// training rows alone, so a [Spec] can be cross-validated as it stands.
//
// A bad value is a *solver.FieldError that names a field of [Spec] or [Data].
package learn

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Spec describes a model to fit. The zero value is a linear C-SVC with C = 1 on the features as they are.
type Spec struct {
	Formulation solver.Formulation
	Kernel      kernel.Kernel
	GammaRule   GammaRule // if set, it gives Kernel.Gamma
	C           Bound
	Nu          float64 // 0 is 0.5
	Epsilon     float64
	Loss        solver.Loss
	Bias        solver.Bias

	Multiclass Multiclass
	Voting     Voting
	// ClassWeights, if not nil, has a factor on C for each of Data.Classes.
	ClassWeights []float64
	// Balanced weighs each class by rows / (classes × its rows), in place of ClassWeights.
	Balanced bool
	// Probability fits Platt's sigmoid to each machine of a classifier, on five held-out folds.
	Probability bool

	Impute Imputation
	Scale  Scaling
	// Contrasts codes categories as R's formulas do: see Encoder.
	Contrasts bool
	// CFromTarget and EpsilonFromTarget take those settings from the targets' interquartile range,
	// as MATLAB's fitrsvm does: iqr/1.349 and iqr/13.49.
	CFromTarget, EpsilonFromTarget bool

	// Tolerance and MaxIterations, where they are not 0, replace those of the solver's settings.
	Tolerance     float64
	MaxIterations int
}

// Bound is the setting C. The zero value is C = 1.
type Bound struct {
	Value float64 // used if Rule is solver.Fixed; +Inf is the hard margin
	Rule  solver.Rule
}

// Compare orders bounds by value, with the rules that take C from the data last.
func (b Bound) Compare(other Bound) int {
	size := func(b Bound) float64 {
		if b.Rule != solver.Fixed {
			return math.Inf(1)
		}
		return cmp.Or(b.Value, 1)
	}
	return cmp.Compare(size(b), size(other))
}

// GammaRule takes a kernel's γ from the prepared training rows.
type GammaRule string

// The rules, as scikit-learn names them.
const (
	GammaAuto  GammaRule = "auto"  // 1/features
	GammaScale GammaRule = "scale" // 1/(features × the variance of all values)
)

// Multiclass says how two-class machines are combined.
type Multiclass string

// The ways to combine them. The zero value is OneVsOne.
const (
	OneVsOne  Multiclass = "one-vs-one"  // a machine for each pair of classes, and a vote
	OneVsRest Multiclass = "one-vs-rest" // a machine for each class, and the highest decision value
)

// Voting says which class the machines of OneVsOne elect.
type Voting string

// The ways of voting. The zero value is FirstSeen.
const (
	FirstSeen   Voting = "first-seen"   // the most wins; of equals the first in the training rows, as in LIBSVM
	LowestClass Voting = "lowest-class" // the most wins; of equals the first of Data.Classes
	LeastLoss   Voting = "least-loss"   // the least hinge loss over its machines, as in MATLAB's fitcecoc
)

// TaskOf returns what a formulation predicts, or "" for an unknown one.
func TaskOf(f solver.Formulation) metric.Task {
	switch f {
	case "", solver.CSVC, solver.NuSVC:
		return metric.Classification
	case solver.EpsilonSVR, solver.NuSVR:
		return metric.Regression
	case solver.OneClass:
		return metric.Novelty
	}
	return ""
}

func (s Spec) withDefaults() Spec {
	s.Formulation = cmp.Or(s.Formulation, solver.CSVC)
	s.Kernel.Type = cmp.Or(s.Kernel.Type, kernel.Linear)
	s.Multiclass = cmp.Or(s.Multiclass, OneVsOne)
	s.Voting = cmp.Or(s.Voting, FirstSeen)
	s.Nu = cmp.Or(s.Nu, 0.5)
	return s
}

// validate checks what the solver cannot see. The defaults must be in place.
func (s Spec) validate() error {
	task := TaskOf(s.Formulation)
	switch {
	case task == "":
		return fieldErrorf("Formulation", "unknown formulation %q", s.Formulation)
	case !slices.Contains([]GammaRule{"", GammaAuto, GammaScale}, s.GammaRule):
		return fieldErrorf("GammaRule", "unknown rule %q for gamma", s.GammaRule)
	case s.Multiclass != OneVsOne && s.Multiclass != OneVsRest:
		return fieldErrorf("Multiclass", "unknown way %q to combine machines", s.Multiclass)
	case !slices.Contains([]Voting{FirstSeen, LowestClass, LeastLoss}, s.Voting):
		return fieldErrorf("Voting", "unknown way %q of voting", s.Voting)
	case !slices.Contains([]Imputation{"", ImputeMean, ImputeMedian}, s.Impute):
		return fieldErrorf("Impute", "unknown way %q to fill in missing values", s.Impute)
	case task != metric.Classification && s.Probability:
		return fieldErrorf("Probability", "%s has no classes to give probabilities of", s.Formulation)
	case task != metric.Classification && (s.Balanced || s.ClassWeights != nil):
		return fieldErrorf("ClassWeights", "%s has no classes to weigh", s.Formulation)
	case s.Kernel.Type == kernel.Precomputed && s.Scale.Method != "":
		return fieldErrorf("Scale", "the values of a precomputed kernel are not features, and cannot be scaled")
	}
	return s.Scale.validate()
}

func fieldErrorf(field, format string, args ...any) error {
	return &solver.FieldError{Field: field, Problem: fmt.Sprintf(format, args...)}
}
