package primal

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

const (
	maxNewton, maxLineSearch = 60, 40
	// The line search ends when the derivative is down to this share of its first value.
	flatShare = 0.05
	// Until it has passed the minimum, the line search lengthens the step by at most this factor.
	lineGrowth = 4
)

// newtonSteps solves the equation of an implicit step in the active variables,
// until a direction changes no margin by the tolerance.
func (m *implicit) newtonSteps(ctx context.Context, violation, tolerance float64) (ok bool) {
	features, longest := m.X.Cols, m.longestLength()
	weight := func(v int) float64 {
		if m.shrunk[v] || m.beta[v] != m.unclipped[v] {
			return 0
		}
		return m.length(v) / longest
	}
	m.clip()
	for range maxNewton {
		residual := slices.Clone(m.sums)
		floats.Sub(residual[:features], m.point[:features])
		direction := m.system.solve(ctx, hessian{sigma: longest, band: m.band, weight: weight}, residual)
		if direction == nil {
			return false
		}
		m.setMargins(ctx, direction)
		w := direction[:features]
		t := m.lineSearch(simd.Dot(w, w), simd.Dot(direction, residual))
		steepest := m.advance(t, direction)
		crossed := m.clip()
		m.steps++
		m.Progress(violation)
		// The equation is linear while no variable meets or leaves a bound.
		if crossed == 0 || steepest < tolerance || m.spent() {
			break
		}
	}
	return ctx.Err() == nil && !math.IsNaN(m.sums[features])
}

// advance moves the point by t times the direction, whose margins are set. It returns the largest of those.
func (m *implicit) advance(t float64, direction []float64) (steepest float64) {
	simd.Axpy(t, direction, m.point)
	for _, v := range m.active {
		rate := m.margins[v]
		m.unclipped[v] -= t * m.length(int(v)) * rate
		if math.Abs(rate) > steepest {
			steepest = math.Abs(rate)
		}
	}
	return steepest
}

// clip brings β, its sums and the band up to date, and returns how many variables met or left a bound.
func (m *implicit) clip() (crossed int) {
	m.band = m.band[:0]
	for _, v := range m.active {
		unclipped, old, lower, upper := m.unclipped[v], m.beta[v], m.Lower[v], m.Upper[v]
		beta := min(max(unclipped, lower), upper)
		if beta == unclipped {
			m.band = append(m.band, v)
		}
		if beta == old {
			continue
		}
		m.add(m.sums, beta-old, int(v))
		m.beta[v] = beta
		if beta != unclipped || old == lower || old == upper {
			crossed++
		}
	}
	return crossed
}

// lineSearch finds the zero of the derivative along the Newton direction, which is piecewise linear
// and rising. It starts at −descent, and ‖Δw‖² is the part of its slope that no variable adds.
func (m *implicit) lineSearch(wSquared, descent float64) float64 {
	low, high, t := 0.0, math.Inf(1), 1.0
	for range maxLineSearch {
		derivative, curvature := t*wSquared-descent, wSquared
		for _, v := range m.active {
			rate, length := m.margins[v], m.length(int(v))
			unclipped := m.unclipped[v] - t*length*rate
			beta := min(max(unclipped, m.Lower[v]), m.Upper[v])
			derivative -= (beta - m.beta[v]) * rate
			if beta == unclipped {
				curvature += length * rate * rate
			}
		}
		if !(math.Abs(derivative) > flatShare*descent) {
			break
		}
		if derivative < 0 {
			low = t
		} else {
			high = t
		}
		t -= derivative / curvature
		if !(low < t && t < high) {
			t = min((low+high)/2, lineGrowth*max(low, 1))
		}
	}
	return t
}
