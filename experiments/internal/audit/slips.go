package audit

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver"
)

// A slip is named only if making it would give these very numbers, or if undoing it makes them optimal.

const zeroAndOne = "The labels seem to have been left as 0 and 1, where the method needs −1 and +1: "

// slips returns the classic mistake that explains a finding, if one does.
func (j judge) slips(ctx context.Context, f *finding, readings []point) ([]string, error) {
	for _, p := range readings {
		slip, err := j.flippedSign(ctx, p)
		if slip != "" || err != nil {
			return []string{slip}, err
		}
	}
	otherC, err := j.otherC(ctx, f)
	return appendNew(nil, j.labelSlip(f), otherC, j.biasSlip(f)), err
}

func (j judge) flippedSign(ctx context.Context, p point) (string, error) {
	sign := func(theirs, ours []float64) float64 {
		if theirs != nil && floats.Dot(theirs, ours) < 0 {
			return -1
		}
		return 1
	}
	ofCoef, ofW := sign(p.coef, j.Solution.Coef), sign(p.w, j.W)
	if ofCoef > 0 && ofW > 0 {
		return "", nil // b alone is left to biasSlip
	}
	for _, ofB := range []float64{-1, 1} {
		f, err := j.judge(ctx, p.times(ofCoef, ofW, ofB))
		switch {
		case err != nil:
			return "", err
		case f.verdict != Optimal:
		case !j.Classifies() || ofB > 0:
			return "A flipped sign: with that of α or w reversed, the solution is optimal.", nil
		default:
			return "A flipped sign: " +
				"the solution is optimal once negated, so its +1 and −1 are the other way round.", nil
		}
	}
	return "", nil
}

// otherC recognises α that solves the problem of another bound.
func (j judge) otherC(ctx context.Context, f *finding) (string, error) {
	c, rows := largestShare(&j.Machine, f.given.coef)
	hasBound := j.Loss == solver.Hinge && j.Formulation != solver.NuSVC && j.Formulation != solver.OneClass
	if !hasBound || c < 1/maxMagnitude || math.Abs(c/j.C-1) <= j.settings.Tolerance {
		return "", nil
	}
	solves := func(c float64) bool {
		problem := j.Problem
		problem.C = c
		e, err := solver.Evaluate(ctx, problem, f.coef, j.settings)
		return err == nil && e.Result.Status.Converged()
	}
	const manyAtBound = 5 // fewer may be equal by symmetry
	switch {
	case solves(j.C): // something else is wrong
	case c > j.C && j.Formulation == solver.CSVC && solves(math.Inf(1)):
		return fmt.Sprintf("α solves the hard margin, so the bound C = %.6g seems not to have been applied.", j.C), nil
	case solves(c):
		return fmt.Sprintf("α is optimal for C = %.6g, but the config has C = %.6g.", c, j.C), nil
	case rows >= manyAtBound:
		return fmt.Sprintf("%d α stop at what would be C = %.6g, but the config has C = %.6g.", rows, c, j.C), nil
	}
	return "", ctx.Err()
}

// labelSlip recognises what the dual and the primal become when y is 0 and not −1.
func (j judge) labelSlip(f *finding) string {
	if !j.Classifies() {
		return ""
	}
	var positive, negative []float64 // α by class
	positiveCoef := make([]float64, len(f.coef))
	for i, coef := range f.coef {
		if j.Y[i] > 0 {
			positive = append(positive, math.Abs(coef))
			positiveCoef[i] = coef
		} else {
			negative = append(negative, math.Abs(coef))
		}
	}
	near := j.near(f.coef)
	switch p := f.given; {
	case floats.Max(positive) <= near && floats.Min(negative) > near:
		return zeroAndOne + "Σαy = 0 then forces α = 0 on all of one class, and nothing holds back the other."
	case floats.Max(negative) <= near && floats.Max(positive) > near && j.agreesOnPositives(f.coef):
		return zeroAndOne + "αy is 0 on all of one class."
	case p.w == nil || j.sameW(p.w, j.W):
	case j.sameW(p.w, combine(&j.Machine, positiveCoef)):
		return zeroAndOne + "w = Σαyx is missing the rows of one class."
	case floats.Norm(p.w, 2)*math.Sqrt(j.leverage) <= j.goal && f.b >= 1-j.goal:
		return zeroAndOne + "rows with y = 0 ask for nothing, so w = 0 and b = 1 satisfy all the others."
	case j.sameW(p.times(1, 2, 1).w, j.W) && math.Abs(2*f.b-1-j.Solution.Model.B) <= 2*j.goal:
		return zeroAndOne + "the margins are at g = 0 and g = 1."
	}
	return ""
}

// agreesOnPositives reports whether coef is the optimum's on the rows of the class +1.
func (j judge) agreesOnPositives(coef []float64) bool {
	allowed := 10 * j.settings.Tolerance * floats.Max(j.Solution.Alpha)
	for i, ours := range j.Solution.Coef {
		if j.Y[i] > 0 && math.Abs(coef[i]-ours) > allowed {
			return false
		}
	}
	return true
}

// roughlyRight reports whether all but b is near the optimum. Far from it, a b that fits a slip does so by chance.
func (j judge) roughlyRight(f *finding) bool {
	const share = 0.05
	if f.given.coef == nil {
		return floats.Distance(f.w, j.W, 2) <= share*floats.Norm(j.W, 2)
	}
	return f.verdict != Infeasible && f.objective-*f.best <= share*math.Abs(*f.best)
}

// biasSlip compares a wrong b with the averages that people take by mistake.
func (j judge) biasSlip(f *finding) string {
	off := math.Abs(f.b - f.rightB)
	if f.given.b == nil || off <= j.goal || j.Bias != solver.FreeBias || !j.roughlyRight(f) {
		return ""
	}
	fits := func(b float64) bool { return math.Abs(f.b-b) <= min(2*j.goal, off/10) }
	near := j.near(f.coef)
	isSupport := func(i int) bool { return math.Abs(f.coef[i]) > near }
	isBounded := func(i int) bool { return math.Abs(f.coef[i]) >= f.on.Upper(i)-near }
	isFree := func(i int) bool { return isSupport(i) && !isBounded(i) }
	// mean averages the b that would put each chosen row on its margin, with the class −1 raised by lift.
	// It is NaN of none.
	mean := func(chosen func(int) bool, lift float64) float64 {
		var values []float64
		for i, g := range f.g {
			if side := j.Side(i, f.coef[i], g); chosen(i) {
				values = append(values, f.b-side*f.on.Clearance(i, f.coef[i], g)+lift*max(-side, 0))
			}
		}
		return floats.Sum(values) / float64(len(values))
	}
	const onlyFree = " Only those with 0 < α < C lie on the margin."
	switch {
	case fits(mean(isFree, 0)): // b is as it should be, and α is to blame
	case fits(-f.rightB):
		return "A flipped sign: b is the negative of the right one. " +
			"Here g(x) = w·x + b; Platt's b and LIBSVM's rho are −b."
	case fits(mean(isSupport, 0)):
		return "b seems to be averaged over all support vectors, the bounded ones (α = C) included." + onlyFree
	case fits(mean(isBounded, 0)):
		return "b seems to be averaged over the bounded support vectors (α = C)." + onlyFree
	case fits(mean(func(int) bool { return true }, 0)):
		return "b seems to be averaged over all rows." + onlyFree
	case j.Classifies() && slices.ContainsFunc([]float64{mean(isFree, 1), mean(isSupport, 1)}, fits):
		return zeroAndOne + "b is the mean of y − w·x with those labels."
	}
	return ""
}
