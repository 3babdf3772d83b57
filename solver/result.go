package solver

import "fmt"

// Result is a solution of the dual and its proof. Slices by row, and Model, are nil when the status is NotSeparable.
// For NuSVC everything is scaled so that the margins are ±1.
type Result struct {
	Status Status
	// C is the bound used: +Inf for the hard margin, 1 for OneClass,
	// and for NuSVC the C at which CSVC has this solution.
	C       float64
	Epsilon float64 // the half-width of a regression's tube
	Model   *Model  // with a free bias, Model.B is the multiplier of the equality

	Coef    []float64 // by row: its signed coefficient in g, which is αy, α − α* or α
	Alpha   []float64 // by row: |Coef|, exactly 0 or the bound where it is at one
	Bounded []bool    // by row: whether α is at its upper bound
	Slack   []float64 // by row: ξ, exactly 0 where the optimality conditions say so
	// Decision is g(xᵢ) for each training row. In classification the multiplier of αᵢ ≥ 0 is
	// max(0, yᵢg(xᵢ) − 1), and that of αᵢ ≤ C is the slack. With a tolerance above 1e-6, on more than
	// a thousand rows of many features, a row that is proved to have α = 0 and no slack may have only six digits.
	Decision []float64

	// Objective is the dual's, as LIBSVM prints it: ½αᵀQα − Σα for CSVC, ½αᵀQα for NuSVC and OneClass, and
	// ½αᵀQα − Σy·Coef for regression, to which EpsilonSVR adds εΣα.
	// The squared hinge adds Σα²/4C, and a penalised bias ½b².
	Objective  float64
	DualityGap float64 // primal less dual objective; zero at the optimum
	Violation  float64 // of the optimality conditions, in LIBSVM's measure
	Margin     float64 // 2/‖w‖ in feature space; 0 if w = 0 or the kernel is indefinite

	SupportVectors int // rows with α > 0
	AtBound        int // rows that are Bounded
	Iterations     int // working sets solved

	// Limit is set if MaxAlpha or MeanAlpha met classes that are not separable.
	// The model is then that of every C from this one on.
	Limit bool
	// Overlap lists rows, counted from 0, whose two classes' convex hulls meet in feature space or, with NoBias,
	// whose images y·φ(x) have the origin in their hull. It is set with NotSeparable and Limit.
	Overlap []int
	// Warnings are sentences for the user.
	Warnings []string
	// Notes are the same sentences, each with the field that it concerns.
	Notes []Warning
}

func (r *Result) warn(field, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	r.Warnings = append(r.Warnings, text)
	r.Notes = append(r.Notes, Warning{Field: field, Text: text})
}
