package simd

// Dot returns Σ x[i]·y[i] over the length of x.
func Dot(x, y []float64) float64 {
	y = y[:len(x)]
	switch active {
	case avx512:
		return dotAVX512(x, y)
	case avx2:
		return dotAVX2(x, y)
	}
	var sum float64
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

// Axpy adds a·x to y over the length of x. Every element is rounded alike, wherever it stands.
func Axpy(a float64, x, y []float64) {
	y = y[:len(x)]
	switch active {
	case avx512:
		axpyAVX512(a, x, y)
	case avx2:
		axpyAVX2(a, x, y)
	default:
		for i, v := range x {
			y[i] += a * v
		}
	}
}

// Rotate applies a Givens rotation: (x, y) becomes (c·x + s·y, c·y − s·x).
func Rotate(c, s float64, x, y []float64) {
	y = y[:len(x)]
	switch active {
	case avx512:
		rotateAVX512(c, s, x, y)
	case avx2:
		rotateAVX2(c, s, x, y)
	}
	for i := whole(len(x)); i < len(x); i++ {
		x[i], y[i] = c*x[i]+s*y[i], c*y[i]-s*x[i]
	}
}
