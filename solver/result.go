package solver

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/simd"
)

// An answer that rounding keeps further than this from the optimality conditions is not called optimal.
// Margins are of size 1, so it would misplace rows by a visible share of the margin.
const usableViolation = 1e-2

// Result is a solution of the dual and its proof.
type Result struct {
	Status Status
	C      float64   // the bound used; +Inf for the hard margin
	Alpha  []float64 // one a row, exactly 0 or the bound where it is at one; nil when NotSeparable
	Model  *Model    // Model.B is the multiplier of Σαy = 0; nil when NotSeparable

	Coef    []float64 // one a row: its signed coefficient in g, which is αy, α − α* or α
	Bounded []bool    // one a row: whether α is at its upper bound
	Slack   []float64 // one a row: ξ, exactly 0 where the optimality conditions say so
	Epsilon float64   // the half-width of a regression's tube

	Objective  float64 // ½ αᵀQα − Σα
	DualityGap float64 // primal less dual objective; zero at the optimum
	Violation  float64 // of the optimality conditions, in LIBSVM's measure

	// Decision is g(xᵢ) for each training row. The multiplier of αᵢ ≥ 0 is max(0, yᵢg(xᵢ) − 1),
	// and that of αᵢ ≤ C is the slack max(0, 1 − yᵢg(xᵢ)).
	Decision []float64
	Margin   float64 // 2/‖w‖ in feature space; 0 if w = 0 or the kernel is indefinite

	SupportVectors int // rows with α > 0
	AtBound        int // rows with α = C
	Iterations     int // working sets solved

	// Limit is set if MaxAlpha or MeanAlpha met classes that are not separable. The model is then that of every C from this one on.
	Limit bool
	// Overlap lists rows, counted from 0, whose two classes' convex hulls meet in feature space. It is set with NotSeparable and Limit.
	Overlap []int
	// Warnings are sentences for the user.
	Warnings []string
	// Notes are the same sentences, each with the field that it concerns.
	Notes []Warning
}

// result describes the point in t.state.
func (t *Trainer) result(found dual.Result) *Result {
	s, n := t.state, len(t.problem.Y)
	r := &Result{
		C: t.bound, Alpha: make([]float64, n), Decision: make([]float64, n),
		Violation: found.Violation, AtBound: t.countAtBound(t.bound), Iterations: t.iterations,
	}
	b, unique := t.bias()
	support := nonZero(s.Beta)
	var wSquared float64
	for i, y := range t.problem.Y {
		alpha := math.Abs(s.Beta[i])
		r.Alpha[i], r.Decision[i] = alpha, s.Gradient[i]+y+b
		// Σβ = 0, so adding b changes nothing but the rounding, which it lessens.
		wSquared += s.Beta[i] * r.Decision[i]
		// The gap is a sum of complementarity terms, none negative, so nothing cancels.
		if excess := y * (s.Gradient[i] + b); excess >= 0 || !finite(t.bound) {
			r.DualityGap += alpha * math.Abs(excess)
		} else {
			r.DualityGap += (alpha - t.bound*t.weight(i)) * excess
		}
	}
	if t.w != nil {
		// Refinement leaves w slightly apart from Σβx, and the gap pays for that.
		apart := floats.Distance(t.w, t.combine(s.Beta), 2)
		r.DualityGap += apart * apart / 2
		wSquared = simd.Dot(t.w, t.w)
	}
	r.Objective = wSquared/2 - floats.Sum(r.Alpha)
	r.SupportVectors, r.Model = len(support), t.model(support, b)
	t.judge(r, found)
	if r.Status != IterationLimit && slices.Max(r.Decision)-slices.Min(r.Decision) < 1e-6 && t.cancels(s.Beta) {
		r.flatten(b)
	} else if wSquared > 0 && t.problem.Kernel.Semidefinite() {
		r.Margin = 2 / math.Sqrt(wSquared)
	}
	r.Coef, r.Bounded, r.Slack = slices.Clone(s.Beta), make([]bool, n), make([]float64, n)
	for i, y := range t.problem.Y {
		if r.Alpha[i] >= t.bound*t.weight(i) {
			r.Bounded[i], r.Slack[i] = true, max(0, 1-y*r.Decision[i])
		}
	}
	if !unique {
		r.warn("", "Every α is at a bound, so b is not unique: it is the midpoint of the interval that the optimality conditions allow.")
	}
	return r
}

// bias returns b for the centred rows: the mean over the free rows or, with none, the midpoint of its interval.
func (t *Trainer) bias() (b float64, unique bool) {
	s := t.state
	var sum, free float64
	least, most := math.Inf(1), math.Inf(-1)
	for i, g := range s.Gradient {
		switch s.Beta[i] {
		case s.Lower[i]:
			least = min(least, g)
		case s.Upper[i]:
			most = max(most, g)
		default:
			sum, free = sum+g, free+1
		}
	}
	if free > 0 {
		return 0 - sum/free, true
	}
	return 0 - (least+most)/2, least-most <= t.settings.Tolerance
}

func (t *Trainer) model(support []int, b float64) *Model {
	m := &Model{Kernel: t.problem.Kernel, B: b, Coef: make([]float64, len(support))}
	for k, i := range support {
		m.Coef[k] = t.state.Beta[i]
	}
	if !m.Kernel.IsLinear() {
		m.Vectors = t.given.Select(support)
		return m
	}
	m.W = t.w
	m.B -= simd.Dot(t.centre, m.W)
	return m
}

// judge sets the status, with a warning for any but a plain optimum.
func (t *Trainer) judge(r *Result, found dual.Result) {
	const advice = "Scaling the features or a smaller C keeps more digits."
	r.Status = Optimal
	switch {
	case found.Status == gp.StepLimit:
		r.Status = IterationLimit
		r.warn("MaxIterations", "The solver stopped at its limit of %d iterations with a violation of %.2g, so this is not the optimum.", t.settings.MaxIterations, r.Violation)
	case max(r.Violation, found.Floor) > max(usableViolation, t.settings.Tolerance):
		r.Status = IterationLimit
		r.warn("X", "The digits ran out: rounding error in float64 is about %.1g of the margin, so this is not the optimum. %s", max(r.Violation, found.Floor), advice)
	case found.Status == gp.Floor:
		r.warn("X", "Rounding stopped the solver at a violation of %.2g, above the tolerance of %g. %s", r.Violation, t.settings.Tolerance, advice)
	}
	if r.Status == Optimal && !t.problem.Kernel.Semidefinite() {
		r.Status = Stationary
		r.warn("Kernel", "The %v is not positive semidefinite in general, so this is a stationary point and may not be the minimum.", t.problem.Kernel)
	}
}

// flatten replaces a w that is only rounding error by zero.
func (r *Result) flatten(b float64) {
	if math.Abs(b) < 1e-12 {
		b = 0
	}
	clear(r.Model.W)
	clear(r.Model.Coef)
	r.Model.B = b
	for i := range r.Decision {
		r.Decision[i] = b
	}
	r.warn("", "The best w is 0: no hyperplane does better on this data than giving every row the same class.")
}

func (r *Result) warn(field, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	r.Warnings, r.Notes = append(r.Warnings, text), append(r.Notes, Warning{Field: field, Text: text})
}
