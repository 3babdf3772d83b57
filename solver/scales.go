package solver

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
)

const (
	// The tolerance is absolute, as in LIBSVM, until the values that it applies to are this many times less than 1.
	absoluteRange = 10
	// Where w moves the margins by less than this, the gradient needs its digits near 0, not near ±1.
	smallEffect = 1e-3
	// A margin of ν-SVC is thin below a share of the size of the gradient's terms. The share grows with the rows,
	// as does the cost of each further digit.
	thinSharePerRow, largestThinShare = 5e-13, 1e-7
)

// scales are the sizes against which errors in the gradient are judged.
type scales struct {
	// margin is the size of the decision values that matter: 1 for C-SVC, and the targets' spread for regression.
	// For ν-SVC it is known only from the solution, and this is +Inf.
	margin float64
	// effect is about how far w can move the decision values apart, for each unit of C.
	effect float64
	thin   float64 // a margin of ν-SVC that is next to none
	median float64 // of a regression's targets
}

// measure computes t.scales, from the first column of the kernel matrix.
func (t *Trainer) measure(column []float64) {
	p := &t.problem
	diagonal := t.matrix.Diagonal()
	var diameter float64 // squared, in feature space
	for i, k := range column {
		diameter = max(diameter, math.Abs(diagonal[i]-k+(diagonal[0]-k)))
	}
	t.scales = scales{margin: 1, effect: diameter * p.weightNorm()}
	switch p.Formulation {
	case CSVC:
	case NuSVC:
		t.scales.margin = math.Inf(1)
		share := min(thinSharePerRow*float64(len(column)), largestThinShare)
		t.scales.thin = share * diameter * math.Sqrt(p.Nu) * p.weightNorm()
	case EpsilonSVR, NuSVR:
		t.scales.median, t.scales.margin = p.targetSpread()
	case OneClass:
		// With few support vectors Σα limits ‖α‖, and with many the bound does.
		norm := min(p.Nu*p.totalWeight(), math.Sqrt(p.Nu)*p.weightNorm())
		if variation := max(diameter, floats.Max(column)-floats.Min(column)); variation > 0 {
			t.scales.margin = norm * variation
		} else if t.matrix.Largest() > 0 {
			t.scales.margin = norm * t.matrix.Largest()
		}
	}
}

// fillColumn sets column to column j of the kernel matrix.
func (t *Trainer) fillColumn(ctx context.Context, column []float64, j int) {
	t.matrix.Multiply(ctx, column, t.matrix.All(), []int{j}, []float64{1})
}

// targetSpread returns the targets' median, and their mean distance from it or the tube's half-width, if that is more.
// For constant targets the spread is their size.
func (p *Problem) targetSpread() (median, spread float64) {
	median = slices.Sorted(slices.Values(p.Y))[len(p.Y)/2]
	for _, y := range p.Y {
		spread += math.Abs(y-median) / float64(len(p.Y))
	}
	if p.Formulation == EpsilonSVR {
		spread = max(spread, p.Epsilon)
	}
	switch {
	case spread > 0:
		return median, spread
	case median != 0:
		return median, math.Abs(median)
	}
	return 0, 1
}

// margin returns the size of the gradients that matter.
// That of ν-SVC is r, half the distance between the classes' levels.
func (t *Trainer) margin(levels dual.Levels) float64 {
	if t.problem.Formulation == NuSVC {
		return max(0, (levels[0]-levels[1])/2)
	}
	return t.scales.margin
}

// effect returns about how far w can move the decision values apart, or +Inf if no bound on α limits that.
func (t *Trainer) effect() float64 {
	if p := &t.problem; p.Loss != Hinge || !p.Formulation.usesC() || !finite(t.posed.c) {
		return math.Inf(1)
	}
	return t.posed.c * t.scales.effect
}

// unit returns the difference of gradients that Settings.Tolerance is a share of.
func (t *Trainer) unit(levels dual.Levels) float64 {
	if t.problem.Formulation != NuSVC {
		return min(1, absoluteRange*min(t.scales.margin, t.effect()))
	}
	// A ν below the classes' overlap leaves a kernel machine a margin near the rounding error, which working sets
	// approach very slowly. The search gives up once the violation is as thin. A linear problem gets there quickly.
	margin := t.margin(levels)
	if margin < t.scales.thin && !t.problem.Kernel.IsLinear() {
		return t.scales.thin / t.settings.Tolerance
	}
	return margin
}

// targetShift returns a value near b. Taking it from the targets keeps the digits of the gradients that decide w.
func (t *Trainer) targetShift() float64 {
	switch p := &t.problem; {
	case p.Bias != FreeBias:
		return 0
	case p.Formulation.regresses():
		return t.scales.median
	case p.Formulation == CSVC && t.effect() < smallEffect:
		negative, positive := p.classWeights()
		return math.Copysign(1, positive-negative)
	}
	return 0
}
