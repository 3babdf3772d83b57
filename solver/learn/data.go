package learn

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
)

// Data is rows to learn from or to score on. Classification needs Class and Classes, regression needs Target,
// and a one-class model needs neither. Subsets share parts with it, so it must not be changed once in use.
type Data struct {
	// X has a row for each example, in the data's own units. A missing value is NaN.
	// A *mat.Dense or *sparse.Matrix is used in place.
	X mat.Matrix
	// Features describes the columns of X. It may be nil if they are all numbers.
	Features []Feature

	Class   []int    // of each row, as an index into Classes; of two classes, 0 is −1 and 1 is +1
	Classes []string // their names
	Target  []float64

	// Groups, if not nil, numbers rows that belong together, such as those of one patient. Folds keep them together.
	Groups []int
}

// Feature describes a column of Data.X.
type Feature struct {
	Name string // may be empty
	// Categories is nil for a column of numbers. Otherwise the column holds indices into it, and −1 for any other.
	Categories []string
}

// Len returns the number of rows, which is 0 if there is no X.
func (d *Data) Len() int {
	if d == nil {
		return 0
	}
	return matrices.Rows(d.X)
}

// Subset returns a copy of the given rows, in the given order. There must be at least one, and like indices
// into a slice they must be in range.
func (d *Data) Subset(rows []int) *Data {
	return &Data{
		X: matrices.SelectRows(d.X, rows), Features: d.Features, Classes: d.Classes,
		Class: indices.Pick(d.Class, rows), Target: indices.Pick(d.Target, rows), Groups: indices.Pick(d.Groups, rows),
	}
}

// Counts returns the number of rows in each class.
func (d *Data) Counts() []int {
	counts := make([]int, len(d.Classes))
	for _, class := range d.Class {
		counts[class]++
	}
	return counts
}

// Rows returns what a splitter needs to know of d.
func (d *Data) Rows() resample.Rows {
	return resample.Rows{Count: d.Len(), Class: d.Class, Classes: d.Classes, Groups: d.Groups}
}

// validate checks that d has what the task needs.
func (d *Data) validate(task metric.Task) error {
	if d.Len() == 0 {
		return fieldErrorf("X", "there are no rows")
	}
	rows, cols := d.X.Dims()
	outside := func(class int) bool { return class < 0 || class >= len(d.Classes) }
	switch {
	case d.Features != nil && len(d.Features) > cols:
		return fieldErrorf("Features", "there are %d Features for %d columns in X", len(d.Features), cols)
	case task == metric.Classification && len(d.Class) != rows:
		return fieldErrorf("Class", "classification needs a Class for each of the %d rows, not %d", rows, len(d.Class))
	case task == metric.Classification && slices.ContainsFunc(d.Class, outside):
		return fieldErrorf("Class", "a Class is not an index into the %d Classes", len(d.Classes))
	case task == metric.Regression && len(d.Target) != rows:
		return fieldErrorf("Target", "regression needs a Target for each of the %d rows, not %d", rows, len(d.Target))
	}
	return nil
}

// validateFolds checks that every list of d can be divided among the folds.
func (d *Data) validateFolds(folds []resample.Fold) error {
	rows := d.Len()
	switch {
	case d.Class != nil && len(d.Class) != rows:
		return fieldErrorf("Class", "there are %d classes for %d rows", len(d.Class), rows)
	case d.Target != nil && len(d.Target) != rows:
		return fieldErrorf("Target", "there are %d targets for %d rows", len(d.Target), rows)
	case d.Groups != nil && len(d.Groups) != rows:
		return fieldErrorf("Groups", "there are %d groups for %d rows", len(d.Groups), rows)
	case len(folds) == 0:
		return fieldErrorf("Folds", "there are no folds")
	}
	return nil
}

// hasRows reports whether all of rows are in range.
func (d *Data) hasRows(rows []int) bool {
	count := d.Len()
	return !slices.ContainsFunc(rows, func(row int) bool { return row < 0 || row >= count })
}

// categorical reports whether column j holds categories.
func (d *Data) categorical(j int) bool { return j < len(d.Features) && d.Features[j].Categories != nil }
