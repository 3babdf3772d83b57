package solver_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
)

// variant is one way to pose a data set.
type variant struct {
	formulation solver.Formulation
	loss        solver.Loss
	bias        solver.Bias
}

func (v variant) String() string {
	return string(v.formulation) + "," + string(v.loss) + "," + string(v.bias)
}

func variants() []variant {
	all := []variant{{formulation: solver.NuSVC}, {formulation: solver.NuSVR}, {formulation: solver.OneClass}}
	for _, f := range []solver.Formulation{solver.CSVC, solver.EpsilonSVR} {
		for _, loss := range []solver.Loss{solver.Hinge, solver.SquaredHinge} {
			for _, bias := range []solver.Bias{solver.FreeBias, solver.PenalisedBias, solver.NoBias} {
				all = append(all, variant{f, loss, bias})
			}
		}
	}
	return all
}

func regresses(p solver.Problem) bool {
	return p.Formulation == solver.EpsilonSVR || p.Formulation == solver.NuSVR
}

// pose turns a two-class problem into the variant, with a random ν and ε, and with noisy targets for regression.
func (v variant) pose(rng *rand.Rand, p solver.Problem) solver.Problem {
	p.Formulation, p.Loss, p.Bias = v.formulation, v.loss, v.bias
	p.Nu, p.Epsilon = 0.05+0.95*rng.Float64(), 0.15*float64(rng.IntN(4))
	if v.formulation == solver.NuSVC {
		weights := weightsOf(p)
		p.Nu *= 1 - math.Abs(floats.Dot(weights, p.Y))/floats.Sum(weights)
	}
	if regresses(p) {
		p.Y = slices.Clone(p.Y)
		for i := range p.Y {
			p.Y[i] += 2 + math.Sin(p.X.At(i, 0)) + 0.3*rng.NormFloat64()
		}
	}
	return p
}

func weightsOf(p solver.Problem) []float64 {
	if rows, _ := p.X.Dims(); p.Weights == nil {
		return slices.Repeat([]float64{1}, rows)
	}
	return p.Weights
}

// expansion returns Σ coefⱼK(xᵢ, xⱼ) for each row, by the definition.
func expansion(p solver.Problem, coef []float64) []float64 {
	x, sums := mat.DenseCopyOf(p.X), make([]float64, len(coef))
	if p.Kernel.IsLinear() {
		var w mat.VecDense
		w.MulVec(x.T(), mat.NewVecDense(len(coef), coef))
		mat.NewVecDense(len(coef), sums).MulVec(x, &w)
		return sums
	}
	for j, c := range coef {
		for i := 0; c != 0 && i < len(coef); i++ {
			sums[i] += c * p.Kernel.Eval(x.RawRowView(i), x.RawRowView(j))
		}
	}
	return sums
}

// objectives returns the textbook's primal objective at r's machine and minus its dual objective at r.Coef,
// and the slacks. ν-SVC is in the units of margin 1.
func objectives(p solver.Problem, r *solver.Result) (primal, dual float64, slack []float64) {
	sums, weights, b := expansion(p, r.Coef), weightsOf(p), r.Model.B
	half := floats.Dot(sums, r.Coef) / 2
	primal, dual = half, half
	for i, c := range r.Coef {
		g, cost := sums[i]+b, r.C*weights[i]
		var xi float64
		switch p.Formulation {
		case solver.CSVC:
			xi, dual = 1-p.Y[i]*g, dual-p.Y[i]*c
		case solver.NuSVC:
			xi, primal = 1-p.Y[i]*g, primal-p.Nu*cost
		case solver.EpsilonSVR:
			xi, dual = math.Abs(p.Y[i]-g)-p.Epsilon, dual-p.Y[i]*c+p.Epsilon*math.Abs(c)
		case solver.NuSVR:
			xi = math.Abs(p.Y[i]-g) - r.Epsilon
			primal += p.Nu * cost * r.Epsilon
			dual = dual - p.Y[i]*c
		case solver.OneClass:
			xi = -g
			primal += p.Nu * cost * b
		}
		xi = max(0, xi)
		slack = append(slack, xi)
		if p.Loss == solver.SquaredHinge {
			primal += cost * xi * xi
			dual += c * c / (4 * cost)
		} else {
			primal += cost * xi
		}
	}
	if sum := floats.Sum(r.Coef); p.Bias == solver.PenalisedBias {
		primal += b * b / 2
		dual += sum * sum / 2
	}
	return primal, dual, slack
}

