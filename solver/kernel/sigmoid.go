package kernel

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Sigmoid is tanh(Gamma x·z + Coef0). It is not semidefinite.
const Sigmoid Type = "sigmoid"

var sigmoid = family{
	name:      Sigmoid,
	usesGamma: true, usesCoef0: true,
	eval: func(k Kernel, x, z []float64) float64 { return math.Tanh(k.Gamma*floats.Dot(x, z) + k.Coef0) },
}
