package gram

import "github.com/svmlab/svmlab/solver/kernel"

// Rounding estimates the error of a value, as a multiple of the error of rounding the largest value once.
func (m *Matrix) Rounding() float64 {
	switch k := m.kernel; {
	case k.Type == kernel.Polynomial:
		// A power multiplies its base's relative error by the degree.
		return float64(k.Degree)
	case m.Decays() && m.binary == nil && m.definition == nil:
		// The exponent is a difference of terms as large as γ‖x‖², or γ‖x‖₁.
		return max(1, k.Gamma*m.tiles.largestNorm)
	}
	return 1
}
