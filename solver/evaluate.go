package solver

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/simd"
)

// Evaluation describes a point that another solver found.
type Evaluation struct {
	// Result is the point as it is, with the b that suits it best. Its status is Optimal or Stationary only if the
	// point is feasible and meets the optimality conditions, within the tolerance, and otherwise IterationLimit,
	// with a warning that says why. The duality gap of an infeasible point proves nothing.
	Result *Result
	// BoundExcess is the furthest that an α lies outside its bounds.
	BoundExcess float64
	// Imbalance is the largest residual of an equality.
	Imbalance float64
}

// Evaluate judges coef, which has a signed coefficient for each row like Result.Coef, as a solution of p.
// It moves nothing. p.Rule must be Fixed. For NuSVC, C is the one that Σ|coef| = Cνn gives.
//
// Other solvers leave α near a bound, not on it. So an α counts as at its bound if it is within the tolerance's share
// of the largest α, and if putting it there would move no decision value by more than the tolerance.
func Evaluate(ctx context.Context, p Problem, coef []float64, s Settings) (*Evaluation, error) {
	p = p.withDefaults()
	if !p.Formulation.usesC() {
		p.C, p.Rule = 1, Fixed
	}
	if err := p.validatePoint(coef); err != nil {
		return nil, err
	}
	if p.Formulation == NuSVC {
		return evaluateNuSVC(ctx, p, coef, s)
	}
	t, err := NewTrainer(p, s)
	if err != nil {
		return nil, err
	}
	if err := t.prepare(ctx); err != nil {
		return nil, err
	}
	t.setCost(p.C)
	t.posed.distribute(t.state.Beta, coef)
	found, err := t.examine(ctx)
	if err != nil {
		return nil, err
	}
	e := t.evaluate(coef, found.Floor*t.matrix.Rounding())
	if !finite(e.Result.Objective) || !finite(e.Result.DualityGap) {
		return nil, fieldErrorf("Coef", "the objective overflows at these coefficients")
	}
	return e, nil
}

func (p Problem) validatePoint(coef []float64) error {
	if err := p.validate(); err != nil {
		return err
	}
	if p.Rule != Fixed {
		return fieldErrorf("Rule", "a point can be judged only at a given C")
	}
	if rows, _ := p.X.Dims(); len(coef) != rows {
		return fieldErrorf("Coef", "there are %d coefficients for %d rows", len(coef), rows)
	}
	for i, c := range coef {
		if !finite(c) {
			return fieldErrorf("Coef", "coefficient %d is %g", i, c)
		}
	}
	return p.validateBound(p.C, p.Rule)
}

// evaluateNuSVC uses that a point with margins ±1 solves ν-SVC just when it solves C-SVC at C = Σα/νn.
func evaluateNuSVC(ctx context.Context, p Problem, coef []float64, s Settings) (*Evaluation, error) {
	total := p.Nu * p.totalWeight()
	p.Formulation, p.C = CSVC, floats.Norm(coef, 1)/total
	empty := p.C < 1/maxMagnitude
	if empty {
		p.C = 1
	}
	e, err := Evaluate(ctx, p, coef, s)
	if err != nil {
		return nil, err
	}
	e.Result.Objective += floats.Dot(coef, p.Y)
	if empty {
		e.Imbalance = total / 2
	}
	return e, nil
}

// distribute sets beta to the variables that have these coefficients by row.
func (d *posed) distribute(beta, coef []float64) {
	for v, row := range d.Rows {
		switch {
		case row == dual.NoRow:
			beta[v] = -floats.SumCompensated(coef)
		case !d.from.Formulation.regresses() || d.signs[v]*coef[row] > 0:
			beta[v] = coef[row]
		default:
			beta[v] = 0
		}
	}
	if d.from.Formulation != NuSVR {
		return
	}
	// A tube of no width leaves part of Σ(α + α*) unused. That part is shared by α and α* of rows with room.
	unused := d.Sums[0] - floats.Norm(coef, 1)/2
	room := make([]float64, len(coef))
	for row, c := range coef {
		room[row] = max(0, d.bound(row)-math.Abs(c))
	}
	if total := floats.Sum(room); unused > sumRounding*d.Sums[0] && total > 0 {
		floats.AddScaled(beta[:len(coef)], unused/total, room)
		floats.AddScaled(beta[len(coef):], -unused/total, room)
	}
}

// examine computes the gradient of t.state as it is.
func (t *Trainer) examine(ctx context.Context) (dual.Result, error) {
	found, err := t.state.Examine(ctx)
	if t.problem.Kernel.IsLinear() {
		// Centring changes w if the coefficients do not sum to zero.
		t.w = t.combine(t.state.Beta)
		simd.Axpy(floats.SumCompensated(t.state.Beta), t.centre, t.w)
		t.gradientFromWeights()
	}
	return found, err
}

