package worked

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/qp"
)

func subjectOf(t *testing.T, spec learn.Spec, data *learn.Data) Subject {
	t.Helper()
	fit, err := spec.Fit(t.Context(), data, solver.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return Subject{Fit: fit, Train: data}
}

// homework returns a few rows of small whole numbers, which often tie and repeat.
func homework(seed uint64) *learn.Data {
	random := rand.New(rand.NewPCG(seed, 1))
	const rows = 8
	x := mat.NewDense(rows, 2, nil)
	d := &learn.Data{X: x, Classes: []string{"-1", "1"}}
	for i := range rows {
		x.SetRow(i, []float64{float64(1 + random.IntN(3) + 2*(i%2)), float64(1 + random.IntN(4))})
		d.Class = append(d.Class, i%2)
		d.Target = append(d.Target, float64(random.IntN(5)))
	}
	return d
}

func variants() map[string]learn.Spec {
	square := kernel.Kernel{Type: kernel.Polynomial, Gamma: 0.5, Coef0: 1, Degree: 2}
	return map[string]learn.Spec{
		"soft":        {C: learn.Bound{Value: 0.3}},
		"weighted":    {ClassWeights: []float64{1.0 / 3, 2}},
		"polynomial":  {Kernel: square},
		"squared":     {Loss: solver.SquaredHinge, Bias: solver.PenalisedBias},
		"no bias":     {Bias: solver.NoBias},
		"tube":        {Formulation: solver.EpsilonSVR, Epsilon: 0.5},
		"tube square": {Formulation: solver.EpsilonSVR, Epsilon: 0.5, Loss: solver.SquaredHinge},
		"one-class":   {Formulation: solver.OneClass, Nu: 0.3, Kernel: square},
		"ν classes":   {Formulation: solver.NuSVC, Nu: 0.8, ClassWeights: []float64{1, 1.2}},
		"ν tube":      {Formulation: solver.NuSVR, C: learn.Bound{Value: 2}},
	}
}

func TestQuadprogSolvesTheProgramShown(t *testing.T) {
	for name, spec := range variants() {
		a := subjectOf(t, spec, homework(1)).answer(0)
		var problem qp.Problem
		for _, m := range (program{a.Machine}).arguments() {
			dense := mat.NewDense(m.rows, m.cols, nil)
			dense.Apply(func(i, j int, _ float64) float64 { return m.at(i, j) }, dense)
			if into, ok := map[string]*mat.Matrix{"H": &problem.H, "Aeq": &problem.Aeq}[m.name]; ok {
				*into = dense
				continue
			}
			vectors := map[string]*[]float64{
				"f": &problem.F, "beq": &problem.Beq, "lb": &problem.Lower, "ub": &problem.Upper,
			}
			*vectors[m.name] = dense.RawRowView(0)
		}
		solved, err := qp.Solve(t.Context(), problem, qp.Settings{})
		if err != nil {
			t.Fatal(name, err)
		}
		want := a.objective.value
		if spec.Formulation == solver.NuSVC {
			want /= a.C * a.C
		}
		if solved.ExitFlag != qp.Optimal || math.Abs(solved.Objective-want) > 1e-7 {
			t.Errorf("%s: quadprog is %v at %v, want %v", name, solved.ExitFlag, solved.Objective, want)
		}
	}
}

func TestFractionsAreTheSolversAnswer(t *testing.T) {
	const seeds = 30
	for name, spec := range variants() {
		if strings.HasPrefix(name, "ν") {
			continue
		}
		proofs := 0
		for seed := range uint64(seeds) {
			a := subjectOf(t, spec, homework(seed)).answer(0)
			if a.isExact {
				proofs++
			}
			apart := math.Abs(a.objective.value - a.Solution.Objective)
			for i, g := range a.g {
				apart = max(apart, math.Abs(g.value-a.Solution.Decision[i]),
					math.Abs(a.slack[i].value-a.Solution.Slack[i]))
			}
			if apart > 1e-6 {
				t.Errorf("%s, seed %d: the fractions are %g from the solver's answer", name, seed, apart)
			}
		}
		if proofs < seeds*9/10 {
			t.Errorf("%s: only %d of %d have fractions", name, proofs, seeds)
		}
	}
}

func twoPoints(distance float64) *learn.Data {
	return &learn.Data{X: mat.NewDense(2, 1, []float64{0, distance}), Class: []int{0, 1}, Classes: []string{"a", "b"}}
}

// Two points at the distance d have α = 2/d².
func TestANearFractionIsNotShownAsOne(t *testing.T) {
	for distance, want := range map[float64]string{
		2: "α = (1/2, 1/2)", 2.00000001: "α ≈ (0.5, 0.5)", 1.00000001: "α ≈ (2.0, 2.0)", math.Sqrt2: "α ≈ (1, 1)",
	} {
		s := subjectOf(t, learn.Spec{C: learn.Bound{Value: math.Inf(1)}}, twoPoints(distance))
		if text, _ := Write(t.Context(), s, sheet.Markdown); !strings.Contains(text, want) {
			t.Errorf("at %v there is no %q in:\n%s", distance, want, text)
		}
	}
}

func TestAWrongActiveSetProvesNothing(t *testing.T) {
	s := subjectOf(t, learn.Spec{C: learn.Bound{Value: 1}}, twoPoints(2))
	m := kkt.Of(s.Fit, s.Train, 0)
	for _, alpha := range [][]float64{{1, 1}, {0, 0}, {0, 1}} {
		m.Solution.Alpha = alpha
		if e := prove(&m); e != nil {
			t.Errorf("α = %v passes as %v", alpha, fmt.Sprint(e.coef))
		}
	}
}
