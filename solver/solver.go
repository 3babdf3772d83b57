// Package solver trains support vector machines exactly: for two classes, for regression and for one class.
// Each [Formulation] is a dual of one form. That of C-SVC, with Qᵢⱼ = yᵢyⱼK(xᵢ, xⱼ), is
//
//	minimise ½ αᵀQα − Σαᵢ   subject to   Σαᵢyᵢ = 0,  0 ≤ αᵢ ≤ C
//
// The package solves it by projected gradients and face minimisation, and returns the answer with its proof:
// the duality gap and the violation of the optimality conditions, recomputed from α.
package solver

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/kernel"
)

// Defaults of Settings.
const (
	DefaultTolerance  = 1e-8
	DefaultCacheBytes = 1 << 30
)

// Rule says how the bound C is chosen. Only CSVC with the hinge loss has a choice.
type Rule int

const (
	// Fixed uses the given C. +Inf asks for the hard margin.
	Fixed Rule = iota
	// MaxAlpha solves without a bound and reports C = max α. If the classes
	// are not separable there is no such solution, and it gives the limit C → ∞.
	MaxAlpha
	// MeanAlpha solves without a bound, and again with C = mean α.
	// If the classes are not separable it is the same as MaxAlpha.
	MeanAlpha
)

// Problem is a training set and the machine to fit to it. The solver changes none of it.
type Problem struct {
	X      mat.Matrix // one row an example; a *mat.Dense or *sparse.Matrix is used in place
	Y      []float64  // the class, +1 or −1, or the target of each row; OneClass ignores it
	Kernel kernel.Kernel
	C      float64 // used if Rule is Fixed; NuSVC and OneClass ignore both
	Rule   Rule
	// Weights, if not nil, makes the cost of row i C·Weights[i]. Nu is then a share of the total weight.
	Weights []float64

	Formulation Formulation
	Nu          float64 // in (0, 1], for NuSVC, NuSVR and OneClass; it has no default
	Epsilon     float64 // the tube's half-width, for EpsilonSVR; 0 is a width like any other
	Loss        Loss
	Bias        Bias
}

// Settings control the search. A zero field takes its default.
// The result does not depend, in any bit, on Threads or CacheBytes.
type Settings struct {
	// Tolerance is the largest violation of the optimality conditions, in LIBSVM's measure. It shrinks in
	// proportion where the decision values vary by much less than 1, as with a tiny C or tiny targets.
	Tolerance float64
	// MaxIterations limits the number of working sets, and the steps within each. The default is
	// 10,000 plus the number of rows, and leaves the steps to the solver.
	MaxIterations int
	// Threads defaults to runtime.GOMAXPROCS.
	Threads int
	// CacheBytes bounds the memory for kernel columns. Columns that are as quick to compute as to read are not kept.
	CacheBytes int64
	// Progress, if not nil, is called often, from the goroutine that is solving.
	Progress func(Progress)
	// EveryStep also calls Progress after each step within a working set that holds the whole problem, and at the end.
	EveryStep bool
}

// Progress describes a search that is under way.
type Progress struct {
	Iterations     int // working sets
	SupportVectors int
	Violation      float64
	Steps          int // of gradient projection and face minimisation, within the working sets
	// Objective is the dual's. For NuSVC it and Violation are not yet scaled to margins of ±1.
	// It stands still while a large linear problem is approached through w.
	Objective float64
}

// Train solves p. It returns an error for an invalid problem, for a kernel that overflows, and when ctx ends.
// Classes that a hard margin cannot separate are not an error: see Result.Status.
func Train(ctx context.Context, p Problem, s Settings) (*Result, error) {
	t, err := NewTrainer(p, s)
	if err != nil {
		return nil, err
	}
	return t.Solve(ctx, p.C, p.Rule)
}
