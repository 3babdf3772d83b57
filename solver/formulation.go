package solver

// Formulation names the kind of machine. The conventions are LIBSVM's.
type Formulation string

// The formulations. The zero value means CSVC.
const (
	// CSVC separates two classes, at the cost C for each unit of slack.
	CSVC Formulation = "c-svc"
	// NuSVC separates two classes. At most the share Nu of the rows is inside the margin, and at least that
	// share supports it. The result is scaled so that its margins are ±1.
	NuSVC Formulation = "nu-svc"
	// EpsilonSVR fits Y, at the cost C for each unit by which a row is further than Epsilon from the fit.
	EpsilonSVR Formulation = "epsilon-svr"
	// NuSVR fits Y and finds the tube's width, so that at most the share Nu of the rows is outside it.
	NuSVR Formulation = "nu-svr"
	// OneClass finds a region, g(x) > 0, that leaves out at most the share Nu of the rows.
	// It has 0 ≤ α ≤ 1 and Σα = νn.
	OneClass Formulation = "one-class"
)

// Loss says what a slack ξ costs.
type Loss string

// The losses. The zero value means Hinge.
const (
	Hinge        Loss = "hinge"         // Cξ
	SquaredHinge Loss = "squared-hinge" // Cξ², for CSVC and EpsilonSVR
)

// Bias says how the constant b of the decision function is chosen.
type Bias string

// The kinds of bias. The zero value means FreeBias, and the others are for CSVC and EpsilonSVR.
const (
	FreeBias      Bias = "free"      // b costs nothing
	PenalisedBias Bias = "penalised" // b costs ½b², as in LIBLINEAR
	NoBias        Bias = "none"      // b = 0
)

func (f Formulation) classifies() bool { return f == CSVC || f == NuSVC }
func (f Formulation) regresses() bool  { return f == EpsilonSVR || f == NuSVR }
func (f Formulation) usesNu() bool     { return f == NuSVC || f == NuSVR || f == OneClass }
func (f Formulation) usesC() bool      { return f == CSVC || f.regresses() }
