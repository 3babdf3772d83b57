package result

// Verdict says whether a published claim is reproduced.
type Verdict string

// The verdicts.
const (
	Match    Verdict = "match"
	Mismatch Verdict = "mismatch"
	// Undecided is for a picture that does not show enough to tell.
	Undecided Verdict = "undecided"
)

// Published compares the result with what a publication printed and drew.
type Published struct {
	Verdict Verdict       `json:"verdict"` // Mismatch if any claim is one, known or not; else Undecided if any is
	Source  string        `json:"source,omitempty"`
	Values  []ValueClaim  `json:"values,omitempty"`
	Image   *PictureClaim `json:"image,omitempty"`
}

// Finding is the outcome of one claim.
type Finding struct {
	Verdict Verdict `json:"verdict"`
	// KnownMismatch is the config's reason for expecting this mismatch. It is empty for a match.
	KnownMismatch string `json:"known_mismatch,omitempty"`
	Note          string `json:"note,omitempty"` // what the numbers alone do not tell
}

// ValueClaim is one printed value, or list of values, beside ours.
type ValueClaim struct {
	Key     string `json:"key"`
	Printed string `json:"printed"`
	Got     any    `json:"got"` // as in result.json; nil when the result has no such value
	// Tolerance is how far Got may be from the printed number, in the units of Got; 0 asks for equality to rounding.
	// Of a list it is that of the entry that differs, or else the largest. It is nil if no numbers were compared.
	Tolerance *float64 `json:"tolerance,omitempty"`
	// Spread is set for a score that misses, if its rows were drawn without a seed.
	Spread *Spread `json:"spread,omitempty"`
	Finding
}

// Spread is how a score varies over many seeded splits, and where the printed one falls among them.
type Spread struct {
	Seeds      int     `json:"seeds"` // their number; they count from 0
	Min        float64 `json:"min"`
	Max        float64 `json:"max"`
	Mean       float64 `json:"mean"`
	SD         float64 `json:"sd"`
	Percentile float64 `json:"percentile"`
}

// PictureClaim is a published curve beside our boundary. It can be compared with ==, and so holds no slice.
type PictureClaim struct {
	File string `json:"file"`
	Finding
	// Reason is a word for the ground of a verdict other than Match, such as drawn-elsewhere or no-points.
	Reason string `json:"reason,omitempty"`
	// Diagnosis names the cause of a mismatch, if one is known that passes the verdict.
	Diagnosis string `json:"diagnosis,omitempty"`
	// The distance between the curves; nil when either has no boundary that can be seen in the picture.
	DistancePixels  *float64 `json:"distance_pixels"`
	DistanceData    *float64 `json:"distance_data"`
	TolerancePixels float64  `json:"tolerance_pixels,omitzero"`
	// Panel is the plot that shows the data, from 1 in reading order.
	Panel int `json:"panel,omitzero"`
	// Frame is the compared part of the picture in pixels: left, right, bottom, top.
	Frame [4]float64 `json:"frame,omitzero"`
	// Calibration has three points, each as pixel column, pixel row, x₁, x₂.
	Calibration [3][4]float64 `json:"calibration,omitzero"`
	// Features names those that are plotted, if the data has more. The model that was judged has only these.
	Features *[]string `json:"features,omitempty"`
	// CellPixels is the width and height of the grid's cells, if the boundary is drawn as a staircase.
	CellPixels [2]float64 `json:"cell_pixels,omitzero"`
	// A straight published line is x₂ = Slope·x₁ + Intercept or, if vertical, x₁ = VerticalAt.
	Slope      *float64 `json:"slope,omitempty"`
	Intercept  *float64 `json:"intercept,omitempty"`
	VerticalAt *float64 `json:"vertical_at,omitempty"`
}

// Unexpected reports whether f is a mismatch that the config does not record as known.
func (f Finding) Unexpected() bool { return f.Verdict == Mismatch && f.KnownMismatch == "" }

// Failed reports whether some mismatch is not a known one, and so should fail the run.
// A nil Published claims nothing and does not fail.
func (p *Published) Failed() bool {
	if p == nil {
		return false
	}
	for _, value := range p.Values {
		if value.Unexpected() {
			return true
		}
	}
	return p.Image != nil && p.Image.Unexpected()
}

// Undecided reports whether the picture could not be judged. A nil Published has none.
func (p *Published) Undecided() bool {
	return p != nil && p.Image != nil && p.Image.Verdict == Undecided
}
