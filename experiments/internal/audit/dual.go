package audit

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver"
)

// judgeDual tests α by the solver's own standard, and then whether any w and b go with it.
func (j judge) judgeDual(ctx context.Context, f *finding) error {
	e, err := solver.Evaluate(ctx, j.Problem, f.given.coef, j.settings)
	if err != nil {
		return err
	}
	r := e.Result
	f.on.C, f.on.Epsilon = r.C, r.Epsilon
	f.coef = f.given.coef
	f.w = r.Model.W
	f.g = r.Decision
	f.b = r.Model.B
	f.rightB = r.Model.B
	f.objective, f.violation = r.Objective, r.Violation
	if j.Solution.Status.Converged() {
		f.best = &j.Solution.Objective
		if j.Formulation == solver.NuSVC { // objectives compare only at one Σα
			f.objective *= (j.C / r.C) * (j.C / r.C)
		}
	}
	j.checkFeasible(f, e.Imbalance)
	if f.verdict == Optimal {
		j.checkStatus(f, r)
	}
	alphaPasses := f.verdict == Optimal || f.verdict == Undecided
	if w := f.given.w; w != nil {
		if !j.sameW(w, f.w) {
			f.reject(NotOptimal, "w is not the one that α gives: it is %.3g away from it.", floats.Distance(w, f.w, 2))
		}
		f.rightB = j.bFor(w, f.g)
		f.w = w
		f.b = f.rightB
		f.g = decide(&j.Machine, w, f.rightB)
	}
	if f.given.b == nil {
		f.notes = append(f.notes, fmt.Sprintf("No b was given, so the one that suits α best is used: %.6g.", f.b))
	} else {
		floats.AddConst(*f.given.b-f.b, f.g)
		f.b = *f.given.b
	}
	violation, breaches := j.breaches(f, f.coef)
	if off := math.Abs(f.b - f.rightB); off > j.goal && (violation > j.goal || j.Bias != solver.FreeBias) {
		f.violation = max(f.violation, off)
		if alphaPasses {
			f.reject(NotOptimal, "α is right, but b is not: it is %.6g and should be %.6g.", f.b, f.rightB)
		}
	}
	if f.verdict != Optimal {
		f.violation, f.breaches = max(f.violation, violation), breaches
	}
	return nil
}

func (j judge) checkFeasible(f *finding, imbalance float64) {
	var below, above []int
	near := j.near(f.coef)
	for i, coef := range f.coef {
		if alpha := j.Side(i, coef, 0) * coef; alpha < -near {
			below = append(below, j.Rows[i]+1)
		} else if alpha > f.on.Upper(i)*(1+j.settings.Tolerance) {
			above = append(above, j.Rows[i]+1)
		}
	}
	if below != nil {
		f.reject(Infeasible, "α is negative in %s.", listRows(below))
	}
	if above != nil {
		f.reject(Infeasible, "α is above its upper bound in %s.", listRows(above))
	}
	if imbalance <= j.settings.Tolerance*floats.Norm(f.coef, math.Inf(1)) {
		return
	}
	switch sum := floats.Sum(f.coef); j.Formulation {
	case solver.CSVC:
		f.reject(Infeasible, "Σαy is %.3g, and must be 0.", sum)
	case solver.EpsilonSVR:
		f.reject(Infeasible, "Σ(α − α*) is %.3g, and must be 0.", sum)
	case solver.OneClass:
		f.reject(Infeasible, "Σα is %.6g, and must be νn = %.6g.", sum, j.Nu*float64(len(j.Rows)))
	case solver.NuSVC, solver.NuSVR:
		f.reject(Infeasible, "α misses the sums that ν = %g requires by %.3g.", j.Nu, imbalance)
	}
}

// checkStatus takes over the solver's verdict on a feasible α, unless the objective belies it.
func (j judge) checkStatus(f *finding, r *solver.Result) {
	excess, allowed := 0.0, 0.0
	if f.best != nil {
		excess = f.objective - *f.best
		allowed = j.settings.Tolerance * (math.Abs(*f.best) + j.goal*floats.Norm(f.coef, 1))
	}
	switch {
	case r.Status == solver.IterationLimit && r.Notes[0].Field == "X":
		f.reject(Undecided, "%s", r.Notes[0].Text)
	case r.Status == solver.IterationLimit:
		reason := r.Notes[0].Text
		if tolerance := j.settings.Tolerance; r.Violation > tolerance && r.Violation < 1.1*tolerance {
			reason = fmt.Sprintf("The optimality conditions are violated by %.6g, just above the tolerance.",
				r.Violation)
		}
		f.reject(NotOptimal, "%s", reason)
		if excess <= allowed && f.best != nil {
			f.notes = append(f.notes, "The objective is nearly the best, so the solver may only have stopped early, "+
				"or α may have been saved with too few digits.")
		}
	case excess > allowed:
		f.reject(NotOptimal, "The objective is %.3g above the best.", excess)
	case r.Status != solver.Optimal:
		f.reject(Undecided, "α meets the optimality conditions. %s", r.Notes[0].Text)
	case excess < -allowed:
		f.reject(Infeasible, "The objective is %.3g below the best, which α gains by missing its constraints.", -excess)
	}
}
