package published

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/qp"
)

// acceptOtherOptima turns a mismatch in α into a match if the printed α is optimal too, as it may be
// wherever the kernel matrix is singular.
func (r review) acceptOtherOptima(ctx context.Context) error {
	fit := r.model.Fit
	for _, claim := range r.open() {
		p := machineOfAlpha(claim.Key, len(fit.Machines))
		printed := r.spec.Values[claim.Key].Printed.List
		if p < 0 || len(printed) != len(fit.Rows[p]) || fit.Solutions[p].Status != solver.Optimal {
			continue
		}
		m, numbers := r.spec.matcher(claim.Key, r.res), make([]number, len(printed))
		for i, item := range printed {
			numbers[i], _ = m.read(item.Text) // Load has checked the form
		}
		problem := fit.Problem(p, r.model.Train)
		optimal, err := holdsAnOptimum(ctx, problem, fit.Solutions[p], numbers, quantity(claim.Key) == "dual_coef")
		if err != nil {
			return err
		}
		if optimal {
			claim.Finding = finding(true, "α is not unique: the printed one is not ours, but is optimal too",
				r.spec.Values[claim.Key].KnownMismatch)
		}
	}
	return nil
}

// machineOfAlpha returns the machine whose whole α a key names, or −1.
func machineOfAlpha(key string, machines int) int {
	if key == "alpha" || key == "dual_coef" {
		return 0
	}
	for p := range machines {
		if key == fmt.Sprintf("pairs.%d.alpha", p+1) {
			return p
		}
	}
	return -1
}

// holdsAnOptimum reports whether some optimum would be printed as the given numbers. It minimises the dual
// over the box that their digits allow, and leaves the verdict on that point to the solver's own conditions.
func holdsAnOptimum(
	ctx context.Context, p solver.Problem, ours *solver.Result, printed []number, signed bool,
) (bool, error) {
	const mostRows, tolerance = 500, 1e-6
	if p.Loss == solver.SquaredHinge {
		return false, nil // its α is unique
	}
	if p.Rule != solver.Fixed {
		p.C, p.Rule = ours.C, solver.Fixed
	}
	d := newDualAt(p, ours)
	var rows []int
	var step qp.Problem // from our α
	for i, n := range printed {
		if signed {
			n.value *= d.sign(i)
		}
		low, high := max(n.value-n.reach(), 0), min(n.value+n.reach(), d.Upper(i))
		if low > high {
			return false, nil
		}
		if low > 0 || ours.Alpha[i] > 0 || math.Abs(d.slope(i)) < tolerance { // any other row is 0 at every optimum
			rows = append(rows, i)
			step.F = append(step.F, d.slope(i))
			step.Lower = append(step.Lower, low-ours.Alpha[i])
			step.Upper = append(step.Upper, high-ours.Alpha[i])
		}
	}
	if len(rows) == 0 || len(rows) > mostRows {
		return false, nil
	}
	step.H = d.hessian(rows)
	step.Aeq, step.Beq = d.equalities(rows)
	found, err := qp.Solve(ctx, step, qp.Settings{})
	if err != nil || found.ExitFlag != qp.Optimal {
		return false, ctx.Err()
	}
	coef := make([]float64, len(printed))
	for k, i := range rows {
		coef[i] = d.sign(i) * (ours.Alpha[i] + found.X[k])
	}
	judged, err := solver.Evaluate(ctx, p, coef, solver.Settings{Tolerance: tolerance})
	return err == nil && judged.Result.Status == solver.Optimal, ctx.Err()
}

// dualAt is the dual as a function of α, near our solution.
type dualAt struct{ kkt.Machine }

func newDualAt(p solver.Problem, ours *solver.Result) dualAt {
	p.C, p.Epsilon = ours.C, ours.Epsilon // some formulations find their own
	return dualAt{kkt.Machine{Problem: p, Solution: ours}}
}

// sign returns the sign that row i's coefficient has at any optimum where it is not 0.
func (d dualAt) sign(i int) float64 { return d.Side(i, d.Solution.Coef[i], d.Solution.Decision[i]) }

// slope is the derivative of the Lagrangian by αᵢ.
func (d dualAt) slope(i int) float64 {
	return d.Clearance(i, d.Solution.Coef[i], d.Solution.Decision[i])
}

func (d dualAt) hessian(rows []int) mat.Matrix {
	vectors := make([][]float64, len(rows))
	for k, i := range rows {
		vectors[k] = d.Row(i)
	}
	h := mat.NewSymDense(len(rows), nil)
	for k, i := range rows {
		for l, j := range rows[:k+1] {
			value := d.Kernel.Eval(vectors[k], vectors[l])
			if d.Bias == solver.PenalisedBias {
				value++
			}
			h.SetSym(k, l, d.sign(i)*d.sign(j)*value)
		}
	}
	return h
}

// equalities keeps Σ sign·α where b is free, and Σα where ν fixes it.
func (d dualAt) equalities(rows []int) (mat.Matrix, []float64) {
	var entries []float64
	if cmp.Or(d.Bias, solver.FreeBias) == solver.FreeBias {
		for _, i := range rows {
			entries = append(entries, d.sign(i))
		}
	}
	if d.Formulation == solver.NuSVC || d.Formulation == solver.NuSVR {
		entries = append(entries, slices.Repeat([]float64{1}, len(rows))...)
	}
	if entries == nil {
		return nil, nil
	}
	count := len(entries) / len(rows)
	return mat.NewDense(count, len(rows), entries), make([]float64, count)
}
