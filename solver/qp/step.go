package qp

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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
// where y′ is cut off at zero for an inequality, and goes to (x′, y′). The value of y′ before
// the cut is called the row's pull.
//
// The unknown is the change from x, not x′. Rounding error is then in proportion to the change,
// so each step also refines the last, however large the penalty.
type stepper struct {
	*program
	core   gp.Solver
	square []float64 // memory for the model's Hessian

	// These hold for one step.
	weights
	x, pull   []float64 // before the change
	tolerance float64   // on the model's gradient
}

// move is the outcome of a step.
type move struct {
	to     point
	dx, dy []float64
	// runaway is set if the step had no minimum, which takes negative curvature; dx is then a ray.
	runaway bool
}

// step moves on from a point.
//
// The cuts make the function piecewise quadratic. Each round minimises a model of it in which
// the rows nearest to their cut are exact, by a slack variable each, and the others stay on the
// side they are on. That bounds the model's size whatever the number of rows.
func (s *stepper) step(ctx context.Context, from point, w weights) (move, error) {
	s.begin(from, w)
	change, trial := make([]float64, len(s.x)), make([]float64, len(s.x))
	pull := s.pull
	for round := range maxRounds {
		rows := s.sortRows(pull, nearRows*(1+round/4))
		ray, err := s.minimiseModel(ctx, rows, trial)
		if ray != nil || err != nil {
			return move{to: from, dx: ray, runaway: true}, err
		}
		trialPull := s.pullAfter(trial)
		if rows.hold(trialPull, s.tolerance) {
			change, pull = trial, trialPull
			break
		}
		t := s.bestShare(change, trial, pull, trialPull)
		if t == 0 {
			break
		}
		for j, v := range trial {
			change[j] += t * (v - change[j])
		}
		pull = s.pullAfter(change)
	}
	to := point{s.arrive(change), s.cut(pull)}
	return move{to: to, dx: change, dy: floats.SubTo(make([]float64, len(pull)), to.y, from.y)}, nil
}

func (s *stepper) begin(from point, w weights) {
	s.weights, s.x, s.pull = w, from.x, s.a.times(from.x)
	for i, y := range from.y {
		s.pull[i] = y + w.penalty*(s.pull[i]-s.b[i])
	}
	s.tolerance = exact * largest(s.f, s.h.times(s.x))
}

func (s *stepper) pullAfter(change []float64) []float64 {
	pull := slices.Clone(s.pull)
	simd.Axpy(s.penalty, s.a.times(change), pull)
	return pull
}

// cut returns y with no negative entry for an inequality.
func (p *program) cut(y []float64) []float64 {
	y = slices.Clone(y)
	for i := p.equalities; i < len(y); i++ {
		y[i] = max(y[i], 0)
	}
	return y
}

// arrive returns x + change, exactly on the bounds that the change reaches.
func (s *stepper) arrive(change []float64) []float64 {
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
	pulling []int // as equalities
	near    []int // exactly
	loose   []int // not at all
	// equalities is the number of true equalities at the head of pulling.
	equalities int
}

// sortRows gives exact treatment to so many of the inequalities nearest to their cut.
func (s *stepper) sortRows(pull []float64, near int) rowSides {
	order := make([]int, len(pull))
	for i := range order {
		order[i] = i
	}
	others := order[s.equalities:]
	slices.SortStableFunc(others, func(i, j int) int { return cmp.Compare(math.Abs(pull[i]), math.Abs(pull[j])) })
	near = min(near, len(others))
	rows := rowSides{pulling: slices.Clone(order[:s.equalities]), near: others[:near], equalities: s.equalities}
	for _, i := range others[near:] {
		if pull[i] > 0 {
			rows.pulling = append(rows.pulling, i)
		} else {
			rows.loose = append(rows.loose, i)
		}
	}
	return rows
}

// hold reports whether every row is on the side that the model took it to be.
func (r rowSides) hold(pull []float64, tolerance float64) bool {
	return !slices.ContainsFunc(r.pulling[r.equalities:], func(i int) bool { return pull[i] < -tolerance }) &&
		!slices.ContainsFunc(r.loose, func(i int) bool { return pull[i] > tolerance })
}

// bestShare returns the share of the way from change to trial at which the true function is least.
func (s *stepper) bestShare(change, trial, pull, trialPull []float64) float64 {
	way := floats.SubTo(make([]float64, len(trial)), trial, change)
	noRows := make([]float64, len(pull))
	first, last := simd.Dot(way, s.modelGradient(change, noRows)), simd.Dot(way, s.modelGradient(trial, noRows))
	return firstRise(func(t float64) float64 {
		slope := first + t*(last-first)
		for i, from := range pull {
			rise := trialPull[i] - from
			if y := from + t*rise; y > 0 || i < s.equalities {
				slope += y * rise / s.penalty
			}
		}
		return slope
	})
}

// firstRise returns the minimiser in [0, 1] of a convex function with the given slope, by bisection.
func firstRise(slope func(t float64) float64) float64 {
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
