// Package solver trains two-class support vector machines exactly. With Qᵢⱼ = yᵢyⱼK(xᵢ, xⱼ), it solves the dual
//
//	minimise ½ αᵀQα − Σαᵢ   subject to   Σαᵢyᵢ = 0,  0 ≤ αᵢ ≤ C
//
// by projected gradients and face minimisation, and returns the answer with its proof:
// the duality gap and the violation of the optimality conditions, recomputed from α.
package solver

import (
	"cmp"
	"context"
	"math"
	"runtime"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/sparse"
)

// Defaults of Settings.
const (
	DefaultTolerance  = 1e-8
	DefaultCacheBytes = 1 << 30
)

// maxMagnitude bounds kernel values and C, so that the products of a few cannot overflow.
const maxMagnitude = 1e70

// Rule says how the bound C is chosen.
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
	C      float64 // used if Rule is Fixed
	Rule   Rule
	// Weights, if not nil, bounds row i by C·Weights[i].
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
	// Tolerance is the largest violation of the optimality conditions, in LIBSVM's measure.
	Tolerance float64
	// MaxIterations limits the number of working sets. The default is 10,000 plus the number of rows.
	MaxIterations int
	// Threads defaults to runtime.GOMAXPROCS.
	Threads int
	// CacheBytes bounds the memory for kernel columns. Columns that are as quick to compute as to read are not kept.
	CacheBytes int64
	// Progress, if not nil, is called often, from the goroutine that is solving.
	Progress func(Progress)
}

// Progress describes a search that is under way.
type Progress struct {
	Iterations     int
	SupportVectors int
	Violation      float64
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

func (p Problem) validate() error {
	if isNil(p.X) {
		return fieldErrorf("X", "the problem has no data: X is nil")
	}
	rows, _ := p.X.Dims()
	if len(p.Y) != rows {
		return fieldErrorf("Y", "there are %d labels in Y for %d rows in X", len(p.Y), rows)
	}
	if p.Weights != nil && len(p.Weights) != rows {
		return fieldErrorf("Weights", "there are %d Weights for %d rows in X", len(p.Weights), rows)
	}
	positive := 0
	for i, y := range p.Y {
		if y != 1 && y != -1 {
			return fieldErrorf("Y", "label Y[%d] is %g, not +1 or -1", i, y)
		}
		if y == 1 {
			positive++
		}
	}
	if positive == 0 || positive == rows {
		return fieldErrorf("Y", "training needs rows of both classes")
	}
	for i, w := range p.Weights {
		if !inRange(w) {
			return fieldErrorf("Weights", "weight %d is %g: it must lie between %g and %g", i, w, 1/maxMagnitude, maxMagnitude)
		}
	}
	if cmp.Or(p.Formulation, CSVC) != CSVC || cmp.Or(p.Loss, Hinge) != Hinge || cmp.Or(p.Bias, FreeBias) != FreeBias {
		return fieldErrorf("Formulation", "only C-SVC with the hinge loss and a free bias can be solved")
	}
	if err := p.Kernel.Validate(); err != nil {
		return fieldErrorf("Kernel", "%v", err)
	}
	return nil
}

func isNil(x mat.Matrix) bool {
	return x == nil || x == (*mat.Dense)(nil) || x == (*sparse.Matrix)(nil)
}

func inRange(v float64) bool { return 1/maxMagnitude <= v && v <= maxMagnitude }

func (s Settings) withDefaults(rows int) (Settings, error) {
	if !(s.Tolerance >= 0) || math.IsInf(s.Tolerance, 0) || s.MaxIterations < 0 || s.Threads < 0 || s.CacheBytes < 0 {
		return s, fieldErrorf("Tolerance", "solver settings must be finite and not negative")
	}
	s.Tolerance = cmp.Or(s.Tolerance, DefaultTolerance)
	s.MaxIterations = cmp.Or(s.MaxIterations, 10_000+rows)
	s.Threads = cmp.Or(s.Threads, runtime.GOMAXPROCS(0))
	s.CacheBytes = cmp.Or(s.CacheBytes, DefaultCacheBytes)
	return s, nil
}
