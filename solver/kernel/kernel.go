// Package kernel defines the kernel functions K(x, z) that the solver knows.
package kernel

import (
	"errors"
	"fmt"
	"math"
	"strings"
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

// Semidefinite reports whether every matrix of k is positive semidefinite, at least along
// directions that sum to zero, so that a stationary point of the dual is its minimum.
// It is false for an unknown kernel, and for a precomputed one, whose matrix the solver examines.
func (k Kernel) Semidefinite() bool {
	f, known := k.Type.family()
	return known && f.semidefinite != nil && f.semidefinite(k)
}

// TranslationInvariant reports whether K(x + c, z + c) = K(x, z) for every c.
func (k Kernel) TranslationInvariant() bool {
	f, known := k.Type.family()
	return known && f.translationInvariant
}

// Validate returns an error that names the first unusable field.
func (k Kernel) Validate() error {
	f, known := k.Type.family()
	switch {
	case k.Type == "" && k != Kernel{}:
		return errors.New("the kernel has settings but no Type")
	case !known:
		return fmt.Errorf("unknown kernel %q: use %s", string(k.Type), choices())
	case f.usesGamma && (!(k.Gamma > 0) || math.IsInf(k.Gamma, 0)):
		return fmt.Errorf("%v: gamma must be positive and finite", k)
	case f.usesCoef0 && (math.IsNaN(k.Coef0) || math.IsInf(k.Coef0, 0)):
		return fmt.Errorf("%v: coef0 must be finite", k)
	case f.usesDegree && k.Degree < 1:
		return fmt.Errorf("%v: degree must be at least 1", k)
	}
	return nil
}

// Eval returns K(x, z), or NaN if the kernel is unknown. The slices must be of one length.
func (k Kernel) Eval(x, z []float64) float64 {
	f, known := k.Type.family()
	if !known {
		return math.NaN()
	}
	return f.eval(k, x, z)
}

// String names the kernel and the settings that it uses.
func (k Kernel) String() string {
	f, known := k.Type.family()
	if !known {
		return fmt.Sprintf("unknown kernel %q", string(k.Type))
	}
	var settings []string
	if f.usesDegree {
		settings = append(settings, fmt.Sprintf("degree %d", k.Degree))
	}
	if f.usesGamma {
		settings = append(settings, fmt.Sprintf("gamma %g", k.Gamma))
	}
	if f.usesCoef0 {
		settings = append(settings, fmt.Sprintf("coef0 %g", k.Coef0))
	}
	if settings == nil {
		return fmt.Sprintf("%s kernel", f.name)
	}
	return fmt.Sprintf("%s kernel (%s)", f.name, strings.Join(settings, ", "))
}
