package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/matrices"
)

// Encoder replaces each column of categories by one 0/1 feature for each category of the training rows.
// Any other category is 0 in all of them.
type Encoder struct {
	// Seen has an entry for each column: the categories of the training rows, ascending, or nil for numbers.
	Seen [][]int
	// Contrasts leaves out the feature of the first category in each column of categories but the first.
	// So do R's formulas without an intercept, which e1071 and kernlab use.
	Contrasts bool
}

// fitEncoder returns nil if no column holds categories.
func fitEncoder(x mat.Matrix, features []Feature, contrasts bool) (*Encoder, error) {
	if !slices.ContainsFunc(features, func(f Feature) bool { return f.Categories != nil }) {
		return nil, nil
	}
	rows, cols := x.Dims()
	e := &Encoder{Seen: make([][]int, cols), Contrasts: contrasts}
	for j, feature := range features {
		if feature.Categories == nil {
			continue
		}
		var seen []int
		for i := range rows {
			value := x.At(i, j)
			if value != math.Trunc(value) || value < -1 || value >= float64(len(feature.Categories)) {
				return nil, fieldErrorf("X", "element (%d, %d) of X is %g, which is no index of a category",
					i, j, value)
			}
			if value >= 0 {
				seen = append(seen, int(value))
			}
		}
		slices.Sort(seen)
		e.Seen[j] = append([]int{}, slices.Compact(seen)...) // never nil
	}
	return e, nil
}

// Coded returns, for each column, the categories that have a feature, or nil for numbers.
func (e *Encoder) Coded() [][]int {
	coded, isFirst := slices.Clone(e.Seen), true
	for j, seen := range coded {
		if len(seen) == 0 {
			continue
		}
		if e.Contrasts && !isFirst {
			coded[j] = seen[1:]
		}
		isFirst = false
	}
	return coded
}

// width returns the number of features that a column with these coded categories becomes.
func width(coded []int) int {
	if coded == nil {
		return 1
	}
	return len(coded)
}

// Features returns the number of features that it makes.
func (e *Encoder) Features() (count int) {
	for _, coded := range e.Coded() {
		count += width(coded)
	}
	return count
}

// Transform returns the encoded rows, which are sparse: a column may have thousands of categories.
func (e *Encoder) Transform(x mat.Matrix) mat.Matrix {
	if e == nil {
		return x
	}
	rows, _ := x.Dims()
	row, coded := make([]float64, len(e.Seen)), e.Coded()
	var out sparseRows
	for i := range rows {
		matrices.CopyRow(row, x, i)
		first := 0
		for j, value := range row {
			if e.Seen[j] == nil || math.IsNaN(value) { // a missing value stays, and is refused later
				out.add(first, value)
			} else if at, found := slices.BinarySearch(coded[j], int(value)); found {
				out.add(first+at, 1)
			}
			first += width(coded[j])
		}
		out.endRow()
	}
	return out.matrix(e.Features())
}

// Unseen returns, for each column, the number of rows of x whose category the training rows lacked.
func (e *Encoder) Unseen(x mat.Matrix) []int {
	if e == nil {
		return nil
	}
	rows, _ := x.Dims()
	counts, row := make([]int, len(e.Seen)), make([]float64, len(e.Seen))
	for i := range rows {
		matrices.CopyRow(row, x, i)
		for j, value := range row {
			if e.Seen[j] == nil || math.IsNaN(value) {
				continue
			}
			if _, seen := slices.BinarySearch(e.Seen[j], int(value)); !seen {
				counts[j]++
			}
		}
	}
	return counts
}
