package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

// checkModel compares the header of a LIBSVM model with the problem.
func (e *submission) checkModel(r *Report) error {
	theirs, ours := e.model, e.Fit
	e.kernel = theirs.Kernel
	switch {
	case theirs.Task() != ours.Task(),
		(theirs.Kernel.Type == kernel.Precomputed) != (ours.Kernel.Type == kernel.Precomputed):
		return e.faultf("this is a model of %s with the %v, and the config has %s with the %v",
			theirs.Formulation, theirs.Kernel, ours.Formulation, ours.Kernel)
	case len(theirs.Classes) != len(ours.Order):
		return e.faultf("the model has %d classes, and the training rows have %d", len(theirs.Classes), len(ours.Order))
	case len(ours.Machines) > 1 && ours.Multiclass == learn.OneVsRest:
		return e.faultf(
			"a LIBSVM model has a machine for each pair of classes, and the config has one against the rest")
	}
	if !sameKernel(theirs.Kernel, ours.Kernel, e.Settings.Tolerance) {
		e.otherProblem = fmt.Sprintf("The model was trained with the %v, but the config has the %v.",
			rounded(theirs.Kernel), rounded(ours.Kernel))
	}
	if theirs.Formulation != ours.Formulation {
		r.Notes = append(r.Notes, fmt.Sprintf("The model is of %s, and is judged as the config's %s.",
			theirs.Formulation, ours.Formulation))
	}
	r.Notes = appendNew(r.Notes, e.matchClasses())
	return nil
}

// rounded returns a kernel to print, with six digits of γ.
func rounded(k kernel.Kernel) kernel.Kernel {
	k.Gamma = digits.Round(k.Gamma, 6)
	return k
}

// sameKernel allows for a γ that was printed with six digits or, if the tolerance is as loose, typed with four.
// α is judged by the problem's own kernel in any case.
func sameKernel(a, b kernel.Kernel, tolerance float64) bool {
	share := max(printedError, min(tolerance, 5e-4))
	near := func(x, y float64) bool { return math.Abs(x-y) <= share*math.Abs(y) }
	usesGamma, usesCoef0, usesDegree := a.Type.Uses()
	return a.Type == b.Type && (!usesGamma || near(a.Gamma, b.Gamma)) && (!usesCoef0 || near(a.Coef0, b.Coef0)) &&
		(!usesDegree || a.Degree == b.Degree)
}

// matchClasses goes by name or, as LIBSVM's labels can only be integers, by ascending order, which it then notes.
func (e *submission) matchClasses() (note string) {
	labels, present := e.model.Classes, slices.Sorted(slices.Values(e.Fit.Order))
	for _, label := range labels {
		e.classes = append(e.classes, e.ClassNamed(label))
	}
	if slices.Equal(slices.Sorted(slices.Values(e.classes)), present) {
		return ""
	}
	value := func(k int) float64 {
		number, _ := strconv.ParseFloat(labels[k], 64) // any other label keeps its place
		return number
	}
	var meanings []string
	for rank, k := range sortedIndices(len(labels), value) {
		e.classes[k] = present[rank]
		meanings = append(meanings, fmt.Sprintf("%s is %s", labels[k], e.Fit.Classes[present[rank]]))
	}
	return "The model's labels are not the data's, so they are matched in order: " + strings.Join(meanings, ", ") + "."
}

// sortedIndices returns 0 to n−1 by ascending key.
func sortedIndices(n int, key func(int) float64) []int {
	order := indices.Sequence(n)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(key(a), key(b)) })
	return order
}

// counterpart returns the model's machine for machine p, and −1 if its classes are the other way round.
func (e *submission) counterpart(p int) (theirs learn.Machine, sign float64) {
	if e.classes == nil {
		return e.model.Machines[0], 1
	}
	ours := e.Fit.Machines[p]
	positive, negative := slices.Index(e.classes, ours.Positive), slices.Index(e.classes, ours.Negative)
	at := slices.IndexFunc(e.model.Machines, func(m learn.Machine) bool {
		return m.Positive == min(positive, negative) && m.Negative == max(positive, negative)
	})
	return e.model.Machines[at], float64(cmp.Compare(negative, positive))
}

// pointOfModel gives the coefficient of each support vector to the training row that it is.
func (e *submission) pointOfModel(m *kkt.Machine, p int) (point, error) {
	theirs, sign := e.counterpart(p)
	shift := 0
	if e.ZeroBased && !e.model.Layout.ZeroBased && !e.model.Layout.Kernel {
		shift = 1 // no support vector happens to have index 0
	}
	vectors := make([]vector, len(theirs.Support))
	for k, row := range theirs.Support {
		vectors[k] = vectorOf(e.model.Vectors, row, shift, m.Kernel)
	}
	given := point{coef: make([]float64, len(m.Rows)), b: new(sign * theirs.B)}
	finder := newFinder(m)
	for _, k := range sortedIndices(len(vectors), func(k int) float64 { return -math.Abs(theirs.Coef[k]) }) {
		coef := sign * theirs.Coef[k]
		if err := checkSize(max(math.Abs(coef), math.Abs(theirs.B))); err != nil {
			return point{}, e.faultf("%v", err)
		}
		row := finder.take(vectors[k], coef)
		if row < 0 {
			return e.hyperplaneOfModel(m, p, vectors, theirs.Support[k])
		}
		given.coef[row] += coef
	}
	return given, nil
}

// hyperplaneOfModel is for a model with a stray vector, which is no training row. A linear one still has w and b.
func (e *submission) hyperplaneOfModel(m *kkt.Machine, p int, vectors []vector, stray int) (point, error) {
	isWider := func(v vector) bool { return len(v) > 0 && v[len(v)-1].column >= m.Features() }
	if !e.kernel.IsLinear() || !m.Kernel.IsLinear() || slices.ContainsFunc(vectors, isWider) {
		advice := "the model must be trained on the config's training rows"
		if e.Fit.Scaler != nil {
			advice += ", scaled as the config scales them"
		}
		return point{}, e.faultf("support vector %d is none of the training rows; %s", stray+1, advice)
	}
	theirs, sign := e.counterpart(p)
	w := make([]float64, m.Features())
	for k, v := range vectors {
		for _, cell := range v {
			w[cell.column] += sign * theirs.Coef[k] * cell.value
		}
	}
	const reading = "The model's vectors are not all training rows, so only its w and b are judged."
	return point{w: w, b: new(sign * theirs.B), reading: reading}, nil
}
