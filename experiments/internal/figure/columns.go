package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"

	"github.com/svmlab/svmlab/plotting"
)

// This file puts the columns of the data on axes. A category has a strip of width 1 around its index,
// and a missing value is drawn where the model imputes it.

func (s *subject) feature(column int) (name string, categories []string) {
	if column >= len(s.train.Features) {
		return "", nil
	}
	return s.train.Features[column].Name, s.train.Features[column].Categories
}

// columnAxis returns the axis of a column, with its header or a symbol. The article's axes have no labels.
func (p picture) columnAxis(s *subject, column int) plotting.Axis {
	name, categories := s.feature(column)
	switch {
	case p.Style == plotting.Article:
		name = ""
	case name == "" || name == []string{"x1", "x2"}[column]:
		name = []string{"x₁", "x₂"}[column]
	}
	if categories == nil {
		return plotting.Axis{Label: name}
	}
	return stripAxis(name, categories)
}

func stripAxis(label string, names []string) plotting.Axis {
	axis := plotting.Axis{Label: label, Min: -0.5, Max: float64(len(names)) - 0.5}
	for k, name := range names {
		axis.Ticks = append(axis.Ticks, plot.Tick{Value: float64(k), Label: name})
	}
	return axis
}

// jitter returns how far to move a row from the middle of its strip, so that equal values all show.
// The two steps spread rows evenly over a line or a square, with no pattern that the eye finds.
func jitter(row, rows, axis int) float64 {
	_, share := math.Modf(float64(row) * []float64{math.Sqrt2, math.Phi}[axis])
	return min(0.03*math.Sqrt(float64(rows)), 0.3) * (2*share - 1)
}

// values returns a column of the rows as the model sees it, before scaling. Sparse rows may lack the column.
func (s *subject) values(rows rowSet, column int) []float64 {
	x := s.Imputer.Transform(rows.X)
	if _, columns := x.Dims(); column >= columns {
		return make([]float64, rows.Len())
	}
	return mat.Col(nil, column, x)
}

// column places rows by one of their columns.
func (s *subject) column(column int) placement {
	return func(rows rowSet) []float64 {
		values := s.values(rows, column)
		if _, categories := s.feature(column); categories != nil {
			for row := range values {
				values[row] += jitter(row, s.train.Len(), column)
			}
		}
		return values
	}
}

// imputedRows counts the rows that lack a value.
func (s *subject) imputedRows(sets []rowSet) (count int) {
	if s.Imputer == nil {
		return 0
	}
	for _, rows := range sets {
		for row := range rows.Len() {
			if slices.ContainsFunc(mat.Row(nil, row, rows.X), math.IsNaN) {
				count++
			}
		}
	}
	return count
}

// inputs returns points of the plane as rows for the model, with each strip read as its category.
func (s *subject) inputs(points *mat.Dense) mat.Matrix {
	count, _ := points.Dims()
	rows := mat.DenseCopyOf(points.Slice(0, count, 0, max(s.Inputs, 1)))
	for column := range s.Inputs {
		if _, categories := s.feature(column); categories != nil {
			for row := range count {
				rows.Set(row, column, min(max(math.Round(rows.At(row, column)), 0), float64(len(categories)-1)))
			}
		}
	}
	return rows
}
