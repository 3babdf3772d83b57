package simd

// Dot returns Σ x[i]·y[i] over the length of x.
func Dot(x, y []float64) float64 { return active.dot(x, y[:len(x)]) }

func dotGo(x, y []float64) (sum float64) {
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

// SquaredDistance returns Σ (x[i] − y[i])² over the length of x.
func SquaredDistance(x, y []float64) float64 { return active.squaredDistance(x, y[:len(x)]) }

func squaredDistanceGo(x, y []float64) (sum float64) {
	for i, v := range x {
		sum += (v - y[i]) * (v - y[i])
	}
	return sum
}

// Axpy adds a·x to y over the length of x. Every element is rounded alike, wherever it stands.
func Axpy(a float64, x, y []float64) { active.double.axpy(a, x, y[:len(x)]) }

// Axpy is the function [Axpy] in either precision.
func (l *Loops[T]) Axpy(a T, x, y []T) { l.axpy(a, x, y[:len(x)]) }

func axpyGo[T Float](a T, x, y []T) {
	for i, v := range x {
		y[i] += a * v
	}
}

// Rotate applies a Givens rotation: (x, y) becomes (c·x + s·y, c·y − s·x).
func Rotate(c, s float64, x, y []float64) {
	y = y[:len(x)]
	whole := active.double.whole(len(x))
	active.rotate(c, s, x[:whole], y)
	rotateGo(c, s, x[whole:], y[whole:])
}

func rotateGo(c, s float64, x, y []float64) {
	for i := range x {
		x[i], y[i] = c*x[i]+s*y[i], c*y[i]-s*x[i]
	}
}
