package kernel

import "strings"

// Type names a family of kernels.
type Type string

// families is the registry. A new kernel is a file that defines its family, and one line here.
// The solver computes it through eval, unless package gram has a faster way.
var families = []*family{
	&linear,
	&polynomial,
	&rbf,
	&sigmoid,
	&laplacian,
	&precomputed,
}

// family is what the solver must know of a Type. A property that is left out is taken not to hold.
type family struct {
	name                             Type
	usesGamma, usesCoef0, usesDegree bool
	// eval must give the same bits for (x, z) as for (z, x).
	eval                 func(k Kernel, x, z []float64) float64
	semidefinite         func(k Kernel) bool
	translationInvariant bool
}

// always is the semidefinite of a family that is so at every setting.
func always(Kernel) bool { return true }

// Types returns every known Type.
func Types() []Type {
	types := make([]Type, len(families))
	for i, f := range families {
		types[i] = f.name
	}
	return types
}

// Uses reports which of the fields Gamma, Coef0 and Degree a kernel of this type reads.
func (t Type) Uses() (gamma, coef0, degree bool) {
	f, known := t.family()
	if !known {
		return false, false, false
	}
	return f.usesGamma, f.usesCoef0, f.usesDegree
}

func (t Type) family() (f *family, known bool) {
	if t == "" {
		return &linear, true
	}
	for _, f := range families {
		if f.name == t {
			return f, true
		}
	}
	return nil, false
}

// choices lists the known types for a message.
func choices() string {
	var names []string
	for _, f := range families {
		names = append(names, string(f.name))
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
