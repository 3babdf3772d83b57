package describe

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Limits on the entries of all w together, where most of them are zeros.
const (
	longW        = 1 << 20 // beyond this a list deserves a warning
	mostInMemory = 1 << 23 // beyond this a list is made only while it is written
	mostListed   = 1 << 30 // beyond this there is no list
)

// entriesOfW counts the entries of all w together if most of them are zeros, and is otherwise 0.
func entriesOfW(fit *learn.Fitted) int {
	if fit.Selector == nil {
		return 0
	}
	return len(fit.Machines) * fit.Selector.Of
}

// Solution returns the optimum of a fit to train: that of its one machine, or the totals over several.
func Solution(fit *learn.Fitted, train *learn.Data) result.Solution {
	solution, _ := Run{Fit: fit, Train: train, SparseW: true}.solutions()
	return solution
}

// solutions returns the whole solution and, for more than two classes, that of each machine.
func (run Run) solutions() (whole result.Solution, pairs []result.Pair) {
	fit := run.Fit
	if len(fit.Classes) <= 2 {
		return run.solutionOf(0), nil
	}
	for p, machine := range fit.Machines {
		s := run.solutionOf(p)
		pairs = append(pairs, result.Pair{
			Classes: [2]string{
				kkt.ClassName(fit.Classes, machine.Negative), kkt.ClassName(fit.Classes, machine.Positive),
			},
			Status: fit.Solutions[p].Status, C: finite(fit.Solutions[p].C), Solution: s,
		})
		whole.Objective += s.Objective
		whole.TotalSlack += s.TotalSlack
		whole.DualityGap += s.DualityGap
		whole.KKTViolation = max(whole.KKTViolation, s.KKTViolation)
	}
	supports, bounded := run.supportRows()
	whole.SupportVectors, whole.AtBound = countTrue(supports), countTrue(bounded)
	return whole, pairs
}

// supportRows says of each training row whether it is a support vector of some machine, and at a bound in some.
func (run Run) supportRows() (supports, bounded []bool) {
	supports, bounded = make([]bool, run.Train.Len()), make([]bool, run.Train.Len())
	for p, solved := range run.Fit.Solutions {
		for i, row := range run.Fit.Rows[p] {
			if solved.Alpha[i] > 0 {
				supports[row] = true
			}
			if solved.Bounded[i] {
				bounded[row] = true
			}
		}
	}
	return supports, bounded
}

func countTrue(flags []bool) (count int) {
	for _, flag := range flags {
		if flag {
			count++
		}
	}
	return count
}

func (run Run) solutionOf(p int) result.Solution {
	fit := run.Fit
	solved, machine := fit.Solutions[p], &fit.Machines[p]
	s := run.hyperplane(p)
	s.Objective = solved.Objective
	s.DualityGap = solved.DualityGap
	s.KKTViolation = solved.Violation
	s.Alpha = solved.Alpha
	s.SupportVectors = solved.SupportVectors
	s.AtBound = solved.AtBound
	s.TotalSlack = floats.Sum(solved.Slack)
	if machine.Sigmoid != nil {
		s.Sigmoid = result.Numbers{machine.Sigmoid.A, machine.Sigmoid.B}
	}
	switch fit.Task() {
	case metric.Classification:
		for i, g := range solved.Decision {
			if positive := run.Train.Class[fit.Rows[p][i]] == machine.Positive; positive != (g > 0) {
				s.TrainErrors++
			}
		}
	case metric.Regression:
		s.DualCoef = solved.Coef
		s.Margin = nil
		s.Slope = nil
		s.Intercept = nil
	case metric.Novelty:
		s.Margin = nil
	}
	return s
}

// hyperplane returns the part of a solution that says where its boundary lies.
func (run Run) hyperplane(p int) (s result.Solution) {
	fit, entries := run.Fit, entriesOfW(run.Fit)
	switch machine := fit.Machines[p]; {
	case machine.W == nil:
		s.B, s.NormW = finite(machine.B), finite(2/fit.Solutions[p].Margin)
	case entries > 0 && fit.Scaler == nil && (run.SparseW || entries > mostInMemory):
		s.SparseW = withoutZeros(machine.W, fit.Selector.Of, func(k int) int { return int(fit.Selector.Kept[k]) })
		s.SparseW.Listed = !run.SparseW && entries <= mostListed
		s.B, s.NormW = finite(machine.B), finite(floats.Norm(machine.W, 2))
	default:
		w, b := fit.Hyperplane(p)
		s.W = w
		s.B = finite(b)
		s.NormW = finite(floats.Norm(w, 2))
		// Whether the line is vertical is judged to within the solver's rounding.
		if len(w) == 2 && math.Abs(w[1]) > 1e-12*math.Abs(w[0]) {
			s.Slope, s.Intercept = finite(-w[0]/w[1]), finite(-b/w[1])
		}
		if run.SparseW {
			s.W, s.SparseW = nil, withoutZeros(w, len(w), func(k int) int { return k })
		}
	}
	if s.NormW != nil {
		s.Margin = finite(2 / *s.NormW)
	}
	return s
}

// withoutZeros makes a sparse vector of values, where values[k] belongs at place(k), from 0.
func withoutZeros(values []float64, length int, place func(k int) int) *result.Sparse {
	sparse := &result.Sparse{Length: length, Index: []int{}}
	for k, value := range values {
		if value != 0 {
			sparse.Index = append(sparse.Index, place(k)+1)
			sparse.Value = append(sparse.Value, value)
		}
	}
	return sparse
}
