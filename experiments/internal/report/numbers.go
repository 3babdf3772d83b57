package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/result"
)

// shownInList is how many entries of w or α are shown.
const shownInList = 8

func overviewOf(r *result.Result) overview {
	o := overview{Kernel: r.Kernel.Type, C: bound(r), Rows: count(r.Rows), SupportVectors: count(r.SupportVectors), TrainErrors: count(r.TrainErrors)}
	switch {
	case r.TestAccuracy != nil:
		o.Accuracy = percent(*r.TestAccuracy) + " test"
	case r.CVAccuracy != nil:
		o.Accuracy = percent(*r.CVAccuracy) + " CV"
	default:
		o.Accuracy = percent(r.TrainAccuracy) + " train"
	}
	return o
}

// keyNumbers lists what a reader looks for first: the setting, the answer, its accuracy and its proof.
func keyNumbers(r *result.Result) []fact {
	facts := []fact{{"Status", string(r.Status)}, {"Kernel", kernelText(r.Kernel)}, {"C", bound(r)}}
	add := func(label, value string) {
		if value != "" {
			facts = append(facts, fact{label, value})
		}
	}
	if !r.Solved() {
		return facts
	}
	add("w", list(r.W))
	add("b", optional(r.B, number))
	add("Margin 2/‖w‖", optional(r.Margin, number))
	if len(r.Alpha) <= shownInList {
		add("α", list(r.Alpha))
	}
	add("Objective", number(r.Objective))
	add("Support vectors", fmt.Sprintf("%s, %s at the bound", count(r.SupportVectors), count(r.AtBound)))
	add("Training errors", fmt.Sprintf("%s of %s (%s)", count(r.TrainErrors), count(r.Rows), percent(r.TrainErrorRate)))
	add("Test accuracy", optional(r.TestAccuracy, percent))
	add("Cross-validated accuracy", optional(r.CVAccuracy, percent))
	add("Duality gap", rough(r.DualityGap))
	add("KKT violation", rough(r.KKTViolation))
	return facts
}

func kernelText(k result.Kernel) string {
	text := k.Type
	if k.Degree != 0 {
		text += fmt.Sprint(", degree ", k.Degree)
	}
	if k.Gamma != 0 {
		text += ", γ = " + number(k.Gamma)
	}
	if k.Coef0 != nil {
		text += ", coef0 = " + number(*k.Coef0)
	}
	return text
}

func bound(r *result.Result) string {
	for _, pair := range r.Pairs {
		if r.C == nil && pair.C != nil {
			return "by pair"
		}
	}
	return boundText(r.C)
}

func boundText(c *float64) string {
	if c == nil {
		return "∞"
	}
	return number(*c)
}

func optional(x *float64, format func(float64) string) string {
	if x == nil {
		return ""
	}
	return format(*x)
}

func number(x float64) string  { return digits(x, 7) }
func rough(x float64) string   { return digits(x, 2) }
func percent(x float64) string { return digits(100*x, 5) + "%" }

// digits writes x with a true minus sign, at which no line breaks. Adding 0 turns −0 into 0.
func digits(x float64, n int) string {
	return strings.ReplaceAll(strconv.FormatFloat(x+0, 'g', n, 64), "-", "−")
}

func count(n int) string { return strconv.Itoa(n) }

func list(values []float64) string {
	if len(values) == 0 {
		return ""
	}
	var texts []string
	for _, x := range values[:min(len(values), shownInList)] {
		texts = append(texts, number(x))
	}
	if len(values) > shownInList {
		texts = append(texts, fmt.Sprintf("… %d more", len(values)-shownInList))
	}
	return "(" + strings.Join(texts, ", ") + ")"
}
