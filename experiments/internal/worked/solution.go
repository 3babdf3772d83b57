package worked

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/solver"
)

// sayRule explains a C that was taken from the solution.
func sayRule(d *document, a *answer, rule solver.Rule) {
	s := a.Solution
	switch {
	case a.Formulation == solver.NuSVC:
		d.say("All is divided by the margin $r$, which puts the margins at $g = ±1$. The $α$ below is therefore "+
			"quadprog's times $1/r ≈ %s$, and it is also the solution of the soft margin with that $C$.", s.C)
	case s.Limit:
		d.say(
			"No boundary that this kernel can draw separates the classes, so without an upper bound on $α$ there is " +
				"no solution: $α$ would grow without end, which quadprog calls unbounded (exit flag $−3$).")
		sayOverlap(d, a.Machine)
		d.say("What is well defined is the limit $C → ∞$. As slack gets dearer, the boundary moves to where the total "+
			"slack is least, here $%s$, and then stays there: only $α$ goes on growing. "+
			"That is proved to have happened by $C = %s$, the value used here.", floats.Sum(s.Slack), s.C)
	case rule == solver.MaxAlpha && s.Status.Converged():
		c := number{value: s.C}
		if a.Weights == nil {
			c = a.alpha(floats.MaxIdx(s.Alpha))
		}
		d.say("$C$ is set afterwards, to the largest $α$: $C %s$. It changes nothing.", a.is(c))
	case rule == solver.MeanAlpha && s.Status.Converged():
		d.say("The problem was first solved without a bound, and $C = %s$ is the mean of those $α$.", s.C)
	}
}

func sayWarnings(d *document, s *solver.Result) {
	for _, note := range s.Notes {
		if !s.Limit || note.Field != "Rule" { // sayRule has said that
			d.say("%s", note.Text)
		}
	}
}

func saySolution(d *document, a *answer) {
	sayWarnings(d, a.Solution)
	if a.isExact {
		d.say("Whole numbers and fractions are exact: they meet the optimality conditions in rational arithmetic. " +
			"Decimals are rounded.")
	} else {
		d.say("The numbers are rounded to %s digits. The optimality conditions are violated by at most $%s$.",
			shownDigits, formula(digits.Significant(a.Solution.Violation, 2)))
	}
	name, coef := "α", "αᵢ"
	if a.Classifies() {
		coef = "αᵢyᵢ"
	} else if a.Regresses() {
		name, coef = "α − α*", "(αᵢ − αᵢ*)"
	}
	alphas := make([]number, len(a.Rows))
	for i := range alphas {
		alphas[i] = a.alpha(i)
	}
	if len(alphas) <= mostEntries {
		d.show("%s %s", name, a.are(alphas))
	} else {
		d.show("%s", a.nonZero(name, alphas))
	}
	support := len(slices.DeleteFunc(alphas, func(n number) bool { return n.value == 0 }))
	d.say("The support vectors, where it is not 0, are %s of the %s rows. Only they shape the function:",
		support, len(a.Rows))
	if a.W != nil {
		d.show("w = Σᵢ %sxᵢ %s", coef, a.are(a.w))
	} else {
		d.show("g(x) = Σᵢ %s K(xᵢ, x) + b", coef)
	}
	sayBias(d, a, coef)
	if a.W != nil && len(a.w) <= mostFeatures {
		d.say("So the function is")
		d.show("g(x) %s %s", a.relation(append(slices.Clone(a.w), a.b)...), a.linearFunction())
	}
	if a.Formulation == solver.NuSVR {
		d.say("The tube's half-width comes out as $ε ≈ %s$.", a.Epsilon)
	}
	sayObjective(d, a)
}

