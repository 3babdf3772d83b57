package kernel

import (
	"fmt"
	"math"
)

// Precomputed reads kernel values from the rows, as LIBSVM does. Column 0 of a training row is its serial
// number, from 1, and column s of any row is its kernel value with training row number s. So
// K(x, z) = x[z[0]], where z is a training row, and any subset of the training rows is a training set.
// Column 0 of a row to be predicted is not read.
const Precomputed Type = "precomputed"

var precomputed = family{
	name: Precomputed,
	eval: func(_ Kernel, x, z []float64) float64 {
		if len(z) == 0 || z[0] != math.Trunc(z[0]) || z[0] < 1 || z[0] >= float64(len(x)) {
			return math.NaN()
		}
		return x[int(z[0])]
	},
}

// SerialError reports a training row of a precomputed kernel whose serial number names no column.
type SerialError struct {
	Row     int     // counted from 0
	Serial  float64 // what its column 0 holds
	Columns int     // the number of kernel values in a row
}

func (e *SerialError) Error() string {
	return fmt.Sprintf("with a precomputed kernel, a training row must start with its serial number, "+
		"a whole number from 1 to %d (the number of kernel values in a row), but one starts with %g",
		e.Columns, e.Serial)
}

// AsymmetryError reports two training rows of a precomputed kernel that disagree about their kernel value.
type AsymmetryError struct {
	Rows    [2]int     // counted from 0
	Serials [2]int     // their serial numbers
	Values  [2]float64 // what each holds for the other
}

func (e *AsymmetryError) Error() string {
	return fmt.Sprintf("the precomputed kernel matrix is not symmetric: K(%d, %d) is %g but K(%[2]d, %[1]d) is %[4]g",
		e.Serials[0], e.Serials[1], e.Values[0], e.Values[1])
}