// evaluate judges the point in t.state, whose gradient has this rounding error.
func (t *Trainer) evaluate(coef []float64, rounding float64) *Evaluation {
	s, e := t.state, &Evaluation{}
	e.BoundExcess, e.Imbalance = t.infeasibility()
	margin, largest := t.scales.margin, floats.Norm(coef, math.Inf(1))
	tolerance := t.settings.Tolerance
	goal := tolerance * t.unit(dual.Levels{})
	reach := max(sumRounding*largest, min(tolerance*largest, goal/max(t.matrix.Largest(), 1/maxMagnitude)))
	levels, violation, neglected := t.conditionsWithin(reach)

	verdict := &Result{Status: IterationLimit}
	switch {
	case e.BoundExcess > max(reach, tolerance*largest):
		verdict.warn("", "An α lies outside its bounds by %.2g, so the point is not feasible.", e.BoundExcess)
	case e.Imbalance > max(reach, tolerance*largest):
		verdict.warn("", "The coefficients miss their required sum by %.2g, so the point is not feasible.", e.Imbalance)
	case !(violation <= max(goal, min(tolerance*margin, 10*rounding))):
		verdict.warn("", "The optimality conditions are violated by %.2g, where the tolerance allows %.2g.",
			violation, goal)
	case neglected > goal*floats.Norm(coef, 1):
		verdict.warn("", "The α that lie near a bound, but not on it, together cost %.2g of the objective.", neglected)
	case rounding > max(tolerance*margin, goal, notableRounding*margin):
		verdict.warn("X", "The digits ran out: rounding error in float64 is about %.1g of the margin, "+
			"so the point cannot be judged.", rounding/margin)
	default:
		verdict.Status = Optimal
		t.qualify(verdict)
	}
	if !verdict.Status.Converged() {
		levels = t.bestLevels(levels)
	}
	r := t.describe(levels, violation)
	r.Status = verdict.Status
	r.Warnings = verdict.Warnings
	r.Notes = verdict.Notes
	r.Objective -= t.posed.shift * floats.SumCompensated(s.Beta)
	t.setCoefficients(r, slices.Clone(coef))
	for i, alpha := range r.Alpha {
		if !r.Bounded[i] && alpha > reach && alpha >= r.C*t.problem.weight(i)-reach && t.problem.Loss == Hinge {
			r.Bounded[i] = true
			r.AtBound++
		}
	}
	t.setSlack(r, !r.Status.Converged())
	e.Result = r
	return e
}

func (t *Trainer) infeasibility() (boundExcess, imbalance float64) {
	s := t.state
	for v, beta := range s.Beta {
		boundExcess = max(boundExcess, s.Lower[v]-beta, beta-s.Upper[v])
	}
	if t.problem.Bias != FreeBias {
		return boundExcess, 0
	}
	for g, group := range s.Groups() {
		imbalance = max(imbalance, math.Abs(floats.SumCompensated(group.Of(s.Beta))-s.Sums[g]))
	}
	return boundExcess, imbalance
}

// conditionsWithin returns the levels and the violation if a variable within reach of a bound counts as on it,
// and the part of the duality gap which that overlooks.
func (t *Trainer) conditionsWithin(reach float64) (levels dual.Levels, violation, neglected float64) {
	s := t.state
	s.Lower, s.Upper = slices.Clone(s.Lower), slices.Clone(s.Upper)
	distances := make([]float64, len(s.Beta))
	for v, beta := range s.Beta {
		if above, below := beta-s.Lower[v], s.Upper[v]-beta; above <= min(reach, below) {
			s.Lower[v], distances[v] = beta, above
		} else if below <= reach {
			s.Upper[v], distances[v] = beta, below
		}
	}
	levels, _ = t.levels()
	violation = s.Violation()
	s.Problem = t.posed.Problem
	for v, distance := range distances {
		neglected += math.Abs(distance * (s.Gradient[v] - levels[s.GroupOf(v)]))
	}
	return levels, violation, neglected
}

// bestLevels returns the levels that minimise the primal objective for the state's w: those at which the variables'
// best responses have the right sums. It keeps levels where b is not free, or where any slack costs infinitely much.
func (t *Trainer) bestLevels(levels dual.Levels) dual.Levels {
	s := t.state
	if t.problem.Bias != FreeBias || !finite(t.posed.c) {
		return levels
	}
	residuals := floats.SubTo(make([]float64, len(s.Beta)), s.Product, s.Target)
	for g, group := range s.Groups() {
		// The sum rises with the level, and may be right over a whole interval.
		crossing := func(side float64) float64 {
			low, high := floats.Min(group.Of(residuals)), floats.Max(group.Of(residuals))
			for range 64 {
				middle, sum, size := (low+high)/2, -s.Sums[g], 0.0
				for v := group.From; v < group.To; v++ {
					response := t.bestResponse(v, s.Gradient[v]-middle)
					sum += response
					size += math.Abs(response)
				}
				if sum < side*sumRounding*size {
					low = middle
				} else {
					high = middle
				}
			}
			return high
		}
		levels[g] = (crossing(-1) + crossing(1)) / 2
	}
	return levels
}
