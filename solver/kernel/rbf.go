package kernel

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// RBF is exp(−Gamma ‖x − z‖²).
const RBF Type = "rbf"

var rbf = family{
	name:      RBF,
	usesGamma: true,
	eval: func(k Kernel, x, z []float64) float64 {
		distance := floats.Distance(x, z, 2)
		return math.Exp(-k.Gamma * distance * distance)
	},
	semidefinite:         always,
	translationInvariant: true,
}
