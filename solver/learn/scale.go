package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/matrices"
)

// Scaling says how numeric features are brought to a common range. The zero value leaves them alone.
type Scaling struct {
	Method ScaleMethod
	// Sample makes Standard divide by the deviation with n − 1, as R and MATLAB do, and not with n.
	Sample bool
	// FromZero makes MinMax map to [0, 1], as scikit-learn does, and not to [−1, 1].
	FromZero bool
	Constant ConstantRule
	// Target standardises a regression's target too, as e1071 and kernlab do. Epsilon and C are then in its new units.
	Target bool
}

// ScaleMethod is a way to scale a feature.
type ScaleMethod string

// The ways to scale.
const (
	Standard ScaleMethod = "standard" // mean 0 and deviation 1
	MinMax   ScaleMethod = "minmax"   // from the least to the greatest value
)

// ConstantRule says what scaling does about a feature that is constant in the training rows.
type ConstantRule string

// The rules. The zero value is ConstantIgnored.
const (
	ConstantIgnored  ConstantRule = "ignored"  // it becomes 0 in all rows, as in svm-scale
	ConstantCentred  ConstantRule = "centred"  // it is only shifted, as in scikit-learn and MATLAB
	ConstantUnscaled ConstantRule = "unscaled" // no feature is scaled at all, as in e1071 and kernlab
)

func (s Scaling) validate() error {
	if !slices.Contains([]ScaleMethod{"", Standard, MinMax}, s.Method) {
		return fieldErrorf("Scale", "unknown way %q to scale", s.Method)
	}
	if !slices.Contains([]ConstantRule{"", ConstantIgnored, ConstantCentred, ConstantUnscaled}, s.Constant) {
		return fieldErrorf("Scale", "unknown rule %q for constant features", s.Constant)
	}
	return nil
}

// Scaler maps feature j to (x − Shift[j]) × Factor[j].
type Scaler struct{ Shift, Factor []float64 }

// fitScaler returns nil if nothing is to be scaled. The columns that are exempt stay as they are.
func fitScaler(how Scaling, x mat.Matrix, exempt func(column int) bool) (*Scaler, error) {
	if how.Method == "" {
		return nil, nil
	}
	if !matrices.CanScale(x) {
		rows, cols := x.Dims()
		return nil, fieldErrorf("Scale",
			"scaling would fill in the zeros of this sparse data, %d × %d numbers; leave it unscaled", rows, cols)
	}
	low, high := matrices.Ranges(x)
	s := &Scaler{Shift: make([]float64, len(low)), Factor: make([]float64, len(low))}
	for j := range low {
		halfRange := high[j]/2 - low[j]/2 // halves cannot overflow
		s.Shift[j], s.Factor[j] = low[j]+halfRange, reciprocal(halfRange)
	}
	if how.Method == Standard {
		s.standardise(x, how.Sample)
	} else if how.FromZero {
		s.Shift = low
		floats.Scale(0.5, s.Factor)
	}
	for j, factor := range s.Factor {
		switch {
		case exempt(j):
			s.Shift[j], s.Factor[j] = 0, 1
		case factor == 0 && how.Constant == ConstantUnscaled:
			return nil, nil
		case factor == 0 && how.Constant == ConstantCentred:
			s.Factor[j] = 1
		}
	}
	return s, nil
}

// standardise turns a scaler to [−1, 1] into a standard one. Moments are taken there, where no square overflows.
func (s *Scaler) standardise(x mat.Matrix, sample bool) {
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
	divisor := float64(rows)
	if sample {
		divisor--
	}
	for j, factor := range s.Factor {
		if factor != 0 {
			s.Shift[j] += mean[j] / factor
			s.Factor[j] = reciprocal(math.Sqrt(squares[j]/divisor) / factor)
		}
	}
}

// reciprocal is 0 for no spread.
func reciprocal(spread float64) float64 {
	if math.IsInf(1/spread, 0) {
		return 0
	}
	return 1 / spread
}

func (s *Scaler) scaleRow(row []float64, x mat.Matrix, i int) {
	matrices.CopyRow(row, x, i)
	floats.Sub(row, s.Shift)
	floats.Mul(row, s.Factor)
}

// Transform returns the scaled rows of x, with the scaler's number of features: those that x lacks
// are 0 before scaling, and further ones are left out, as svm-scale does.
func (s *Scaler) Transform(x mat.Matrix) mat.Matrix {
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

// unscale turns a hyperplane w·z + b on scaled rows into the same hyperplane on unscaled ones.
func (s *Scaler) unscale(w []float64, b float64) ([]float64, float64) {
	if s == nil {
		return w, b
	}
	w = floats.MulTo(make([]float64, len(w)), w, s.Factor)
	return w, b - floats.Dot(w, s.Shift)
}
