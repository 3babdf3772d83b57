package gp

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/simd"
)

const (
	maxProjections = 25
	maxBacktracks  = 8
	// The phase ends when a step gains less than this share of the best step so far.
	projectionStall = 0.1
	// A step longer than this, in units of 1/max Qᵢᵢ, follows a flat direction, which is the face phase's work.
	longestProjection = 1e8
	// A step must gain this share of what its slope promises (Armijo).
	sufficientGain = 1e-4
)

// projectionSteps moves to the projection of x − step·gradient, with Barzilai–Borwein steps,
// until the set of active bounds settles or progress slows.
func (s *Solver) projectionSteps(ctx context.Context) {
	largest := slices.Max(s.size)
	if largest == 0 {
		return
	}
	step, best := 1/(largest*largest), 0.0
	for range maxProjections {
		gain, next := s.tryProjection(step)
		for tries := 0; gain == 0 && next < step && tries < maxBacktracks; tries++ {
			step = next
			gain, next = s.tryProjection(step)
		}
		if gain == 0 || s.spent() || ctx.Err() != nil {
			return
		}
		settled := true
		for i, x := range s.trial {
			wasFree := s.free(i)
			s.X[i] = x
			settled = settled && wasFree == s.free(i)
		}
		simd.Axpy(1, s.change, s.Gradient)
		s.steps++
		s.observe()
		best = max(best, gain)
		if settled || gain < projectionStall*best || next*largest*largest > longestProjection {
			return
		}
		step = next
	}
}

// tryProjection puts the projected point in s.trial and the gradient's change in s.change. It returns
// the fall of the objective and the next step length, or 0 and a shorter step if the fall is too small.
func (s *Solver) tryProjection(step float64) (gain, next float64) {
	var levels [MaxGroups]float64
	for g, group := range s.groups {
		levels[g] = s.projectGroup(group, step)
	}
	clear(s.change)
	var slope, length, curvature float64
	for i, x := range s.trial {
		if d := x - s.X[i]; d != 0 {
			s.addRow(d, i)
			slope += d * (s.Gradient[i] - levels[s.groupOf(i)])
			length += d * d
		}
	}
	for i, x := range s.trial {
		curvature += (x - s.X[i]) * s.change[i]
	}
	gain = -slope - curvature/2
	switch {
	case !(slope < 0):
		return 0, step
	case !(gain > -sufficientGain*slope):
		return 0, step * min(0.5, -slope/curvature)
	case curvature <= 0:
		return gain, math.Inf(1)
	}
	return gain, length / curvature
}

// projectGroup fills the group's part of s.trial. It returns the constant that it took from the gradient,
// which does not move a projection with a fixed sum, but costs digits.
func (s *Solver) projectGroup(group Group, step float64) (level float64) {
	x, trial, lower, upper := group.Of(s.X), group.Of(s.trial), group.Of(s.Lower), group.Of(s.Upper)
	if !s.Balanced {
		for i, g := range group.Of(s.Gradient) {
			trial[i] = min(max(x[i]-step*g, lower[i]), upper[i])
		}
		return 0
	}
	level = s.middle(group)
	for i, g := range group.Of(s.Gradient) {
		trial[i] = x[i] - step*(g-level)
	}
	if math.IsInf(level, 0) || math.IsNaN(level) || !Project(trial, lower, upper, floats.Sum(x)) {
		copy(trial, x)
	}
	return level
}
