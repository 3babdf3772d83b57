package audit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/qp"
)

// Limits on the search for multipliers.
const (
	mostMarginRows  = 500
	mostMarginCells = 10_000_000
)

// judgePrimal tests w and b. They are optimal if some feasible α gives that w and meets the conditions with them.
// A small excess of the objective would not do: it grows only with the square of the error in w.
func (j judge) judgePrimal(ctx context.Context, f *finding) error {
	f.w, f.b = f.given.w, *f.given.b
	f.g = decide(&j.Machine, f.w, f.b)
	slack := make([]float64, len(f.g))
	for i, g := range f.g {
		slack[i] = max(0, -j.Clearance(i, 0, g))
	}
	f.objective = j.primalObjective(f.w, f.b, slack)
	if worst := floats.MaxIdx(slack); math.IsInf(j.C, 1) && slack[worst] > j.goal {
		f.reject(Infeasible, "A hard margin needs y·g(x) ≥ 1 in every row, but row %d has %.6g.",
			j.Rows[worst]+1, 1-slack[worst])
	}
	if j.Bias == solver.NoBias && math.Abs(f.b) > j.goal {
		f.reject(Infeasible, "b is %.6g, and must be 0.", f.b)
	}
	optimum := j.Solution
	if !optimum.Status.Converged() {
		f.reject(Undecided, "svmlab's own solver stopped short, so there is no optimum to compare w and b with.")
		return nil
	}
	f.best = new(j.primalObjective(j.W, optimum.Model.B, optimum.Slack))
	f.coef, f.rightB = optimum.Coef, j.bFor(f.w, optimum.Decision)
	f.violation, f.breaches = j.breaches(f, f.coef)
	rightW := j.sameW(f.w, j.W)
	if rightW && f.violation <= j.goal && (j.Bias == solver.FreeBias || math.Abs(f.b-f.rightB) <= j.goal) {
		return nil
	}
	coef, err := j.multipliers(ctx, f)
	if err != nil {
		return err
	}
	if coef != nil && j.sameW(f.w, combine(&j.Machine, coef)) {
		if violation, _ := j.breaches(f, coef); violation <= j.goal {
			f.coef = coef
			f.violation = violation
			f.breaches = nil
			return nil
		}
	}
	if rightW && math.Abs(f.b-f.rightB) > j.goal {
		f.reject(NotOptimal, "w is right, but b is not: it is %.6g and should be %.6g.", f.b, f.rightB)
		return nil
	}
	apart := floats.Distance(f.g, optimum.Decision, math.Inf(1))
	f.violation = max(f.violation, apart)
	f.reject(NotOptimal, "w is %.3g away from the optimum's, whose length is %.4g, and g(x) is off by up to %.3g.",
		floats.Distance(f.w, j.W, 2), floats.Norm(j.W, 2), apart)
	return nil
}

// primalObjective takes the C and ε of the optimum for the formulations that find their own.
func (j judge) primalObjective(w []float64, b float64, slack []float64) float64 {
	objective := floats.Dot(w, w) / 2
	if j.Bias == solver.PenalisedBias {
		objective += b * b / 2
	}
	for i, xi := range slack {
		if j.Loss == solver.SquaredHinge {
			xi *= xi
		}
		if !math.IsInf(j.C, 1) {
			objective += j.Cost(i) * xi
		}
	}
	switch share := j.Nu * float64(len(slack)); j.Formulation {
	case solver.OneClass:
		objective += share * b
	case solver.NuSVR:
		objective += j.C * share * j.Epsilon
	case solver.CSVC, solver.NuSVC, solver.EpsilonSVR:
	}
	return objective
}

// sameW reports whether two w agree within the tolerance, both as vectors and in what they make of the rows.
func (j judge) sameW(w, right []float64) bool {
	apart := floats.SubTo(make([]float64, len(w)), w, right)
	moved, distance := decide(&j.Machine, apart, 0), floats.Norm(apart, 2)
	isNear := distance <= j.settings.Tolerance*floats.Norm(right, 2) || distance*math.Sqrt(j.leverage) <= j.goal
	return isNear && floats.Max(moved)-floats.Min(moved) <= 2*j.goal
}

// bFor returns the b with which w comes nearest to the decision values g.
func (j judge) bFor(w, g []float64) float64 {
	return (floats.Sum(g) - floats.Sum(decide(&j.Machine, w, 0))) / float64(len(g))
}

// multipliers returns the feasible coefficients that meet the conditions with f's function and come nearest to
// giving its w, or nil. Only rows within the tolerance of their margin have a choice.
func (j judge) multipliers(ctx context.Context, f *finding) ([]float64, error) {
	if j.Loss != solver.Hinge || j.Bias != solver.FreeBias || f.verdict != Optimal {
		return nil, nil
	}
	coef := make([]float64, len(f.g))
	var onMargin []int
	var problem qp.Problem
	for i, g := range f.g {
		switch clearance, bound := j.Clearance(i, 0, g), j.Side(i, 0, g)*j.Upper(i); {
		case clearance < -j.goal:
			coef[i] = bound
		case clearance <= j.goal:
			onMargin = append(onMargin, i)
			problem.Lower = append(problem.Lower, min(bound, 0))
			problem.Upper = append(problem.Upper, max(bound, 0))
		}
	}
	n := len(onMargin)
	if n == 0 || n > mostMarginRows || n*j.Features() > mostMarginCells {
		return nil, nil
	}
	x, rest := mat.NewDense(n, j.Features(), nil), combine(&j.Machine, coef)
	floats.Sub(rest, f.w)
	for k, i := range onMargin {
		x.SetRow(k, j.Row(i))
		problem.F = append(problem.F, floats.Dot(x.RawRowView(k), rest))
	}
	var gram mat.SymDense
	gram.SymOuterK(1, x)
	problem.H, problem.Aeq = &gram, mat.NewDense(1, n, slices.Repeat([]float64{1}, n))
	problem.Beq = []float64{floats.Sum(j.Solution.Coef) - floats.Sum(coef)}
	solved, err := qp.Solve(ctx, problem, qp.Settings{})
	if err != nil || solved.ExitFlag != qp.Optimal { // numbers too large for it are no proof either
		return nil, ctx.Err()
	}
	for k, i := range onMargin {
		coef[i] = solved.X[k]
	}
	return coef, nil
}
