package solver

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gp"
)

// These are shares of the margin.
const (
	// An answer that rounding keeps further than this from the optimality conditions is not called optimal,
	// as it would visibly misplace rows.
	usableViolation = 1e-2
	// A smaller rounding error deserves no warning if the tolerance was met.
	notableRounding = 1e-6
	// Decision values that vary by less than this may be those of w = 0.
	flatRange = 1e-6
)

// result describes and judges the point that a search left in t.state.
func (t *Trainer) result(ctx context.Context, found dual.Result) *Result {
	levels, width := t.levels()
	r, margin := t.describe(levels, found.Violation), t.margin(levels)
	rounding := found.Floor * t.matrix.Rounding()
	thin := false
	if t.problem.Formulation == NuSVC {
		thin = margin < t.scales.thin && found.Status != gp.StepLimit
		if found.Status != gp.StepLimit && t.cancels(ctx, r.Coef) {
			return t.noMargin(r)
		}
		// A margin that is lost in the error would scale noise. This way the error is at most 1.
		if margin <= rounding || thin && margin <= found.Violation {
			margin = max(rounding, found.Violation, 1/maxMagnitude)
		}
		t.scaleMargins(r, margin)
		rounding /= margin
		width /= margin
		margin = 1
	}
	t.judge(r, found.Status, rounding, margin)
	if thin && r.Status == IterationLimit {
		r.warn("Nu", "With ν = %g the margin, if there is one, is too thin to find: "+
			"the classes overlap by about that share of the rows, or more. Use a larger ν.", t.problem.Nu)
	}
	flat := r.Status != IterationLimit && floats.Max(r.Decision)-floats.Min(r.Decision) < flatRange*margin &&
		t.cancels(ctx, r.Coef)
	if flat {
		t.flatten(r, margin)
	}
	t.setSlack(r, false)
	switch pinned := width <= t.settings.Tolerance*margin; {
	case !pinned:
		t.warnNotUnique(r, width)
	case !flat && r.Status != IterationLimit && rounding > usableViolation*t.effect():
		r.warn("C",
			"At this C, w moves the decision values by no more than their rounding error, so only b can be trusted.")
	}
	if t.isolated {
		r.warn("X", "The %v is nearly 0 between any two rows, so the machine only memorises them "+
			"and gives almost every new row the same value. Scale the features, or use a smaller gamma.",
			t.problem.Kernel)
	}
	return r
}

// judge sets the status, with a warning for any but a plain optimum. rounding is the error of the decision values.
func (t *Trainer) judge(r *Result, stopped gp.Status, rounding, margin float64) {
	advice := "Scaling the features or a smaller C keeps more digits."
	if !t.problem.Formulation.usesC() {
		advice = "Scaling the features or a larger ν keeps more digits."
	}
	tolerance := t.settings.Tolerance
	// The tolerance is absolute for margins near 1, and relative to any other.
	allowed := tolerance * max(margin, min(1, absoluteRange*margin))
	r.Status = Optimal
	switch worst := max(r.Violation, rounding); {
	case stopped == gp.StepLimit:
		r.Status = IterationLimit
		r.warn("MaxIterations", "The solver stopped at its limit of %d iterations with a violation of %.2g, "+
			"so this is not the optimum.", t.settings.MaxIterations, r.Violation)
	case !(worst <= max(usableViolation*margin, allowed)):
		r.Status = IterationLimit
		r.warn("X", "The digits ran out: rounding error in float64 is about %.1g of the margin, "+
			"so this is not the optimum. %s", worst/margin, advice)
	case r.Violation > allowed:
		r.warn("X", "Rounding stopped the solver at a violation of %.2g, above the tolerance of %g. %s",
			r.Violation, tolerance, advice)
	case rounding > max(notableRounding*margin, allowed):
		r.warn("X", "Rounding error in float64 may hide a violation of up to %.1g, above the tolerance of %g. %s",
			rounding, tolerance, advice)
	}
	t.qualify(r)
}

// qualify turns Optimal into Stationary where the problem may not be convex.
func (t *Trainer) qualify(r *Result) {
	if r.Status == Optimal && !t.semidefinite {
		r.Status = Stationary
		r.warn("Kernel", "The %v is not positive semidefinite in general, "+
			"so this is a stationary point and may not be the minimum.", t.problem.Kernel)
	}
}

// noMargin is the answer of ν-SVC when w = 0, so that there are no margins to scale to ±1.
func (t *Trainer) noMargin(flat *Result) *Result {
	r := &Result{Status: NotSeparable, C: math.Inf(1), Overlap: nonZero(flat.Coef), Iterations: flat.Iterations}
	r.warn("Nu", "With ν = %g there is no margin: the classes overlap by more than that share of the rows, "+
		"so the best w is 0. Use a larger ν.", t.problem.Nu)
	return r
}

// flatten replaces a w that is only rounding error by zero.
func (t *Trainer) flatten(r *Result, margin float64) {
	b := (floats.Max(r.Decision) + floats.Min(r.Decision)) / 2
	if math.Abs(b) < 1e-12*margin || t.problem.Formulation == OneClass || t.problem.Bias == NoBias {
		b = 0
	}
	clear(r.Model.W)
	clear(r.Model.Coef)
	r.Model.B, r.Margin = b, 0
	for i := range r.Decision {
		r.Decision[i] = b
	}
	switch f := t.problem.Formulation; {
	case f.classifies():
		r.warn("", "The best w is 0: no hyperplane does better on this data than giving every row the same class.")
	case f == OneClass:
		r.warn("Kernel", "The best w is 0: the rows surround the origin of the feature space, so there is no region. "+
			"An RBF kernel always gives one.")
	case f == EpsilonSVR && r.SupportVectors == 0 && r.Epsilon > 0:
		r.warn("Epsilon", "The tube of half-width %g around a constant holds every row, so the fit is that constant.",
			r.Epsilon)
	case f.regresses():
		r.warn("", "The best w is 0: no fit does better on this data than a constant.")
	}
}

func (t *Trainer) warnNotUnique(r *Result, width float64) {
	what := "b is not unique: it is"
	switch t.problem.Formulation {
	case CSVC, EpsilonSVR, OneClass:
	case NuSVC:
		what = "b and the margin are not unique: they are taken from"
	case NuSVR:
		what = "b and ε are not unique: they are taken from"
	}
	if math.IsInf(width, 1) {
		r.warn("Nu", "ν is at its limit, so %s the end of the interval that the optimality conditions allow.", what)
		return
	}
	r.warn("", "Every α is at a bound, so %s the midpoint of the interval that the optimality conditions allow.", what)
}
