package match

import (
	"math"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/plotting/compare"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// earlyGap is the most that an objective may be above the optimum, as a share of it, for a solver's early stop to be
// the likely cause.
const earlyGap = 0.03

// earlyStop returns the drawn line itself as a cause, if it is nearly a solution of the stated problem.
// A solver's path cannot be retraced, but for a linear C-SVC the picture gives w and b up to a factor.
func (d *diagnosis) earlyStop() ([]cause, error) {
	fit, spec := d.stated, d.stated.Spec
	isPlain := spec.Formulation == solver.CSVC && spec.Loss != solver.SquaredHinge &&
		(spec.Bias == "" || spec.Bias == solver.FreeBias) && len(fit.Machines) == 1 && len(fit.Machines[0].W) == 2
	if !isPlain || math.IsInf(fit.Solutions[0].C, 1) {
		return nil, nil
	}
	line := d.verdictOn(fit.Model).Line
	if line == nil {
		return nil, nil
	}
	drawn := alongLine(line).apply(fit.Model)
	least, err := d.leastObjective(drawn)
	gap := least/-fit.Solutions[0].Objective - 1
	if err != nil || !(gap < earlyGap) {
		return nil, err
	}
	says := fault.Notef("the picture fits a line whose objective is only %s%% above the optimum, "+
		"as from a solver that stopped early", number(rounded(100*max(gap, 1e-4), 2)))
	return []cause{{says, d.cost(drawn), 0, func(solver.Settings) *learn.Model { return drawn }}}, nil
}

// alongLine puts a linear machine's boundary on a line, facing the way that it did and as steep as it was.
func alongLine(line *compare.Line) *flaw {
	return &flaw{change: func(m *learn.Model) {
		w, b := []float64{line.Slope, -1}, line.Intercept
		if line.Vertical {
			w = []float64{-1, 0}
		}
		if m.Scaler != nil {
			b += w[0]*m.Scaler.Shift[0] + w[1]*m.Scaler.Shift[1]
			w[0], w[1] = w[0]/m.Scaler.Factor[0], w[1]/m.Scaler.Factor[1]
		}
		machine := &m.Machines[0]
		factor := (w[0]*machine.W[0] + w[1]*machine.W[1]) / (w[0]*w[0] + w[1]*w[1])
		machine.W, machine.B = []float64{factor * w[0], factor * w[1]}, factor*b
	}}
}

// leastObjective returns the least of ½‖w‖² + CΣξ over the multiples of a linear machine, which draw one line.
func (d *diagnosis) leastObjective(m *learn.Model) (float64, error) {
	g, err := m.Decide(d.ctx, d.Train.X)
	machine := m.Machines[0]
	objective := func(factor float64) float64 {
		total := factor * factor * (machine.W[0]*machine.W[0] + machine.W[1]*machine.W[1]) / 2
		for row, value := range g {
			class, cost := d.Train.Class[row], d.stated.Solutions[0].C
			if d.stated.Weights != nil {
				cost *= d.stated.Weights[class]
			}
			total += cost * max(0, 1-factor*machine.Sign(class)*value)
		}
		return total
	}
	// It is convex in the factor, which is near 1 if the line is nearly optimal.
	low, high := 0.25, 4.0
	for range 40 {
		third := (high - low) / 3
		if objective(low+third) < objective(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return objective(low), err
}
