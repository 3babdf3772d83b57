// Package kernel defines the kernel functions K(x, z) that the solver knows.
package kernel

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

// Type names a family of kernels.
type Type string

// The kernel families.
const (
	Linear     Type = "linear"     // x·z
	Polynomial Type = "polynomial" // (Gamma x·z + Coef0)^Degree
	RBF        Type = "rbf"        // exp(−Gamma ‖x − z‖²)
	Sigmoid    Type = "sigmoid"    // tanh(Gamma x·z + Coef0)
)

// Kernel is a kernel function. Fields that its Type does not use are ignored.
// The zero value is the linear kernel.
type Kernel struct {
	Type   Type
	Gamma  float64
	Coef0  float64
	Degree int
}

// IsLinear reports whether k is the plain dot product.
func (k Kernel) IsLinear() bool { return k.Type == Linear || k.Type == "" }

// Semidefinite reports whether every matrix of k is positive semidefinite,
// so that a stationary point of the dual is its minimum.
func (k Kernel) Semidefinite() bool {
	return k.Type != Sigmoid && (k.Type != Polynomial || k.Coef0 >= 0 || k.Degree == 1)
}

// Validate returns an error that names the first unusable field.
func (k Kernel) Validate() error {
	switch {
	case k.Type == "" && k != Kernel{}:
		return errors.New("the kernel has settings but no Type")
	case k.IsLinear():
		return nil
	case k.Type != Polynomial && k.Type != RBF && k.Type != Sigmoid:
		return fmt.Errorf("unknown kernel %q: use linear, polynomial, rbf or sigmoid", string(k.Type))
	case !(k.Gamma > 0) || math.IsInf(k.Gamma, 0):
		return fmt.Errorf("%v: gamma must be positive and finite", k)
	case math.IsNaN(k.Coef0) || math.IsInf(k.Coef0, 0):
		return fmt.Errorf("%v: coef0 must be finite", k)
	case k.Type == Polynomial && k.Degree < 1:
		return fmt.Errorf("%v: degree must be at least 1", k)
	}
	return nil
}

// Eval returns K(x, z). The slices must be of one length.
func (k Kernel) Eval(x, z []float64) float64 {
	switch k.Type {
	case Polynomial:
		return math.Pow(k.Gamma*floats.Dot(x, z)+k.Coef0, float64(k.Degree))
	case RBF:
		distance := floats.Distance(x, z, 2)
		return math.Exp(-k.Gamma * distance * distance)
	case Sigmoid:
		return math.Tanh(k.Gamma*floats.Dot(x, z) + k.Coef0)
	default:
		return floats.Dot(x, z)
	}
}

// String names the kernel and the settings that it uses.
func (k Kernel) String() string {
	switch k.Type {
	case Polynomial:
		return fmt.Sprintf("polynomial kernel (degree %d, gamma %g, coef0 %g)", k.Degree, k.Gamma, k.Coef0)
	case RBF:
		return fmt.Sprintf("rbf kernel (gamma %g)", k.Gamma)
	case Sigmoid:
		return fmt.Sprintf("sigmoid kernel (gamma %g, coef0 %g)", k.Gamma, k.Coef0)
	default:
		return "linear kernel"
	}
}
