package simd

import "math"

// Gaussian's values stay above 2 to these powers, far below rounding,
// so that their products never become subnormal, which is slow.
const (
	LeastExponent       = -300
	LeastExponentSingle = -60
)

// Gaussian turns a tile of x·z into exp(−gamma ‖x − z‖²), given ‖x‖² and ‖z‖². The number of columns must be even.
func (l *Loops[T]) Gaussian(tile, rowNorms, colNorms []T, gamma float64) {
	least := T(LeastExponent)
	if Single[T]() {
		least = LeastExponentSingle
	}
	l.gaussian(tile[:len(colNorms)*PanelRows], rowNorms[:PanelRows], colNorms, T(-gamma*math.Log2E), least)
}

func gaussianGo[T Float](tile, rowNorms, colNorms []T, scale, least T) {
	for k, dot := range tile {
		distance := rowNorms[k%PanelRows] + colNorms[k/PanelRows] - 2*dot
		tile[k] = T(math.Exp(math.Ln2 * float64(max(min(scale*distance, 0), least))))
	}
}

// Power turns a tile of x·z into (gamma x·z + coef0)^degree, for a degree of at least 1.
func (l *Loops[T]) Power(tile []T, gamma, coef0 float64, degree int) {
	l.power(tile[:len(tile)/PanelRows*PanelRows], T(gamma), T(coef0), degree)
}

func powerGo[T Float](tile []T, gamma, coef0 T, degree int) {
	for k, dot := range tile {
		power, base := T(1), gamma*dot+coef0
		for bits := degree; bits > 0; bits >>= 1 {
			if bits&1 == 1 {
				power *= base
			}
			base *= base
		}
		tile[k] = power
	}
}

// Tanh turns a tile of x·z into tanh(gamma x·z + coef0).
func (l *Loops[T]) Tanh(tile []T, gamma, coef0 float64) {
	l.tanh(tile[:len(tile)/PanelRows*PanelRows], T(gamma), T(coef0))
}

func tanhGo[T Float](tile []T, gamma, coef0 T) {
	for k, dot := range tile {
		tile[k] = T(math.Tanh(float64(gamma*dot + coef0)))
	}
}