// sayBias derives b from a support vector on its margin, if there is one.
func sayBias(d *document, a *answer, coef string) {
	if a.Bias == solver.NoBias {
		return
	}
	if a.Bias == solver.PenalisedBias {
		d.say("A penalised $b$ is the weight of a feature that is always 1:")
		d.show("b = Σᵢ %s %s", coef, a.is(a.b))
		return
	}
	if !a.Solution.Status.Converged() { // no row need be on its margin yet
		d.show("b %s", a.is(a.b))
		return
	}
	j := slices.IndexFunc(a.places(), func(p place) bool { return p == free })
	if j < 0 {
		d.say("No $α$ lies strictly between its bounds, so no row need be on the margin to fix $b$. It is taken as")
		d.show("b %s", a.is(a.b))
		return
	}
	sum, edge := "Σᵢ "+coef+" K(xᵢ, xⱼ)", "yⱼ "
	if a.W != nil {
		sum = "w·xⱼ"
	}
	switch {
	case a.Regresses() && a.coef[j].value > 0:
		edge = "yⱼ − ε "
	case a.Regresses():
		edge = "yⱼ + ε "
	case !a.Classifies():
		edge = ""
	}
	if a.Ridge(j) > 0 {
		edge += strings.ReplaceAll(fmt.Sprintf("− %s/(2%s) ", coef, costOf(a.Machine)), "ᵢ", "ⱼ")
	}
	if math.IsInf(a.Upper(j), 1) {
		d.say("Any support vector $j$ gives $b$. With $j = %s$,", a.Rows[j]+1)
	} else {
		d.say("Any row $j$ whose $α$ is strictly between its bounds gives $b$; one at its upper bound does not. "+
			"With $j = %s$,", a.Rows[j]+1)
	}
	d.show("b = %s− %s %s", edge, sum, a.is(a.b))
}

func sayObjective(d *document, a *answer) {
	if a.Formulation != solver.NuSVC { // its objective is scaled with α
		d.say("The dual objective, quadprog's fval, is $½ αᵀHα + fᵀα %s$.", a.is(a.objective))
	}
	if a.Classifies() && a.Solution.Margin > 0 {
		d.say("With $‖w‖² %s$, the margin is $2/‖w‖ ≈ %s$ wide.", a.is(a.wSquared), a.Solution.Margin)
	}
}

// relation returns = if all the numbers are shown exactly, and otherwise ≈.
func (a *answer) relation(numbers ...number) string {
	isRounded := func(n number) bool { return strings.ContainsAny(string(n.formula()), ".e") }
	if !a.isExact || slices.ContainsFunc(numbers, isRounded) {
		return "≈"
	}
	return "="
}

func (a *answer) is(n number) formula { return formulaf("%s %s", a.relation(n), n) }

func (a *answer) are(numbers []number) formula {
	return formulaf("%s %s", a.relation(numbers...), tuple(numbers))
}

// nonZero lists the first entries of a long vector that are not 0, each by its row.
func (a *answer) nonZero(name string, numbers []number) formula {
	const shown = 5
	var entries []string
	for i, n := range numbers {
		if n.value == 0 {
			continue
		}
		if len(entries) == shown {
			entries = append(entries, "…")
			break
		}
		entry := strings.ReplaceAll(name, "α", "α"+subscript(a.Rows[i]+1))
		entries = append(entries, entry+" "+string(a.is(n)))
	}
	return formula(cmp.Or(strings.Join(entries, ",   "), name+" = 0"))
}

// linearFunction writes w·x + b term by term.
func (a *answer) linearFunction() formula {
	var text string
	for j, n := range append(slices.Clone(a.w), a.b) {
		if n.value == 0 {
			continue
		}
		size, negative := strings.CutPrefix(string(n.formula()), "−")
		switch {
		case j == len(a.w):
		case size == "1":
			size = featureName(j)
		default:
			size += " " + featureName(j)
		}
		switch {
		case text == "" && negative:
			text = "−"
		case negative:
			text += " − "
		case text != "":
			text += " + "
		}
		text += size
	}
	return formula(cmp.Or(text, "0"))
}

// featureName returns x₁ for feature 0.
func featureName(j int) string { return "x" + subscript(j+1) }

func subscript(n int) string {
	return strings.Map(func(r rune) rune { return r - '0' + '₀' }, strconv.Itoa(n))
}
