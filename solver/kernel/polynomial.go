package kernel

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Polynomial is (Gamma x·z + Coef0)^Degree.
const Polynomial Type = "polynomial"

var polynomial = family{
	name:      Polynomial,
	usesGamma: true, usesCoef0: true, usesDegree: true,
	eval: func(k Kernel, x, z []float64) float64 {
		return math.Pow(k.Gamma*floats.Dot(x, z)+k.Coef0, float64(k.Degree))
	},
	// At degree 1, Coef0 adds a constant, which directions that sum to zero do not feel.
	semidefinite: func(k Kernel) bool { return k.Coef0 >= 0 || k.Degree == 1 },
}
