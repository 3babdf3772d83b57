// Package dataset reads users' data files, and splits and scales their rows.
//
// A fault in a file is a *config.Error with the file and line.
package dataset

import (
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/sparse"
)

// Limits on a data file, well above real use.
const (
	MaxBytes    = 8 << 30 // after unpacking
	maxRows     = 100_000_000
	maxFeatures = 20_000_000 // also the highest LIBSVM index
	maxCells    = 1 << 30    // numbers stored
	maxLabels   = 10_000
	maxClasses  = 1_000
)

// Set is labelled rows. Sets share their parts, so none may be changed.
type Set struct {
	learn.Data
	FeatureNames []string
	Lines        []int  // the line of each row in its file
	Layout       Layout // how to read another file like this one
}

// Subset returns a copy of the given rows, in the given order. There must be at least one.
func (s *Set) Subset(rows []int) *Set {
	out := *s
	out.Data, out.Lines = *s.Data.Subset(rows), Pick(s.Lines, rows)
	return &out
}

// copyRow sets row to row i of x, cut or padded with zeros to fit.
func copyRow(row []float64, x mat.Matrix, i int) {
	switch x := x.(type) {
	case *mat.Dense:
		clear(row[copy(row, x.RawRowView(i)):])
	case *sparse.Matrix:
		clear(row)
		index, values := x.Row(i)
		for k, j := range index {
			if int(j) < len(row) {
				row[j] = values[k]
			}
		}
	default:
		clear(row[copy(row, mat.Row(nil, i, x)):])
	}
}

// Pick returns the elements at the given indices, or nil if there is no list.
func Pick[T any](all []T, indices []int) []T {
	if all == nil {
		return nil
	}
	out := make([]T, len(indices))
	for k, i := range indices {
		out[k] = all[i]
	}
	return out
}