// checkFeasible checks the dual's constraints and the ν-property.
func checkFeasible(t *testing.T, p solver.Problem, r *solver.Result) {
	t.Helper()
	weights := weightsOf(p)
	var supporting, bounded float64
	for i, c := range r.Coef {
		bound := r.C * weights[i]
		if p.Loss == solver.SquaredHinge {
			bound = inf
		}
		wrongSign := p.Formulation == solver.OneClass && c < 0 ||
			p.Formulation != solver.OneClass && !regresses(p) && c*p.Y[i] < 0
		if wrongSign || r.Alpha[i] != math.Abs(c) || r.Alpha[i] > bound || r.Bounded[i] != (r.Alpha[i] == bound) {
			t.Fatalf("row %d: coefficient %g, α %g of %g, bounded %v", i, c, r.Alpha[i], bound, r.Bounded[i])
		}
		if c != 0 {
			supporting += weights[i]
		}
		if r.Bounded[i] {
			bounded += weights[i]
		}
	}
	total, share := floats.Sum(r.Alpha), p.Nu*floats.Sum(weights)
	if cmp.Or(p.Bias, solver.FreeBias) == solver.FreeBias && p.Formulation != solver.OneClass &&
		math.Abs(floats.Sum(r.Coef)) > 1e-11*max(total, r.C) || p.Bias == solver.NoBias && r.Model.B != 0 {
		t.Fatalf("the coefficients sum to %g, and b is %g", floats.Sum(r.Coef), r.Model.B)
	}
	if p.Formulation == solver.CSVC || p.Formulation == solver.EpsilonSVR {
		return
	}
	// A tube of no width needs fewer support vectors than ν allows.
	tight, excess := p.Formulation != solver.NuSVR || r.Epsilon > 1e-7, total/(r.C*share)-1
	if excess > 1e-10 || bounded > share*(1+1e-10) || tight && (excess < -1e-10 || supporting < share*(1-1e-10)) {
		t.Fatalf("νn = %g, but Σα/C = %g, %g rows are bounded and %g support", share, total/r.C, bounded, supporting)
	}
}

// checkDuality proves r by weak duality, with none of the solver's code:
// a feasible α and a machine whose objectives meet.
func checkDuality(t *testing.T, p solver.Problem, r *solver.Result) {
	t.Helper()
	if r.Status != solver.Optimal {
		t.Fatalf("status %s: %q", r.Status, r.Warnings)
	}
	checkFeasible(t, p, r)
	primal, dual, slack := objectives(p, r)
	size := 2e-8 * (math.Abs(dual) + r.C*floats.Sum(weightsOf(p)))
	if !(math.Abs(primal+dual) <= size && math.Abs(r.Objective-dual) <= size &&
		0 <= r.DualityGap && r.DualityGap <= size) {
		t.Fatalf("primal %.12g, dual %.12g, reported objective %.12g and gap %g",
			primal, -dual, r.Objective, r.DualityGap)
	}
	near(t, "slack", r.Slack, slack, 1e-6)
	decided, err := r.Model.Decide(t.Context(), p.X)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "Decide on the training rows", decided, r.Decision, 1e-7)
	sums := expansion(p, r.Coef)
	floats.AddConst(r.Model.B, sums)
	near(t, "the expansion", sums, r.Decision, 1e-6)
}
