package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/solver/sparse"
)

// Scaling fills in the zeros of sparse data. That is refused when it would take
// both more than maxFilledCells numbers and more than maxFillRatio times as many as were stored.
const (
	maxFilledCells = 1 << 26
	maxFillRatio   = 10
)

// Scaler maps feature j to (x − Shift[j]) × Factor[j]. A feature that is constant in training has the factor 0.
// The nil *Scaler changes nothing.
type Scaler struct {
	Shift, Factor []float64
}

// FitScaler returns the scaler that cfg asks for, fitted to the rows of x, or nil for no scaling.
// minmax is svm-scale's map to [−1, 1]; standard divides by the population standard deviation.
func FitScaler(cfg *config.Config, x mat.Matrix) (*Scaler, error) {
	if cfg.Data.Scale != config.ScaleStandard && cfg.Data.Scale != config.ScaleMinMax {
		return nil, nil
	}
	if TooSparseToScale(x) {
		rows, cols := x.Dims()
		return nil, cfg.Errorf("data.scale", "scaling would fill in the zeros of this sparse data, %d × %d numbers; use scale: none", rows, cols)
	}
	low, high := Ranges(x)
	s := &Scaler{Shift: low, Factor: high}
	for j := range low {
		halfRange := high[j]/2 - low[j]/2 // halves cannot overflow
		s.Shift[j], s.Factor[j] = low[j]+halfRange, reciprocal(halfRange)
	}
	if cfg.Data.Scale == config.ScaleStandard {
		s.standardise(x)
	}
	return s, nil
}

// TooSparseToScale reports whether scaling x would take far more memory than x does.
func TooSparseToScale(x mat.Matrix) bool {
	rows, cols := x.Dims()
	stored, ok := x.(*sparse.Matrix)
	return ok && rows*cols > min(maxCells, max(maxFilledCells, maxFillRatio*stored.Stored()))
}

// Ranges returns the least and greatest value of each column.
func Ranges(x mat.Matrix) (low, high []float64) {
	rows, cols := x.Dims()
	row := make([]float64, cols)
	copyRow(row, x, 0)
	low, high = slices.Clone(row), slices.Clone(row)
	for i := 1; i < rows; i++ {
		copyRow(row, x, i)
		for j, value := range row {
			low[j], high[j] = min(low[j], value), max(high[j], value)
		}
	}
	return low, high
}

// Variance returns the variance of all the elements of x taken together.
func Variance(x mat.Matrix) float64 {
	rows, cols := x.Dims()
	cells := float64(rows) * float64(cols)
	// sum adds f over the elements, in a time that grows only with those that are stored.
	sum := func(f func(float64) float64) (total float64) {
		for i := range rows {
			var stored []float64
			if m, ok := x.(*sparse.Matrix); ok {
				_, stored = m.Row(i)
			} else {
				stored = mat.Row(nil, i, x)
			}
			total += float64(cols-len(stored)) * f(0)
			for _, v := range stored {
				total += f(v)
			}
		}
		return total
	}
	mean := sum(func(v float64) float64 { return v }) / cells
	return sum(func(v float64) float64 { return (v - mean) * (v - mean) }) / cells
}

// standardise turns a minmax scaler into a standard one. Moments are taken on [−1, 1], where no square overflows.
func (s *Scaler) standardise(x mat.Matrix) {
	rows, cols := x.Dims()
	row, mean, squares := make([]float64, cols), make([]float64, cols), make([]float64, cols)
	for i := range rows {
		s.scaleRow(row, x, i)
		for j, value := range row { // Welford's update
			step := value - mean[j]
			mean[j] += step / float64(i+1)
			squares[j] += step * (value - mean[j])
		}
	}
	for j, factor := range s.Factor {
		if factor != 0 {
			s.Shift[j] += mean[j] / factor
			s.Factor[j] = reciprocal(math.Sqrt(squares[j]/float64(rows)) / factor)
		}
	}
}

func reciprocal(spread float64) float64 {
	if math.IsInf(1/spread, 0) {
		return 0
	}
	return 1 / spread
}

func (s *Scaler) scaleRow(row []float64, x mat.Matrix, i int) {
	copyRow(row, x, i)
	floats.Sub(row, s.Shift)
	floats.Mul(row, s.Factor)
}

// Apply returns the scaled rows of x, with the scaler's number of features: those that x lacks
// are 0 before scaling, and further ones are left out, as svm-scale does.
func (s *Scaler) Apply(x mat.Matrix) mat.Matrix {
	if s == nil {
		return x
	}
	rows, _ := x.Dims()
	out := mat.NewDense(rows, len(s.Factor), nil)
	for i := range rows {
		s.scaleRow(out.RawRowView(i), x, i)
	}
	return out
}

// Unscale turns a hyperplane w·z + b on scaled rows into the same hyperplane in the file's units.
func (s *Scaler) Unscale(w []float64, b float64) ([]float64, float64) {
	if s == nil {
		return w, b
	}
	w = floats.MulTo(make([]float64, len(w)), w, s.Factor)
	return w, b - floats.Dot(w, s.Shift)
}
