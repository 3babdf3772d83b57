package primal

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
)

const (
	maxSteps, maxNewton = 30, 60
	stepGrowth          = 5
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
type implicit struct {
	*search
	sigma     float64   // the longest step of a variable that has a row
	lengths   []float64 // σᵥ
	unclipped []float64 // β⁺ before clipping
	margin    []float64 // w·x + b
	slope     []float64 // its rate of change along the Newton direction
	rowSlope  []float64 // the part of that from w, by row
	u, total  []float64 // (w, b), and see sums
	weights   []float64 // σᵥ/sigma in the band of variables that are not clipped, and 0 outside it
	band      int
	moving    []int32 // see findMoving
	hessian   *hessian
}

// implicitCost estimates the multiply-adds of implicitSteps.
func (s *search) implicitCost() float64 {
	rows, width, features := float64(s.X.Rows), float64(s.X.Width()), float64(s.X.Cols)
	return rows*width*width/2 + usualNewton*(features*features*features/18+rows*s.rowCost())
}

// implicitSteps takes ever longer steps. Where there is no minimum they run out along a ray, which it reports.
func (s *search) implicitSteps(ctx context.Context) (isRay bool) {
	m := &implicit{search: s, total: s.sums(s.beta), hessian: newHessian(&s.Problem, s.Threads)}
	m.u, m.rowSlope = make([]float64, len(m.total)), make([]float64, s.X.Rows)
	for _, v := range []*[]float64{&m.lengths, &m.unclipped, &m.margin, &m.slope, &m.weights} {
		*v = make([]float64, len(s.beta))
	}
	bound, violation := s.widestBound(), s.firstViolation(m.total)
	if violation == 0 {
		return false
	}
	sigma := min(2*bound/violation, 100*float64(s.X.Rows)/floats.Sum(s.norms))
	start := slices.Clone(s.beta)
	for range maxSteps {
		m.setLengths(sigma)
		if !m.step(ctx, violation, newtonShare*min(violation, bound/m.sigma)) {
			copy(s.beta, start)
			return false
		}
		if s.IsRay != nil && s.IsRay(s.beta) {
			return true
		}
		// β moved by its step length times the projected gradient.
		violation = 0
		for v, length := range m.lengths {
			violation = max(violation, 2*math.Abs(s.beta[v]-start[v])/length)
		}
		unit := s.unit(m.u[s.X.Cols:])
		if s.spent() || violation <= s.Tolerance*unit/2 || violation < handOver*unit && m.band < fewFree {
			break
		}
		sigma *= stepGrowth
		copy(start, s.beta)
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

func (m *implicit) setLengths(sigma float64) {
	m.sigma = 0
	for v, ridge := range m.Ridge {
		if m.Rows[v] == dual.NoRow {
			// It moves against all the others together.
			m.lengths[v] = min(sigma*float64(len(m.Rows)), 1/ridge)
			continue
		}
		m.lengths[v] = min(sigma, 1/ridge)
		m.sigma = max(m.sigma, m.lengths[v])
	}
}

// step solves for β⁺. It fails if ctx ends or rounding spoils the Hessian.
func (m *implicit) step(ctx context.Context, violation, tolerance float64) (ok bool) {
	for v, beta := range m.beta {
		m.unclipped[v] = beta + m.lengths[v]*(m.Target[v]-m.Ridge[v]*beta-m.margin[v])
	}
	m.clip()
	features := m.X.Cols
	for range maxNewton {
		residual := slices.Clone(m.total)
		floats.Sub(residual[:features], m.u[:features])
		direction := m.hessian.solve(ctx, m.weights, m.sigma, residual)
		if direction == nil {
			return false
		}
		m.setSlopes(ctx, direction)
		w := direction[:features]
		t := m.lineSearch(simd.Dot(w, w), simd.Dot(direction, residual))
		simd.Axpy(t, direction, m.u)
		simd.Axpy(t, m.slope, m.margin)
		var steepest float64
		for v, rate := range m.slope {
			m.unclipped[v] -= t * m.lengths[v] * rate
			if math.Abs(rate) > steepest {
				steepest = math.Abs(rate)
			}
		}
		m.steps++
		m.Progress(violation)
		crossed := m.clip()
		if crossed == 0 || steepest < tolerance || m.spent() {
			break
		}
	}
	return ctx.Err() == nil && !math.IsNaN(m.total[features])
}

func (m *implicit) setSlopes(ctx context.Context, direction []float64) {
	w, biases := direction[:m.X.Cols], direction[m.X.Cols:]
	parallel.For(ctx, m.Threads, m.X.Rows, 16*m.X.Width(), func(_, from, to int) {
		for i := from; i < to; i++ {
			m.rowSlope[i] = m.X.Dot(i, w)
		}
	})
	for v, row := range m.Rows {
		m.slope[v] = biases[m.GroupOf(v)]
		if row != dual.NoRow {
			m.slope[v] += m.rowSlope[row]
		}
	}
}

// clip brings β, its sums and the band up to date, and returns how many variables met or left a bound.
func (m *implicit) clip() (crossed int) {
	m.band = 0
	for v, unclipped := range m.unclipped {
		old, lower, upper := m.beta[v], m.Lower[v], m.Upper[v]
		beta := min(max(unclipped, lower), upper)
		m.weights[v] = 0
		if beta == unclipped {
			m.weights[v] = m.lengths[v] / m.sigma
			m.band++
		}
		if beta == old {
			continue
		}
		m.add(m.total, beta-old, v)
		m.beta[v] = beta
		if beta != unclipped || old == lower || old == upper {
			crossed++
		}
	}
	return crossed
}

// findMoving lists the variables that are not held at one bound for every step up to t. Most are held,
// and the line search need not look at those again.
func (m *implicit) findMoving(t float64) {
	n := len(m.slope)
	moving, count := slices.Grow(m.moving[:0], n)[:n], 0
	start, lengths, lower, upper := m.unclipped[:n], m.lengths[:n], m.Lower[:n], m.Upper[:n]
	for v, rate := range m.slope {
		from, to := start[v], start[v]-t*lengths[v]*rate
		// Which side holds a variable is as good as random, so this counts without a branch.
		held := bit(from < lower[v])&bit(to < lower[v]) | bit(from > upper[v])&bit(to > upper[v])
		moving[count] = int32(v)
		count += 1 - held
	}
	m.moving = moving[:count]
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// lineSearch finds the zero of the derivative along the Newton direction, which is piecewise linear
// and rising. It starts at −descent, and ‖Δw‖² is the part of its slope that no variable adds.
func (m *implicit) lineSearch(wSquared, descent float64) float64 {
	low, high, t, reach := 0.0, math.Inf(1), 1.0, 0.0
	for range 40 {
		if t > reach {
			reach = t
			m.findMoving(reach)
		}
		derivative, curvature := t*wSquared-descent, wSquared
		for _, v := range m.moving {
			rate := m.slope[v]
			unclipped := m.unclipped[v] - t*m.lengths[v]*rate
			beta := min(max(unclipped, m.Lower[v]), m.Upper[v])
			derivative -= (beta - m.beta[v]) * rate
			if beta == unclipped {
				curvature += m.lengths[v] * rate * rate
			}
		}
		if !(math.Abs(derivative) > 0.05*descent) {
			break
		}
		if derivative < 0 {
			low = t
		} else {
			high = t
		}
		t -= derivative / curvature
		if !(low < t && t < high) {
			t = min((low+high)/2, 4*max(low, 1))
		}
	}
	return t
}
