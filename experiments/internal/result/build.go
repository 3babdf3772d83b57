package result

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/model"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

// New describes a fit to train and, if test is not nil, scores it there.
func New(ctx context.Context, fit *model.Fitted, train, test *dataset.Set) (*Result, error) {
	r := &Result{Header: Header{
		Format: Format, Status: fit.Status(), Rows: len(train.Class), Features: fit.Features,
		Classes: fit.Classes, Kernel: kernelOf(fit.Kernel), C: commonBound(fit.Solutions),
	}}
	r.Warnings = []string{}
	for p := range fit.Pairs {
		r.addPairNotes(fit, p, train)
	}
	if !r.Solved() {
		return r, nil
	}
	if len(fit.Classes) == 2 {
		r.Solution = solutionOf(fit, 0, train)
	} else {
		r.addPairs(fit, train)
	}
	r.countSupport(fit, train)
	return r, r.score(ctx, fit, train, test)
}

func kernelOf(k kernel.Kernel) Kernel {
	out := Kernel{Type: string(k.Type), Gamma: k.Gamma, Degree: k.Degree}
	if k.Type == kernel.Polynomial || k.Type == kernel.Sigmoid {
		out.Coef0 = &k.Coef0
	}
	return out
}

// commonBound returns the C of the solutions, or nil if it is infinite or they differ.
func commonBound(solutions []*solver.Result) *float64 {
	c := solutions[0].C
	if slices.ContainsFunc(solutions, func(s *solver.Result) bool { return s.C != c }) {
		return nil
	}
	return finite(c)
}

// finite returns nil in place of a number that JSON cannot hold, and 0 in place of −0.
func finite(v float64) *float64 {
	if math.IsInf(v, 0) || math.IsNaN(v) {
		return nil
	}
	return new(v + 0)
}

func solutionOf(fit *model.Fitted, p int, train *dataset.Set) Solution {
	solved := fit.Solutions[p]
	w, b := fit.Hyperplane(p)
	s := Solution{
		Objective: solved.Objective, Alpha: solved.Alpha, W: w, B: finite(b),
		SupportVectors: solved.SupportVectors, AtBound: solved.AtBound,
		DualityGap: solved.DualityGap, KKTViolation: solved.Violation,
	}
	if s.NormW = finite(2 / solved.Margin); w != nil {
		s.NormW = finite(floats.Norm(w, 2))
	}
	if s.NormW != nil {
		s.Margin = finite(2 / *s.NormW)
	}
	// Whether the line is vertical is judged to within the solver's rounding.
	if len(w) == 2 && math.Abs(w[1]) > 1e-12*math.Abs(w[0]) {
		s.Slope, s.Intercept = finite(-w[0]/w[1]), finite(-b/w[1])
	}
	for i, g := range solved.Decision {
		positive := train.Class[fit.Rows[p][i]] == fit.Pairs[p].Positive
		if positive != (g > 0) {
			s.TrainErrors++
		}
		if !positive {
			g = -g
		}
		// Only a row at its bound has slack. That of any other is the tolerance showing.
		if atBound(fit, p, i, train) {
			s.TotalSlack += max(0, 1-g)
		}
	}
	return s
}

// atBound reports whether α of row i of pair p is at its upper bound.
func atBound(fit *model.Fitted, p, i int, train *dataset.Set) bool {
	bound := fit.Solutions[p].C
	if fit.Weights != nil {
		bound *= fit.Weights[train.Class[fit.Rows[p][i]]]
	}
	return fit.Solutions[p].Alpha[i] >= bound
}

func (r *Result) addPairs(fit *model.Fitted, train *dataset.Set) {
	for p, pair := range fit.Pairs {
		s := solutionOf(fit, p, train)
		r.Pairs = append(r.Pairs, Pair{
			Classes: [2]string{fit.Classes[pair.Negative], fit.Classes[pair.Positive]},
			Status:  fit.Solutions[p].Status, C: finite(fit.Solutions[p].C), Solution: s,
		})
		r.Objective += s.Objective
		r.TotalSlack += s.TotalSlack
		r.DualityGap += s.DualityGap
		r.KKTViolation = max(r.KKTViolation, s.KKTViolation)
	}
}

// countSupport counts each row once, however many pairs it supports.
func (r *Result) countSupport(fit *model.Fitted, train *dataset.Set) {
	r.SupportVectors, r.AtBound, r.SupportVectorsPerClass = 0, 0, make([]int, len(fit.Classes))
	supports, bounded := make([]bool, r.Rows), make([]bool, r.Rows)
	for p, solved := range fit.Solutions {
		for i, row := range fit.Rows[p] {
			if solved.Alpha[i] > 0 && !supports[row] {
				supports[row] = true
				r.SupportVectors++
				r.SupportVectorsPerClass[train.Class[row]]++
			}
			if !bounded[row] && atBound(fit, p, i, train) {
				bounded[row] = true
				r.AtBound++
			}
		}
	}
}

// addPairNotes passes on the solver's warnings, and names the rows where classes overlap.
func (r *Result) addPairNotes(fit *model.Fitted, p int, train *dataset.Set) {
	solved, pair := fit.Solutions[p], fit.Pairs[p]
	warnings := solved.Warnings
	var rows []int
	for _, i := range solved.Overlap {
		rows = append(rows, fit.Rows[p][i]+1)
	}
	if solved.Status == solver.NotSeparable {
		warnings = append(slices.Clone(warnings), notSeparable(rows, train))
	}
	if r.Overlap == nil && (solved.Status == solver.NotSeparable || r.Solved()) {
		r.Overlap = rows
	}
	for _, warning := range warnings {
		if len(fit.Classes) > 2 {
			warning = fmt.Sprintf("For %s against %s: %s", fit.Classes[pair.Positive], fit.Classes[pair.Negative], warning)
		}
		r.Warnings = append(r.Warnings, warning)
	}
}

// notSeparable takes rows counted from 1, and gives their lines too where a header or a split makes those differ.
func notSeparable(rows []int, train *dataset.Set) string {
	lines := make([]int, len(rows))
	for i, row := range rows {
		lines[i] = train.Lines[row-1]
	}
	where := "rows " + listOf(rows)
	if !slices.Equal(rows, lines) && slices.Max(lines) != slices.Min(lines) {
		where += " (lines " + listOf(lines) + ")"
	}
	return "The classes are not separable, so there is no hard margin: their convex hulls meet among " + where + ". Give C a finite value, or try another kernel."
}

func listOf(numbers []int) string {
	const shown = 20
	var words []string
	for _, n := range numbers[:min(len(numbers), shown)] {
		words = append(words, strconv.Itoa(n))
	}
	if len(numbers) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(words, ", "), len(numbers)-shown)
	}
	return strings.Join(words, ", ")
}
