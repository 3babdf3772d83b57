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
		if gain == 0 || ctx.Err() != nil {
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
		best = max(best, gain)
		// A step longer than this follows a flat direction, which is the face phase's work.
		if settled || gain < projectionStall*best || next*largest*largest > 1e8 {
			return
		}
		step = next
	}
}

// tryProjection puts the projected point in s.trial and the gradient's change in s.change. It returns
// the fall of the objective and the next step length, or 0 and a shorter step if the fall is too small.
func (s *Solver) tryProjection(step float64) (gain, next float64) {
	// A constant in the gradient does not move the projection, but costs digits.
	var level float64
	if s.Balanced {
		least, most := s.extremes()
		level = (least + most) / 2
	}
	for i, x := range s.X {
		s.trial[i] = x - step*(s.Gradient[i]-level)
	}
	if !s.Balanced {
		for i, x := range s.trial {
			s.trial[i] = min(max(x, s.Lower[i]), s.Upper[i])
		}
	} else if !Project(s.trial, s.Lower, s.Upper, floats.Sum(s.X)) {
		return 0, step
	}
	clear(s.change)
	var slope, length, curvature float64
	for i, x := range s.trial {
		if d := x - s.X[i]; d != 0 {
			s.addRow(d, i)
			slope += d * (s.Gradient[i] - level)
			length += d * d
		}
	}
	for i, x := range s.trial {
		curvature += (x - s.X[i]) * s.change[i]
	}
	switch gain = -slope - curvature/2; {
	case !(slope < 0):
		return 0, step
	case !(gain > -sufficientGain*slope):
		return 0, step * min(0.5, -slope/curvature)
	case curvature <= 0:
		return gain, math.Inf(1)
	}
	return gain, length / curvature
}
