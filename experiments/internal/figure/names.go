package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

func short(x float64) string { return digits.Significant(x, 3) }

// scoreText prints a score whose best is 1, and does not round up to that.
func scoreText(x float64) string {
	switch {
	case x < -10:
		return short(x)
	case x < 1-1e-12:
		x = min(x, 0.999)
	}
	return digits.Fixed(x, 3)
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// settings names the formulation, the kernel and whatever else is not the usual choice.
func (s *subject) settings() []string {
	var names []string
	add := func(applies bool, name string) {
		if applies {
			names = append(names, name)
		}
	}
	spec := s.Spec
	add(s.Formulation != solver.CSVC, s.formulationName())
	add(true, s.kernelName())
	add(s.Formulation == solver.NuSVR, "ν = "+short(spec.Nu))
	add(true, s.boundName())
	add(s.Formulation == solver.EpsilonSVR, s.epsilonName())
	add(spec.Loss == solver.SquaredHinge, "squared hinge")
	add(spec.Bias == solver.PenalisedBias, "penalised bias")
	add(spec.Bias == solver.NoBias, "no bias")
	add(s.isOneVsRest(), "one against the rest")
	add(s.Weights != nil, "weighted classes")
	add(s.Scaler != nil, "scaled features")
	return names
}

// sharedSettings returns the settings that all the fits have. If only the kernel's numbers vary, it gives its family.
func sharedSettings(subjects []*subject) []string {
	first := subjects[0]
	var shared []string
	for _, setting := range first.settings() {
		lacks := func(s *subject) bool { return !slices.Contains(s.settings(), setting) }
		isOtherFamily := func(s *subject) bool { return s.kernelFamily() != first.kernelFamily() }
		switch {
		case !slices.ContainsFunc(subjects, lacks):
			shared = append(shared, setting)
		case setting == first.kernelName() && !slices.ContainsFunc(subjects, isOtherFamily):
			shared = append(shared, first.kernelFamily())
		}
	}
	return shared
}

func (s *subject) formulationName() string {
	return map[solver.Formulation]string{
		solver.CSVC: "C-SVC", solver.NuSVC: "ν-SVC", solver.EpsilonSVR: "ε-SVR", solver.NuSVR: "ν-SVR",
		solver.OneClass: "one-class SVM",
	}[s.Formulation]
}

func (s *subject) kernelFamily() string {
	switch {
	case s.Kernel.IsLinear():
		return "linear kernel"
	case s.Kernel.Type == kernel.RBF:
		return "RBF kernel"
	case s.Kernel.Type == kernel.Laplacian:
		return "Laplacian kernel"
	}
	return string(s.Kernel.Type) + " kernel"
}

// kernelName gives the numbers that the kernel uses, except for the textbook's (1 + x·z)ᵈ.
func (s *subject) kernelName() string {
	k, parts := s.Kernel, []string{s.kernelFamily()}
	if k.IsLinear() {
		return parts[0]
	}
	usesGamma, usesCoef0, usesDegree := k.Type.Uses()
	if usesDegree {
		parts = append(parts, fmt.Sprint("degree ", k.Degree))
	}
	switch {
	case usesDegree && k.Gamma == 1 && k.Coef0 == 1:
	case usesCoef0:
		parts = append(parts, "γ = "+short(k.Gamma), "coef0 = "+short(k.Coef0))
	case usesGamma && s.variant.Sigma != 0:
		parts = append(parts, "σ = "+short(s.variant.Sigma))
	case usesGamma:
		parts = append(parts, "γ = "+short(k.Gamma))
	}
	return strings.Join(parts, ", ")
}

// boundName gives what bounds α: C, or ν where there is no C.
func (s *subject) boundName() string {
	bound, solution := s.Spec.C, s.Solutions[0]
	rule := map[solver.Rule]string{solver.MaxAlpha: "max α", solver.MeanAlpha: "mean α"}[bound.Rule]
	switch {
	case s.Formulation == solver.NuSVC || s.Formulation == solver.OneClass:
		return "ν = " + short(s.Spec.Nu)
	case bound.Rule == solver.Fixed && math.IsInf(bound.Value, 1):
		return "hard margin"
	case bound.Rule == solver.Fixed:
		return "C = " + digits.Significant(bound.Value, 4)
	case len(s.Solutions) > 1:
		return "C = " + rule
	case solution.Limit:
		return "the limit C → ∞"
	}
	return "C = " + rule + " = " + short(solution.C)
}

// epsilonName gives ε as it was set and, where the target is scaled, also in the units of the axis.
func (s *subject) epsilonName() string {
	if s.TargetUnit == 1 {
		return "ε = " + short(s.Spec.Epsilon)
	}
	return fmt.Sprintf("ε = %s SD = %s", short(s.Spec.Epsilon), short(s.Spec.Epsilon*s.TargetUnit))
}

// variantName is the title of a variant's panel. It is empty for the experiment's own fit.
func (s *subject) variantName() string {
	var parts []string
	for _, change := range s.variant.Changes {
		switch change.Part {
		case BoundPart:
			parts = append(parts, s.boundName())
		case KernelPart:
			parts = append(parts, s.kernelName())
		case FormulationPart:
			parts = append(parts, s.formulationName())
		case OtherPart:
			parts = append(parts, changeNames([]Change{change}))
		}
	}
	return strings.Join(parts, ", ")
}

func changeNames(changes []Change) string {
	var parts []string
	for _, change := range changes {
		parts = append(parts, change.Name+" = "+valueName(change.Value))
	}
	return strings.Join(parts, ", ")
}

// valueName shortens a number, and leaves other text as it is.
func valueName(value string) string {
	if number, ok := finiteNumber(value); ok {
		return digits.Significant(number, 4)
	}
	return value
}

func finiteNumber(text string) (float64, bool) {
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && isFinite(number)
}

// classNames are the legend's names. A bare number says too little, so it follows the word class.
func (s *subject) classNames() []string {
	switch s.Task() {
	case metric.Regression:
		return []string{"training row"}
	case metric.Novelty:
		return []string{inlier: "inside", outlier: "outlier"}
	}
	names := s.bareClassNames()
	for class, name := range s.Classes {
		if _, isNumber := finiteNumber(name); isNumber {
			names[class] = "class " + names[class]
		}
	}
	return names
}

// bareClassNames gives numbers a true minus sign, and +1 its plus beside −1.
func (s *subject) bareClassNames() []string {
	names := slices.Clone(s.Classes)
	first, _ := finiteNumber(names[0])
	for class, name := range names {
		switch number, isNumber := finiteNumber(name); {
		case number == 1 && first == -1 && len(names) == 2:
			names[class] = "+1"
		case isNumber:
			names[class] = strings.Replace(name, "-", "−", 1)
		}
	}
	return names
}
