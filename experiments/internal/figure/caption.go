package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

func short(x float64) string { return digits.Significant(x, 3) }

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// summary returns the settings and the key numbers, as short phrases.
func (s *subject) summary() []string {
	phrases := s.settingsApartFrom(nil)
	if s.isLinear() && !s.isFlat() && s.Inputs == 2 {
		phrases = append(phrases, s.equation())
	}
	return append(phrases, s.outcome(false)...)
}

// equation prints w and b. A term too small to move any decision value is rounding error, and shows as 0.
func (s *subject) equation() string {
	term := func(coefficient, largestFactor float64) string {
		if math.Abs(coefficient)*largestFactor < 1e-7 {
			return "0"
		}
		return short(coefficient)
	}
	largest := func(column int) float64 { return floats.Norm(mat.Col(nil, column, s.set.X), math.Inf(1)) }
	line := s.hyperplane()
	return fmt.Sprintf("w = (%s, %s), b = %s", term(line.W[0], largest(0)), term(line.W[1], largest(1)), term(line.B, 1))
}

// settingsApartFrom names the kernel, the bound and the scaling, unless one of the dotted keys varies them.
func (s *subject) settingsApartFrom(keys []string) []string {
	varies := func(start string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(key, start) })
	}
	var phrases []string
	if !varies("kernel") {
		phrases = append(phrases, s.kernelName())
	} else if !slices.Contains(keys, "kernel") && !slices.Contains(keys, "kernel.type") {
		family, _, _ := strings.Cut(s.kernelName(), ",")
		phrases = append(phrases, family)
	}
	if !varies("C") && (keys == nil || s.cfg.C.Rule == "") {
		phrases = append(phrases, s.boundName())
	}
	if !varies("data") && s.Scaler != nil {
		phrases = append(phrases, "scaled features")
	}
	return phrases
}

func (s *subject) kernelName() string {
	k := s.Kernel
	switch {
	case k.Type == kernel.Polynomial && k.Gamma == 1 && k.Coef0 == 1:
		return fmt.Sprintf("polynomial kernel, degree %d", k.Degree)
	case k.Type == kernel.Polynomial:
		return fmt.Sprintf("polynomial kernel, degree %d, γ = %s, coef0 = %s", k.Degree, short(k.Gamma), short(k.Coef0))
	case k.Type == kernel.Sigmoid:
		return fmt.Sprintf("sigmoid kernel, γ = %s, coef0 = %s", short(k.Gamma), short(k.Coef0))
	case s.cfg.Kernel.Sigma != nil:
		return "RBF kernel, σ = " + short(*s.cfg.Kernel.Sigma)
	case k.Type == kernel.RBF:
		return "RBF kernel, γ = " + short(k.Gamma)
	}
	return "linear kernel"
}

func (s *subject) boundName() string {
	bound, solution := s.cfg.C, s.Solutions[0]
	rule := strings.Replace(bound.Rule, "_alpha", " α", 1)
	switch {
	case math.IsInf(bound.Value, 1):
		return "hard margin"
	case bound.Rule == "":
		return "C = " + digits.Significant(bound.Value, 4)
	case !s.isBinary():
		return "C = " + rule
	case solution.Limit:
		return "the limit C → ∞"
	}
	return "C = " + rule + " = " + short(solution.C)
}

// outcome returns the key numbers, or why there are none.
func (s *subject) outcome(withSlack bool) []string {
	if !s.solved {
		return []string{"not separable: there is no boundary"}
	}
	var phrases []string
	switch margin := s.Solutions[0].Margin; {
	case s.isFlat():
		phrases = append(phrases, "w = 0: no hyperplane helps")
	case s.isLinear():
		w, _ := s.weights()
		phrases = append(phrases, "margin "+short(2/floats.Norm(w, 2)))
	case s.isBinary() && margin > 0:
		phrases = append(phrases, "margin "+short(margin)+" in feature space")
	}
	if withSlack && s.isBinary() {
		slack := 0.0
		for _, lead := range s.lead {
			slack += max(0, 1-lead)
		}
		phrases = append(phrases, "Σξ = "+short(math.Round(slack*1e4)/1e4))
	}
	phrases = append(phrases, counted(s.count(plotting.FreeVector|plotting.BoundedVector), "support vector"),
		fmt.Sprintf("%s in %d", counted(s.count(plotting.Misclassified), "error"), len(s.marks)))
	if s.Status() == solver.IterationLimit {
		phrases = append(phrases, "stopped at the iteration limit")
	}
	return phrases
}

// variantName is the title of the panel that the overrides gave.
func (s *subject) variantName(overrides []config.Override) string {
	var parts []string
	for _, o := range overrides {
		switch o.Key {
		case "C":
			parts = append(parts, s.boundName())
		case "kernel", "kernel.type":
			parts = append(parts, s.kernelName())
		default:
			parts = append(parts, settingName(o.Key, o.Text()))
		}
	}
	return strings.Join(parts, ", ")
}

func settingName(key, value string) string { return keyName(key) + " = " + valueName(value) }

// keyName returns the symbol of a dotted key, if it has one.
func keyName(key string) string {
	switch key {
	case "kernel.gamma":
		return "γ"
	case "kernel.sigma":
		return "σ"
	case "kernel.type":
		return "kernel"
	}
	return strings.TrimPrefix(key, "kernel.")
}

func valueName(value string) string {
	if number, ok := finiteNumber(value); ok {
		return digits.Significant(number, 4)
	}
	return strings.NewReplacer("{", "", "}", "", "type: ", "", ": ", " ").Replace(value) // a mapping, without its syntax
}

func finiteNumber(text string) (float64, bool) {
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && math.Abs(number) <= math.MaxFloat64
}

// classNames are the legend's names. A bare number says too little, so it follows the word class.
func (s *subject) classNames() []string {
	names := slices.Clone(s.set.Classes)
	for class, name := range names {
		if number, ok := finiteNumber(name); ok {
			if other, _ := finiteNumber(s.set.Classes[0]); number == 1 && other == -1 && len(names) == 2 {
				name = "+1"
			}
			names[class] = "class " + strings.Replace(name, "-", "−", 1)
		}
	}
	return names
}
