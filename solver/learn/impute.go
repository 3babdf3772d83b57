package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver/sparse"
)

// Imputation says what stands in for a missing number. A missing category takes the most common one.
// With the zero value, a missing value is an error.
type Imputation string

// The ways to impute.
const (
	ImputeMean   Imputation = "mean"
	ImputeMedian Imputation = "median"
)

// Imputer puts Fill[j] in place of each NaN in column j.
type Imputer struct{ Fill []float64 }

// fitImputer fits every column, as later rows may lack values that the training rows all have.
// A column with no value at all is filled with 0.
func fitImputer(way Imputation, d *Data) *Imputer {
	if way == "" {
		return nil
	}
	rows, cols := d.X.Dims()
	imputer, column := &Imputer{Fill: make([]float64, cols)}, make([]float64, rows)
	sparseColumns := mostlyZero(d.X)
	for j := range cols {
		if c := sparseColumns[j]; c.holds {
			if way == ImputeMean && !d.categorical(j) {
				imputer.Fill[j] = c.mean
			}
			continue // the median and the most common value are 0
		}
		known := slices.DeleteFunc(mat.Col(column, j, d.X), math.IsNaN)
		switch {
		case len(known) == 0:
		case d.categorical(j):
			imputer.Fill[j] = mode(known)
		case way == ImputeMedian:
			imputer.Fill[j] = quantile(known, 0.5)
		case way == ImputeMean:
			imputer.Fill[j] = stat.Mean(known, nil)
		}
	}
	return imputer
}

// zeroMajority says whether most known values of a column are 0, and gives their mean.
type zeroMajority struct {
	holds bool
	mean  float64
}

// mostlyZero describes each column in one pass over the stored values, as wide sparse data has too many cells to visit.
// It finds no majority in dense rows.
func mostlyZero(x mat.Matrix) []zeroMajority {
	rows, cols := x.Dims()
	columns := make([]zeroMajority, cols)
	stored, isSparse := x.(*sparse.Matrix)
	if !isSparse {
		return columns
	}
	given, missing, sums := make([]int, cols), make([]int, cols), make([]float64, cols)
	for i := range rows {
		index, values := stored.Row(i)
		for k, j := range index {
			if math.IsNaN(values[k]) {
				missing[j]++
			} else {
				given[j]++
				sums[j] += values[k]
			}
		}
	}
	for j := range columns {
		if known := rows - missing[j]; 2*given[j] < known {
			columns[j] = zeroMajority{holds: true, mean: sums[j] / float64(known)}
		}
	}
	return columns
}

// mode returns the most common value, and the least of several. It sorts values.
func mode(values []float64) float64 {
	slices.Sort(values)
	best, longest, start := values[0], 0, 0
	for i, value := range values {
		if value != values[start] {
			start = i
		}
		if i-start > longest {
			best, longest = value, i-start
		}
	}
	return best
}

// quantile interpolates between values that stand at (i + ½)/n, which gives the usual median
// and MATLAB's quartiles. It sorts values.
func quantile(values []float64, share float64) float64 {
	slices.Sort(values)
	last := len(values) - 1
	whole, fraction := math.Modf(min(max(share*float64(len(values))-0.5, 0), float64(last)))
	below := int(whole)
	return (1-fraction)*values[below] + fraction*values[min(below+1, last)]
}

// Transform returns x itself if it lacks nothing.
func (m *Imputer) Transform(x mat.Matrix) mat.Matrix {
	if m == nil || !hasMissing(x) {
		return x
	}
	if stored, isSparse := x.(*sparse.Matrix); isSparse {
		return m.fillSparse(stored)
	}
	filled := mat.DenseCopyOf(x)
	filled.Apply(func(_, j int, value float64) float64 {
		if math.IsNaN(value) && j < len(m.Fill) {
			return m.Fill[j]
		}
		return value
	}, filled)
	return filled
}

func (m *Imputer) fillSparse(x *sparse.Matrix) *sparse.Matrix {
	rows, cols := x.Dims()
	var out sparseRows
	for i := range rows {
		index, values := x.Row(i)
		for k, j := range index {
			value := values[k]
			if math.IsNaN(value) && int(j) < len(m.Fill) {
				value = m.Fill[j]
			}
			out.add(int(j), value)
		}
		out.endRow()
	}
	return out.matrix(cols)
}

func hasMissing(x mat.Matrix) bool {
	rows, _ := x.Dims()
	for i := range rows {
		if _, values := matrices.StoredRow(x, i); slices.ContainsFunc(values, math.IsNaN) {
			return true
		}
	}
	return false
}
