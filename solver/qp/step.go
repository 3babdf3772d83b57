package qp

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/simd"
)

const (
	// nearRows is how many inequalities a model treats exactly. It grows if a step takes many rounds.
	nearRows = 200
	// maxRounds limits the models that one step minimises. An unfinished step still descends.
	maxRounds = 50
)

// stepper takes steps of the proximal method of multipliers. From a point (x, y), a step
// minimises over the bounds
//
//	objective(x′) + ½ proximal·‖x′ − x‖² + ½ ‖y′‖²/penalty,   with y′ = y + penalty·(a·x′ − b)
//
// where y′ is clipped at zero for an inequality, and goes to (x′, y′). The value of y′ before
// that is the row's multiplier estimate, and the function has a kink where the estimate is zero.
//
// The unknown is the change from x, not x′. Rounding error is then in proportion to the change,
// so each step also refines the last, however large the penalty.
type stepper struct {
	*program
	core   gp.Solver
	square []float64 // memory for the model's Hessian

	// These hold for one step.
	weights
	x, estimate []float64 // before the change
	tolerance   float64   // on the model's gradient
}

// move is the outcome of a step.
type move struct {
	to     point
	dx, dy []float64
	// unbounded is set if the step had no minimum, which takes negative curvature; dx is then a ray.
	unbounded bool
}

// step moves on from a point.
//
// The function is piecewise quadratic. Each round minimises a model of it in which
// the rows nearest to their kink are exact, by a slack variable each, and the others stay on the
// side they are on. That bounds the model's size whatever the number of rows.
func (s *stepper) step(ctx context.Context, from point, w weights) (move, error) {
	s.begin(from, w)
	change, trial := make([]float64, len(s.x)), make([]float64, len(s.x))
	estimate := s.estimate
	for round := range maxRounds {
		rows := s.sortRows(estimate, nearRows*(1+round/4))
		ray, err := s.minimiseModel(ctx, rows, trial)
		if ray != nil || err != nil {
			return move{to: from, dx: ray, unbounded: true}, err
		}
		trialEstimate := s.estimateAfter(trial)
		if rows.hold(trialEstimate, s.tolerance) {
			change, estimate = trial, trialEstimate
			break
		}
		t := s.lineSearch(change, trial, estimate, trialEstimate)
		if t == 0 {
			break
		}
		for j, v := range trial {
			change[j] += t * (v - change[j])
		}
		estimate = s.estimateAfter(change)
	}
	to := point{s.applyChange(change), s.clipMultipliers(estimate)}
	return move{to: to, dx: change, dy: floats.SubTo(make([]float64, len(estimate)), to.y, from.y)}, nil
}

func (s *stepper) begin(from point, w weights) {
	s.weights = w
	s.x = from.x
	s.estimate = s.a.times(from.x)
	for i, y := range from.y {
		s.estimate[i] = y + w.penalty*(s.estimate[i]-s.b[i])
	}
	s.tolerance = exact * largest(s.f, s.h.times(s.x))
}

func (s *stepper) estimateAfter(change []float64) []float64 {
	estimate := slices.Clone(s.estimate)
	simd.Axpy(s.penalty, s.a.times(change), estimate)
	return estimate
}

// clipMultipliers returns y with no negative entry for an inequality.
func (p *program) clipMultipliers(y []float64) []float64 {
	y = slices.Clone(y)
	for i := p.equalities; i < len(y); i++ {
		y[i] = max(y[i], 0)
	}
	return y
}

// applyChange returns x + change, exactly on the bounds that the change reaches.
func (s *stepper) applyChange(change []float64) []float64 {
	x := make([]float64, len(change))
	for j, v := range change {
		switch {
		case v <= s.lower[j]-s.x[j]:
			x[j] = s.lower[j]
		case v >= s.upper[j]-s.x[j]:
			x[j] = s.upper[j]
		default:
			x[j] = min(max(s.x[j]+v, s.lower[j]), s.upper[j])
		}
	}
	return x
}

// rowSides says how a model treats each row.
type rowSides struct {
	active   []int // as equalities
	near     []int // exactly
	inactive []int // not at all
	// equalities is the number of true equalities at the head of active.
	equalities int
}

// sortRows gives exact treatment to so many of the inequalities nearest to their kink.
func (s *stepper) sortRows(estimate []float64, near int) rowSides {
	order := indices.Sequence(len(estimate))
	others := order[s.equalities:]
	slices.SortStableFunc(others, func(i, j int) int {
		return cmp.Compare(math.Abs(estimate[i]), math.Abs(estimate[j]))
	})
	near = min(near, len(others))
	rows := rowSides{active: slices.Clone(order[:s.equalities]), near: others[:near], equalities: s.equalities}
	for _, i := range others[near:] {
		if estimate[i] > 0 {
			rows.active = append(rows.active, i)
		} else {
			rows.inactive = append(rows.inactive, i)
		}
	}
	return rows
}

// hold reports whether every row is on the side that the model took it to be.
func (r rowSides) hold(estimate []float64, tolerance float64) bool {
	negative := func(i int) bool { return estimate[i] < -tolerance }
	positive := func(i int) bool { return estimate[i] > tolerance }
	return !slices.ContainsFunc(r.active[r.equalities:], negative) && !slices.ContainsFunc(r.inactive, positive)
}

// lineSearch returns the share of the distance from change to trial at which the true function is least.
func (s *stepper) lineSearch(change, trial, estimate, trialEstimate []float64) float64 {
	direction := floats.SubTo(make([]float64, len(trial)), trial, change)
	noRows := make([]float64, len(estimate))
	// Without the rows' terms the slope is linear, from first to last.
	first := simd.Dot(direction, s.modelGradient(change, noRows))
	last := simd.Dot(direction, s.modelGradient(trial, noRows))
	return bisect(func(t float64) float64 {
		slope := first + t*(last-first)
		for i, from := range estimate {
			rise := trialEstimate[i] - from
			if y := from + t*rise; y > 0 || i < s.equalities {
				slope += y * rise / s.penalty
			}
		}
		return slope
	})
}

// bisect returns the minimiser in [0, 1] of a convex function with the given slope, by bisection.
func bisect(slope func(t float64) float64) float64 {
	low, high := 0.0, 1.0
	for range 50 {
		if t := (low + high) / 2; slope(t) < 0 {
			low = t
		} else {
			high = t
		}
	}
	return low
}
