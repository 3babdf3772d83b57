package primal

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/parallel"
)

const (
	// Each step is stepGrowth times as long as the last, so that maxSteps span more than the digits of float64.
	maxSteps, stepGrowth = 30, 5
	// The first step is at most this many times 1/‖x‖², the length of a coordinate step.
	firstLength = 100
	// About this many Newton steps solve a problem.
	usualNewton = 50
	// Newton's method stops when it moves no margin by more than this share of the band's width.
	newtonShare = 1e-2
	// Below this violation the face is all but known, and working sets finish sooner.
	handOver = 1e-4
)

// implicit takes projected-gradient steps β⁺ = P(β − σ∇f(β⁺)), with the gradient at the new point.
// They are stable at any length σ and at any scale of the features. Written out,
//
//	β⁺ᵥ = clip(βᵥ + σᵥ(targetᵥ − ridgeᵥβᵥ − w·xᵥ − b)),   w = Σ β⁺ᵥxᵥ,   Σ β⁺ᵥ fixed
//
// is a piecewise linear equation in w and each group's b alone, which Newton's method solves.
// The length σᵥ is σ, but at most 1/ridgeᵥ, where the step no longer depends on βᵥ.
// The variables that are not clipped are called the band: their rows lie in one around the margin.
type implicit struct {
	*search
	system *factored

	sigma       float64
	point, sums []float64 // (w, b), and see Problem.sums

	// These are by variable.
	start     []float64 // β before the step
	unclipped []float64 // β⁺ before clipping
	margins   []float64 // w·x + b, for the (w, b) last given to setMargins
	shrunk    []bool    // it presses so hard on its bound that Newton's method leaves it out

	active, band []int32 // the variables that are not shrunk, and those of them that are not clipped
}

// implicitCost estimates the multiply-adds of implicitSteps.
func (s *search) implicitCost() float64 {
	rows, width, features := float64(s.X.Rows), float64(s.X.Width()), float64(s.X.Cols)
	// A factorisation takes features³/6, at about three times the speed of the rest.
	return rows*width*width/2 + usualNewton*(features*features*features/18+rows*s.rowCost())
}

func newImplicit(s *search) *implicit {
	n, sums := len(s.beta), s.sums(s.beta)
	return &implicit{
		search: s, system: newFactored(&s.Problem, s.Threads),
		point: make([]float64, len(sums)), sums: sums,
		start: slices.Clone(s.beta), unclipped: make([]float64, n), margins: make([]float64, n),
		shrunk: make([]bool, n), active: make([]int32, 0, n), band: make([]int32, 0, n),
	}
}

// implicitSteps takes ever longer steps. Where there is no minimum they run out along a ray, which it reports.
func (s *search) implicitSteps(ctx context.Context) (isRay bool) {
	m := newImplicit(s)
	bound, violation := s.widestBound(), s.firstViolation(m.sums)
	if violation == 0 {
		return false
	}
	m.sigma = min(2*bound/violation, firstLength*float64(s.X.Rows)/floats.Sum(s.norms))
	for range maxSteps {
		if !m.step(ctx, violation, newtonShare*min(violation, bound/m.longestLength())) {
			copy(s.beta, m.start)
			return false
		}
		if s.IsRay != nil && s.IsRay(s.beta) {
			return true
		}
		violation = m.violation()
		unit := s.unit(m.point[s.X.Cols:])
		if s.spent() || violation <= s.Tolerance*unit/2 || violation < handOver*unit && len(m.band) < fewFree {
			break
		}
		m.sigma *= stepGrowth
		copy(m.start, s.beta)
	}
	return false
}

// widestBound returns the greatest |β| that a variable with a row may reach.
func (s *search) widestBound() (bound float64) {
	for v, row := range s.Rows {
		if row != dual.NoRow {
			bound = max(bound, s.Upper[v], -s.Lower[v])
		}
	}
	return bound
}

// firstViolation returns the size of the gradients at the start: the range of the targets or,
// if they are all equal, that of w·x.
func (s *search) firstViolation(w []float64) float64 {
	if spread := floats.Max(s.Target) - floats.Min(s.Target); spread > 0 {
		return spread
	}
	return 2 * floats.Norm(w[:s.X.Cols], 2) * math.Sqrt(floats.Max(s.norms))
}

// length returns σᵥ.
func (m *implicit) length(v int) float64 {
	length := m.sigma
	if m.Rows[v] == dual.NoRow {
		length *= float64(len(m.Rows)) // it moves against all the others together
	}
	if length*m.Ridge[v] > 1 {
		return 1 / m.Ridge[v]
	}
	return length
}

// longestLength returns the greatest σᵥ of a variable that has a row.
func (m *implicit) longestLength() (longest float64) {
	for v, row := range m.Rows {
		if length := m.length(v); row != dual.NoRow && length > longest {
			longest = length
		}
	}
	return longest
}

// violation returns that of β⁺, which lies its step length times the projected gradient from β.
func (m *implicit) violation() (violation float64) {
	for v, beta := range m.beta {
		if beta != m.start[v] {
			violation = max(violation, 2*math.Abs(beta-m.start[v])/m.length(v))
		}
	}
	return violation
}

// step solves for β⁺. It needs the margins of the point, and leaves those of the new one.
// It fails if ctx ends or rounding spoils the Hessian.
//
// A step seldom moves a margin by more than the violation, so it shrinks away the variables that press harder
// than that on a bound. If one of them should have moved, it solves again.
func (m *implicit) step(ctx context.Context, violation, tolerance float64) (ok bool) {
	for reach := violation; ; reach *= stepGrowth {
		m.shrink(reach)
		if !m.newtonSteps(ctx, violation, tolerance) {
			return false
		}
		m.active = m.everyVariable(m.active)
		m.setMargins(ctx, m.point)
		if m.spent() || !m.shrankTooMany() {
			return ctx.Err() == nil
		}
	}
}

// aim returns β⁺ᵥ before clipping, from the margins of the point.
func (m *implicit) aim(v int) float64 {
	return m.start[v] + m.length(v)*(m.Target[v]-m.Ridge[v]*m.start[v]-m.margins[v])
}

// staysAtBound reports whether variable v lies on a bound, and would stay there if its margin moved by reach.
func (m *implicit) staysAtBound(v int, reach float64) bool {
	aim, beta, leeway := m.aim(v), m.beta[v], reach*m.length(v)
	return beta == m.Lower[v] && aim < beta-leeway || beta == m.Upper[v] && aim > beta+leeway
}

// shrink makes active the variables that might move if the margins moved by reach.
func (m *implicit) shrink(reach float64) {
	m.active = m.active[:0]
	for v := range m.beta {
		m.shrunk[v] = m.staysAtBound(v, reach)
		if !m.shrunk[v] {
			m.unclipped[v] = m.aim(v)
			m.active = append(m.active, int32(v))
		}
	}
}

func (m *implicit) shrankTooMany() bool {
	for v, shrunk := range m.shrunk {
		if shrunk && !m.staysAtBound(v, 0) {
			return true
		}
	}
	return false
}

// setMargins sets w·x + b of the active variables, for a point or a direction (w, b).
func (m *implicit) setMargins(ctx context.Context, point []float64) {
	const costPerValue = 16 // in multiply-adds: the rows come from memory
	parallel.For(ctx, m.Threads, len(m.active), costPerValue*m.X.Width(), func(_, from, to int) {
		for _, v := range m.active[from:to] {
			m.margins[v] = m.margin(int(v), point)
		}
	})
}
