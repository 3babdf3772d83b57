package match

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

// number writes a value as a person would.
func number(value float64) string {
	text := strconv.FormatFloat(value, 'g', 6, 64)
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(text)
}

// Kind names a model but for its numbers, such as "RBF kernel, standardised features".
func Kind(spec learn.Spec) string { return words(spec, nil) }

// Describe names a model with its numbers, such as "RBF kernel, γ = 1, C = 2, unscaled features".
func Describe(spec learn.Spec) string {
	var numbers []string
	usesGamma, usesCoef0, _ := spec.Kernel.Type.Uses()
	used := slices.Clone(parametersOf(spec.Formulation))
	if usesCoef0 {
		used = slices.Insert(used, 0, Coef0)
	}
	if usesGamma {
		used = slices.Insert(used, 0, Gamma)
	}
	for _, p := range used {
		numbers = append(numbers, fmt.Sprintf("%v = %s", p, p.valueIn(spec)))
	}
	return words(spec, numbers)
}

func (p Parameter) valueIn(spec learn.Spec) string {
	switch {
	case p == Gamma && spec.GammaRule != "":
		return string(spec.GammaRule)
	case p == C && spec.C.Rule == solver.MaxAlpha:
		return "max α"
	case p == C && spec.C.Rule == solver.MeanAlpha:
		return "mean α"
	case p == C && math.IsInf(spec.C.Value, 1):
		return "∞"
	}
	return number(*p.of(&spec))
}

func words(spec learn.Spec, numbers []string) string {
	name := cmp.Or(map[kernel.Type]string{
		kernel.RBF: "RBF kernel", kernel.Laplacian: "Laplacian kernel",
		kernel.Polynomial: fmt.Sprintf("polynomial kernel of degree %d", spec.Kernel.Degree),
	}[spec.Kernel.Type], string(cmp.Or(spec.Kernel.Type, kernel.Linear))+" kernel")
	formulation := map[solver.Formulation]string{
		solver.NuSVC: "ν-SVC", solver.EpsilonSVR: "ε-SVR", solver.NuSVR: "ν-SVR", solver.OneClass: "one-class SVM",
	}[spec.Formulation]
	when := func(condition bool, text string) string {
		if condition {
			return text
		}
		return ""
	}
	parts := slices.Concat([]string{formulation, name}, numbers, []string{
		when(spec.Loss == solver.SquaredHinge, "squared hinge"),
		when(spec.Bias == solver.PenalisedBias, "penalised bias"),
		when(spec.Bias == solver.NoBias, "no bias"),
		when(spec.Multiclass == learn.OneVsRest, "one against the rest"),
		when(spec.Balanced, "balanced classes"),
		scaling(spec.Scale),
	})
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func scaling(s learn.Scaling) string {
	switch {
	case s.Method == "":
		return "unscaled features"
	case s.Method == learn.MinMax && s.FromZero:
		return "features scaled to [0, 1]"
	case s.Method == learn.MinMax:
		return "features scaled to [−1, 1]"
	case s.Target:
		return "standardised features and target"
	}
	return "standardised features"
}

// String gives the range in words, such as "C from 1.5 to 3".
func (r Range) String() string {
	switch bounded := !math.IsInf(r.High, 1); {
	case r.Low == 0 && !bounded:
		return fmt.Sprintf("any %v", r.Parameter)
	case r.Low == 0:
		return fmt.Sprintf("any %v up to %s", r.Parameter, number(rounded(r.High, 3)))
	case !bounded:
		return fmt.Sprintf("any %v from %s up", r.Parameter, number(rounded(r.Low, 3)))
	}
	return fmt.Sprintf("%v from %s to %s", r.Parameter, number(rounded(r.Low, 3)), number(rounded(r.High, 3)))
}
