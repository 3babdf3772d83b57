package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/internal/digest"
	"github.com/svmlab/svmlab/solver"
)

// shownInList is how many entries of w or α are shown.
const shownInList = 8

// brief returns the score on the rows that are most held out.
func brief(d *digest.Digest) string {
	for _, rows := range []digest.Rows{digest.Test, digest.Nested, digest.CV, digest.Train} {
		if measure := d.MainMeasure(rows); measure != "" {
			return digest.Words(string(rows)+"_"+measure) + " " + d.Score(rows, measure)
		}
	}
	return ""
}

// keyNumbers lists what a reader looks for first: the setting, the answer and its proof.
func keyNumbers(r *result.Result, d *digest.Digest) []fact {
	var facts []fact
	add := func(label, value string) {
		if value != "" {
			facts = append(facts, fact{label, cut(value)})
		}
	}
	addKeys := func(keys ...string) {
		for _, key := range keys {
			add(digest.Heading(key), valueText(d.Value(key)))
		}
	}
	add("Status", strings.ReplaceAll(string(r.Status), "_", " "))
	addKeys("model", "loss", "bias", "multiclass")
	add("Kernel", kernelText(r.Kernel))
	if r.Model != solver.OneClass && (r.C != nil || r.Model != solver.NuSVC) {
		add("C", bound(r))
	}
	addKeys("nu", "epsilon", "target_unit")
	if r.Like != nil {
		add("Defaults of", r.Like.Tool)
	}
	if !r.Solved() {
		return facts
	}
	add("w", list(r.W))
	addKeys("b")
	add("Margin 2/‖w‖", optional(r.Margin, number))
	if len(r.Alpha) <= shownInList {
		add("α", list(r.Alpha))
	}
	addKeys("sigmoid", "objective")
	add("Support vectors", fmt.Sprintf("%d, %d at the bound", r.SupportVectors, r.AtBound))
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

// settingsText writes values by key as "C = 2, γ = 0.5".
func settingsText(settings map[string]any) string {
	var texts []string
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		texts = append(texts, digest.Words(key)+" = "+digest.Format(settings[key], shownDigits, false))
	}
	return strings.Join(texts, ", ")
}

// valueText writes a value of result.json, or "" for none.
func valueText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return number(value)
	}
	return digest.Format(value, shownDigits, false)
}

func optional(x *float64, format func(float64) string) string {
	if x == nil {
		return ""
	}
	return format(*x)
}

const shownDigits = 7

func number(x float64) string { return withMinus(digest.Format(x, shownDigits, false)) }
func rough(x float64) string  { return withMinus(digest.Format(x, 2, false)) }

// withMinus gives numbers a true minus sign, at which no line breaks.
func withMinus(numbers string) string { return strings.ReplaceAll(numbers, "-", "−") }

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
