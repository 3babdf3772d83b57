package kernel

import "gonum.org/v1/gonum/floats"

// Linear is x·z.
const Linear Type = "linear"

var linear = family{
	name:         Linear,
	eval:         func(_ Kernel, x, z []float64) float64 { return floats.Dot(x, z) },
	semidefinite: always,
}
