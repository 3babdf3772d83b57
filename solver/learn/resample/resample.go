// Package resample divides rows into those to train on and those to hold out. It can draw the very
// splits and folds that scikit-learn, LIBSVM and R draw from a seed.
//
// A bad setting is a *solver.FieldError that names a field of the splitter.
package resample

import (
	"fmt"
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver"
)

// Rows is what a splitter knows of the data.
type Rows struct {
	Count   int
	Class   []int    // of each row; nil if the rows are not to be stratified
	Classes []string // their names
	Groups  []int    // of each row; nil if the rows are independent
}

// Fold is one division of the rows. Folds may share their lists, so none may be changed.
type Fold struct {
	Test  []int // the rows that are held out
	Order []int // the rows, usually all, in the order in which those that are not held out are trained on
}

// Train returns the rows that are not held out.
func (f Fold) Train() []int {
	held := make(map[int]bool, len(f.Test))
	for _, row := range f.Test {
		held[row] = true
	}
	return slices.DeleteFunc(slices.Clone(f.Order), func(row int) bool { return held[row] })
}

// Splitter divides rows. The same rows always give the same folds.
type Splitter interface {
	Split(rows Rows) ([]Fold, error)
}

// Tool says whose random numbers and ways of dealing rows are used.
type Tool string

// The tools. The zero value is Svmlab.
const (
	Svmlab      Tool = "svmlab"
	ScikitLearn Tool = "scikit-learn"
	LIBSVM      Tool = "libsvm"
	E1071       Tool = "e1071"
	Kernlab     Tool = "kernlab"
)

// seedOf returns the seed, which is 1 if none is given, provided that the tool could have taken it.
func (t Tool) seedOf(given *int64) (int64, error) {
	var least, most int64
	switch t {
	case "", Svmlab:
		least, most = math.MinInt64, math.MaxInt64
	case ScikitLearn, LIBSVM:
		least, most = 0, math.MaxUint32
	case E1071, Kernlab:
		least, most = -math.MaxInt32, math.MaxInt32
	default:
		return 0, fieldErrorf("Tool", "unknown tool %q", string(t))
	}
	if given == nil {
		return 1, nil
	}
	if *given < least || *given > most {
		return 0, fieldErrorf("Seed", "a seed of %s lies between %d and %d", t, least, most)
	}
	return *given, nil
}

func fieldErrorf(field, format string, args ...any) error {
	return &solver.FieldError{Field: field, Problem: fmt.Sprintf(format, args...)}
}

func (r Rows) validate() error {
	switch {
	case r.Count < 2:
		return fieldErrorf("Count", "%d rows are too few to hold any out", r.Count)
	case r.Class != nil && len(r.Class) != r.Count:
		return fieldErrorf("Class", "there are %d classes for %d rows", len(r.Class), r.Count)
	case slices.ContainsFunc(r.Class, func(class int) bool { return class < 0 || class >= len(r.Classes) }):
		return fieldErrorf("Class", "a class is not an index into the %d Classes", len(r.Classes))
	case r.Groups != nil && len(r.Groups) != r.Count:
		return fieldErrorf("Groups", "there are %d groups for %d rows", len(r.Groups), r.Count)
	}
	return nil
}

// strata sorts some rows into their classes, keeping their order. Rows without classes make one stratum.
func (r Rows) strata(order []int) [][]int {
	if r.Class == nil {
		return [][]int{order}
	}
	strata := make([][]int, len(r.Classes))
	for _, row := range order {
		strata[r.Class[row]] = append(strata[r.Class[row]], row)
	}
	return strata
}

// byFirstRow drops the empty strata and orders the others as they first appear.
func byFirstRow(strata [][]int) [][]int {
	strata = slices.DeleteFunc(strata, func(rows []int) bool { return len(rows) == 0 })
	slices.SortFunc(strata, func(a, b []int) int { return a[0] - b[0] })
	return strata
}
