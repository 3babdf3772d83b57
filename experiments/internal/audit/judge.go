package audit

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

// judge tests points of one machine.
type judge struct {
	kkt.Machine
	settings solver.Settings
	// goal is the tolerance as a difference of decision values. It is less where those vary by much less than 1.
	goal float64
	// leverage is the most that a unit of one α moves the decision values apart.
	leverage float64
}

// finding is the judgement of a point.
type finding struct {
	given     point
	verdict   Verdict
	objective float64
	best      *float64
	violation float64
	goal      float64

	// The function that the point stands for is g on the rows. coef is the optimum's if it has none of its own.
	coef, w, g []float64
	b          float64
	// rightB is the b that suits the rest of the point best.
	rightB float64
	// on is the problem with the C and ε that the point implies, for the formulations that find their own.
	on kkt.Machine

	breaches              []Breach
	reasons, slips, notes []string
}

// reject records a reason for a verdict.
func (f *finding) reject(verdict Verdict, format string, args ...any) {
	f.verdict = worse(f.verdict, verdict)
	f.reasons = append(f.reasons, fmt.Sprintf(format, args...))
}

// newJudge also returns a note if the problem is a limit, for which any C that is large enough will do.
func newJudge(ctx context.Context, m kkt.Machine, p point, settings solver.Settings) (j judge, note string, err error) {
	if m.Solution.Limit {
		if c, _ := largestShare(&m, p.coef); c > m.C {
			m.C = c
			m.Solution, err = solver.Train(ctx, m.Problem, solver.Settings{CacheBytes: settings.CacheBytes})
			if err != nil {
				return judge{}, "", err
			}
		}
		note = fmt.Sprintf("The classes are not separable, so the problem is the limit C → ∞, taken at C = %.6g.", m.C)
	}
	spread := 0.0
	if g := m.Solution.Decision; g != nil {
		spread = floats.Max(g) - floats.Min(g)
	}
	if spread == 0 && m.Regresses() {
		spread = floats.Max(m.Y) - floats.Min(m.Y)
	}
	j = judge{Machine: m, settings: settings, goal: settings.Tolerance, leverage: leverage(&m)}
	if spread > 0 {
		j.goal *= min(1, 10*spread)
	}
	return j, note, nil
}

// largestShare returns the least C that has room for coef, and the number of rows that are then at their bound.
func largestShare(m *kkt.Machine, coef []float64) (c float64, rows int) {
	for i := range coef {
		c = max(c, math.Abs(coef[i])/m.Weight(i))
	}
	for i := range coef {
		if math.Abs(coef[i])/m.Weight(i) >= c*(1-printedError) {
			rows++
		}
	}
	return c, rows
}

func leverage(m *kkt.Machine) (largest float64) {
	switch {
	case m.Kernel.TranslationInvariant():
		return 1
	case m.Kernel.Type == kernel.Precomputed:
		for i := range m.Rows {
			largest = max(largest, math.Abs(m.X.At(i, int(m.X.At(i, 0)))))
		}
		return largest
	}
	for i := range m.Rows {
		var entries []float64 // K(x, x) does not depend on which columns they are in
		kkt.EachEntry(m.X, i, func(_ int, value float64) { entries = append(entries, value) })
		largest = max(largest, math.Abs(m.Kernel.Eval(entries, entries)))
	}
	return largest
}

func (j judge) judge(ctx context.Context, p point) (f *finding, err error) {
	f = &finding{given: p, verdict: Optimal, goal: j.goal, on: j.Machine}
	if p.coef != nil {
		err = j.judgeDual(ctx, f)
	} else {
		err = j.judgePrimal(ctx, f)
	}
	if j.Solution.Status == solver.NotSeparable {
		f.reasons, f.breaches = nil, nil
		f.reject(NotOptimal, "This problem has no solution, as the classes overlap; svmlab explain says why.")
	}
	return f, err
}
