package qp

import "fmt"

// ExitFlag says why Solve stopped. The values are quadprog's.
type ExitFlag int

// The exit flags.
const (
	Optimal        ExitFlag = 1  // the optimality conditions hold
	IterationLimit ExitFlag = 0  // iterations or digits ran out before anything was proved
	Infeasible     ExitFlag = -2 // no point satisfies the constraints
	Unbounded      ExitFlag = -3 // the objective falls without limit on the feasible set
	NonConvex      ExitFlag = -6 // H has negative curvature that the equalities allow
)

// String returns the flag's meaning in a word or two.
func (f ExitFlag) String() string {
	switch f {
	case Optimal:
		return "optimal"
	case IterationLimit:
		return "iteration limit"
	case Infeasible:
		return "infeasible"
	case Unbounded:
		return "unbounded"
	case NonConvex:
		return "non-convex"
	}
	return fmt.Sprintf("ExitFlag(%d)", int(f))
}

// Result holds quadprog's outputs. Whatever the flag, every number is finite
// and X and the multipliers have their full lengths.
type Result struct {
	ExitFlag ExitFlag
	// X is the minimiser, exactly on the bounds that are active. For Unbounded
	// it is a feasible point, for IterationLimit the best point found, and for
	// Infeasible and NonConvex the starting point.
	X []float64
	// Objective is ½ XᵀHX + FᵀX, quadprog's fval. For Optimal it is taken before X is rounded.
	Objective float64
	// Lambda holds the Lagrange multipliers at X. They are zero for Infeasible,
	// Unbounded and NonConvex.
	Lambda Multipliers
	// Ray is set for Unbounded: X + t·Ray is feasible for every t ≥ 0, and the
	// objective falls along it without limit. Its largest entry has size 1.
	Ray []float64

	// Iterations counts the outer iterations.
	Iterations int
	// Algorithm is the search that led to the answer: "projected-gradient" or "augmented-lagrangian".
	// It is "active-set" if the method that finishes every search had to work alone.
	Algorithm string
	// FirstOrderOptimality is the largest entry of the Lagrangian's gradient or
	// product of a multiplier with its inequality's slack.
	FirstOrderOptimality float64
	// ConstraintViolation is the most by which X breaks a constraint.
	ConstraintViolation float64
	// Message explains the exit flag in a sentence.
	Message string
	// Warnings are sentences on what Solve changed or could not reach.
	Warnings []string
}

// Multipliers are Lagrange multipliers with MATLAB's signs:
//
//	H·x + F + Aᵀ·Inequality + Aeqᵀ·Equality − Lower + Upper = 0
//
// with Inequality, Lower and Upper ≥ 0. For the SVM dual, Equality[0] is the
// offset b.
type Multipliers struct {
	Inequality   []float64 // quadprog's ineqlin
	Equality     []float64 // quadprog's eqlin
	Lower, Upper []float64
}
