// Package kkt states the optimality conditions of a fitted machine row by row, for every formulation.
//
// Each row has a multiplier 0 ≤ α ≤ Upper and a Clearance, which is negative where the row needs slack.
// At the optimum α = 0 unless Clearance + Ridge·α ≤ 0, and α = Upper unless it is ≥ 0.
package kkt

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Machine is one problem of a fit, with its solution. All is in the units that the solver saw.
type Machine struct {
	// Problem has a column for every feature, and the C and ε of the solution.
	// Its C is +Inf if the solution needed no bound.
	solver.Problem
	Solution *solver.Result
	// W is the solution's, with an entry for every feature. It is nil unless the kernel is linear.
	W []float64
	// Rows has the training row, from 0, of each row of X.
	Rows []int
	// Name says which classes it separates. It is empty if the fit has no other machine.
	Name string
}

// Of returns machine p of a model that was fitted to train.
func Of(fit *learn.Fitted, train *learn.Data, p int) Machine {
	wide, solution := *fit, fit.Solutions[p]
	wide.Model = new(*fit.Model)
	wide.Selector = nil
	m := Machine{Problem: wide.Problem(p, train), Solution: solution, Rows: fit.Rows[p]}
	m.Loss, m.Bias = cmp.Or(m.Loss, solver.Hinge), cmp.Or(m.Bias, solver.FreeBias)
	m.C, m.Epsilon = solution.C, solution.Epsilon
	if m.Rule == solver.MaxAlpha && !solution.Limit && solution.Status.Converged() {
		m.C = math.Inf(1)
	}
	m.Rule = solver.Fixed
	if solution.Model != nil {
		m.W = solution.Model.W
	}
	if m.W != nil && fit.Selector != nil {
		m.W = make([]float64, fit.Selector.Of)
		for k, j := range fit.Selector.Kept {
			m.W[j] = solution.Model.W[k]
		}
	}
	if machine := fit.Machines[p]; len(fit.Machines) > 1 {
		m.Name = ClassName(fit.Classes, machine.Positive) + " against " + ClassName(fit.Classes, machine.Negative)
	}
	return m
}

// ClassName names a machine's positive or negative class.
func ClassName(classes []string, class int) string {
	if class == learn.NoClass {
		return "the rest"
	}
	return classes[class]
}

// Classifies reports whether Y holds the classes ±1.
func (m *Machine) Classifies() bool { return learn.TaskOf(m.Formulation) == metric.Classification }

// Regresses reports whether Y holds targets.
func (m *Machine) Regresses() bool { return learn.TaskOf(m.Formulation) == metric.Regression }

// Weight returns the factor on C of row i.
func (m *Machine) Weight(i int) float64 {
	if m.Weights == nil {
		return 1
	}
	return m.Weights[i]
}

// Cost returns what the slack of row i is multiplied by in the primal objective.
func (m *Machine) Cost(i int) float64 { return m.C * m.Weight(i) }

// Upper returns the bound on α of row i, which may be +Inf.
func (m *Machine) Upper(i int) float64 {
	if m.Loss == solver.SquaredHinge {
		return math.Inf(1)
	}
	return m.Cost(i)
}

// Ridge returns the slack that the squared hinge gives row i for each unit of its α. It is 0 for the hinge.
func (m *Machine) Ridge(i int) float64 {
	if m.Loss == solver.SquaredHinge {
		return 1 / (2 * m.Cost(i))
	}
	return 0
}

// Side returns the sign that turns the coefficient of row i into its α, where the machine's value is g.
func (m *Machine) Side(i int, coef, g float64) float64 {
	switch {
	case m.Classifies():
		return m.Y[i]
	case m.Regresses():
		return math.Copysign(1, cmp.Or(coef, m.Y[i]-g))
	}
	return 1
}

// Clearance returns how far row i is on the safe side of its margin, or of the edge of the tube or the region.
func (m *Machine) Clearance(i int, coef, g float64) float64 {
	switch {
	case m.Classifies():
		return m.Y[i]*g - 1
	case m.Regresses():
		return m.Epsilon - m.Side(i, coef, g)*(m.Y[i]-g)
	}
	return g
}

// Features returns the number of columns of X.
func (m *Machine) Features() int {
	_, cols := m.X.Dims()
	return cols
}

// Row returns a copy of row i of X.
func (m *Machine) Row(i int) []float64 {
	row := make([]float64, m.Features())
	matrices.CopyRow(row, m.X, i)
	return row
}

// EachEntry visits the entries of row i of x that are not 0, from left to right.
func EachEntry(x mat.Matrix, i int, visit func(j int, value float64)) {
	matrices.EachStored(x, i, func(j int, value float64) {
		if value != 0 {
			visit(j, value)
		}
	})
}
