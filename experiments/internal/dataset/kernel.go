package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver/learn"
)

// The matrix of a precomputed kernel is LIBSVM's: column 0 has a serial number from 1, and column k the kernel's value
// between this row and the training row whose serial number is k.

// numberKernelRows gives each row of a training file its serial number, unless the file does.
// It returns the choice without any column of serial numbers.
func (s *frame) numberKernelRows() (choice, error) {
	if len(s.categorical) > 0 {
		j := s.features[slices.IndexFunc(s.features, func(j int) bool { return s.categorical[j] })]
		return choice{}, fault.In(s.File, s.Line, "%s is not a column of kernel values; list it in %s",
			s.Describe(j), ignoreField)
	}
	x, err := s.dense()
	if err != nil {
		return choice{}, err
	}
	rows, cols := x.Dims()
	c := s.choice
	switch {
	case s.Indexed && mat.Norm(x.ColView(0), 1) > 0:
		return c, s.checkSerials(x)
	case cols == rows+1:
		numberRows(x)
		return c, nil
	case cols == rows+2 && !s.Indexed:
		s.x, c.features = mat.DenseCopyOf(x.Slice(0, rows, 1, cols)), c.features[1:]
		return c, s.checkSerials(s.x)
	}
	return c, fault.In(s.File, s.lines[0], "a precomputed kernel needs a value for each pair of training rows, but "+
		"these %d rows have %d values each; check %s and %s", rows, cols-1, kernelField, labelField)
}

func numberRows(x *mat.Dense) {
	rows, _ := x.Dims()
	for i := range rows {
		x.Set(i, 0, float64(i+1))
	}
}

func (s *frame) checkSerials(x mat.Matrix) error {
	if row := firstBadSerial(x); row != none {
		_, cols := x.Dims()
		return fault.In(s.File, s.lines[row],
			"a row of a precomputed kernel must start with a serial number of its own, "+
				"from 1 to %d; found %g", cols-1, x.At(row, 0))
	}
	return nil
}

// firstBadSerial returns the first row whose serial number is not that of a column, or is an earlier row's.
func firstBadSerial(x mat.Matrix) int {
	rows, cols := x.Dims()
	taken := make([]bool, cols)
	for i := range rows {
		serial := x.At(i, 0)
		if !(serial >= 1 && serial < float64(cols)) || serial != math.Trunc(serial) || taken[int(serial)] {
			return i
		}
		taken[int(serial)] = true
	}
	return none
}

// numberFurtherRows numbers the rows of a test file, whose own serial numbers mean nothing.
func (s *frame) numberFurtherRows() error {
	x, err := s.dense()
	if err == nil {
		numberRows(x)
	}
	return err
}

// LooksLikeKernel reports whether the features of d are square and symmetric, with or without serial numbers.
func LooksLikeKernel(d *learn.Data) bool {
	const leastRows = 3
	x := d.X
	rows, cols := x.Dims()
	column := func(i int) int { return i }
	switch {
	case rows < leastRows:
		return false
	case cols == rows+1 && firstBadSerial(x) == none:
		column = func(i int) int { return int(x.At(i, 0)) }
	case cols != rows:
		return false
	}
	const rowsCompared, rounding = 100, 1e-5
	isDiagonal := true
	for i := range min(rows, rowsCompared) {
		for k := range i {
			a, b := x.At(i, column(k)), x.At(k, column(i))
			if !(math.Abs(a-b) <= rounding*math.Abs(a)) {
				return false
			}
			isDiagonal = isDiagonal && a == 0
		}
	}
	return !isDiagonal
}
