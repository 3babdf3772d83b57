package solver

import "slices"

// Status says what kind of answer a Result holds.
type Status string

const (
	// Optimal is the minimum, to the tolerance or, with a warning, as nearly as float64 allows.
	Optimal Status = "optimal"
	// Stationary meets the optimality conditions, but the kernel is indefinite and a lower point may exist.
	Stationary Status = "stationary"
	// NotSeparable means that no hard margin exists. Result.Overlap is the proof.
	NotSeparable Status = "not_separable"
	// IterationLimit is not a solution: the iterations or the digits ran out, as the warnings say.
	IterationLimit Status = "iteration_limit"
)

// Converged reports whether s is Optimal or Stationary.
func (s Status) Converged() bool { return s == Optimal || s == Stationary }

// Worse returns the worse of two statuses. From best to worst they are Optimal, Stationary, IterationLimit,
// NotSeparable, and any status that this package does not know, the empty one included.
func Worse(a, b Status) Status {
	if b.rank() > a.rank() {
		return b
	}
	return a
}

func (s Status) rank() int {
	known := []Status{Optimal, Stationary, IterationLimit, NotSeparable}
	if at := slices.Index(known, s); at >= 0 {
		return at
	}
	return len(known)
}
