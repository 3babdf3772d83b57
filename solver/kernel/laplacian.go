package kernel

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Laplacian is exp(−Gamma ‖x − z‖₁).
const Laplacian Type = "laplacian"

var laplacian = family{
	name:      Laplacian,
	usesGamma: true,
	eval: func(k Kernel, x, z []float64) float64 {
		return math.Exp(-k.Gamma * floats.Distance(x, z, 1))
	},
	semidefinite:         always,
	translationInvariant: true,
}
