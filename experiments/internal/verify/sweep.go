package verify

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// WithoutPossibleCounts drops each difference in a sweep's count of support vectors that another optimal α
// could cause. The table stores no α, so the setting is solved again to see which counts are possible.
func WithoutPossibleCounts(
	ctx context.Context, differences []Difference, baseline Files, plan *sweep.Plan, settings solver.Settings,
) ([]Difference, error) {
	table, _ := decodeTable(baseline[sweep.TableName])
	rows, _ := table.([]any)
	if plan == nil || len(rows) != len(plan.Settings) {
		return differences, nil
	}
	differences = slices.Clone(differences)
	for i, setting := range plan.Settings {
		key := fmt.Sprintf("row[%d].support_vectors", i+1)
		at := slices.IndexFunc(differences, func(d Difference) bool { return d.Key == key })
		count, isNumber := rows[i].(map[string]any)["support_vectors"].(float64)
		if at < 0 || !isNumber {
			continue
		}
		least, most, err := SupportRange(ctx, setting.Spec, setting.Train, settings)
		if err != nil {
			return nil, err
		}
		if int(count) < least || int(count) > most {
			break // the check fails anyway, so spare the other settings
		}
		differences = slices.Delete(differences, at, at+1)
	}
	return differences, nil
}

// SupportRange bounds the number of support vectors over all optima of a model. It gives zeros if there is no face.
func SupportRange(
	ctx context.Context, spec learn.Spec, train *learn.Data, settings solver.Settings,
) (least, most int, err error) {
	fit, err := spec.Fit(ctx, train, settings)
	if err != nil || !fit.Solved() || !hasFace(fit) {
		return 0, 0, err
	}
	certain, possible := map[int]bool{}, map[int]bool{}
	for p, rows := range fit.Rows {
		f := newFace(fit, p, train)
		loose, err := f.looseRows(ctx)
		if err != nil {
			return 0, 0, err
		}
		for i, row := range rows {
			if _, isLoose := slices.BinarySearch(loose, i); isLoose {
				possible[row] = true
			} else if f.ours.Alpha[i] > 0 {
				certain[row], possible[row] = true, true
			}
		}
	}
	return len(certain), len(possible), nil
}

// looseRows returns the rows whose α may vary over the face. Only rows on the margin can, and only if
// some coefficients c on them have Σc = 0 and Kc = 0, which is when K + 11ᵀ is singular there.
// Without a bias, Σc is free and K alone decides.
func (f *face) looseRows(ctx context.Context) ([]int, error) {
	const (
		singular   = 1e12 // condition number
		mostTested = 3000 // rows; so many on the margin are singular to rounding
	)
	var margin []int
	for i := range f.ours.Decision {
		if f.onMargin(i) {
			margin = append(margin, i)
		}
	}
	if len(margin) == 0 || len(margin) > mostTested {
		return margin, nil
	}
	x := matrices.SelectRows(f.problem.X, margin)
	var entries []float64
	for i := range margin {
		row := solver.Model{Kernel: f.ours.Model.Kernel, Vectors: matrices.SelectRows(x, []int{i}), Coef: []float64{1}}
		if f.problem.Bias != solver.NoBias {
			row.B = 1
		}
		values, err := row.Decide(ctx, x)
		if err != nil {
			return nil, err
		}
		entries = append(entries, values...)
	}
	var factor mat.Cholesky
	if factor.Factorize(mat.NewSymDense(len(margin), entries)) && factor.Cond() < singular {
		return nil, nil
	}
	return margin, nil
}

// onMargin reports whether a row lies where its α may be anywhere between its bounds.
func (f *face) onMargin(row int) bool {
	g := f.ours.Decision[row]
	switch f.problem.Formulation {
	case solver.OneClass:
		return math.Abs(g) <= f.tolerance
	case solver.EpsilonSVR, solver.NuSVR:
		y := f.problem.Y[row]
		return math.Abs(math.Abs(y-g)-f.ours.Epsilon) <= f.tolerance*max(1, math.Abs(y))
	case solver.CSVC, solver.NuSVC:
		return math.Abs(f.problem.Y[row]*g-1) <= f.tolerance
	}
	return false
}
