// Package verdict decides whether the boundary of a model is the one in a drawing.
//
// It first looks along our boundary for any line or edge that keeps to it, more than chance would have it.
// That finds the authors' pen without being told. It then looks the other way: at curves in that pen which we lack,
// at curves that are more like a boundary than the one we follow, and at the colours of the regions.
//
// Lengths are in the drawing's pixels. The code uses these words:
//
//   - Ours is the model's boundary, and theirs the published one.
//   - A strip is the picture resampled along our boundary, so that the boundary runs down its middle.
//     Each of its rows is a cross-section.
//   - A pen is a style of line or edge: its colour, contrast and width.
//   - A track is the best path of one pen through a strip, and its course is where that path runs.
//   - A stray is a piece of their drawing that ours does not account for.
//
// Start at [Judge.Compare], in comparison.go. The grounds for a verdict are weighed in decide.go.
package verdict

import (
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
)

// Reason is the ground for a verdict.
type Reason int

// The reasons for a match, for a mismatch and, from NoBoundary on, for neither.
const (
	Agrees Reason = iota

	DrawnElsewhere // their boundary is away from ours
	OutOfFrame     // we have no boundary in the plot, and they have
	MissingBranch  // they have a branch that we lack
	ExtraBranch    // we have a branch that they lack
	OtherLevel     // ours runs along their margin or another of their contours
	WrongRegion    // an area has the colour of another class

	NoBoundary // none is drawn, or none can be seen
	Covered    // too little of ours is in the open
	Borderline // theirs is just outside the tolerance
	Ambiguous  // ours follows a curve that may not be their boundary
	AmongBands // ours is one of several contours, and none of them stands out as their boundary
)

func (r Reason) isMismatch() bool { return r != Agrees && r < NoBoundary }

// Options holds what the user knows.
type Options struct {
	// Tolerance is the distance allowed.
	Tolerance float64
	// Uncertainty is how far the calibration may be out. A mismatch must exceed the tolerance by that much more.
	Uncertainty float64
	// Ink, unless nil, says whether a line that adds a colour to a background may be the boundary.
	Ink func(background, added drawing.Color) bool
	// Dashed says that the boundary is dashed.
	Dashed bool
	// Seeds are places where a model may have small islands.
	Seeds []r2.Vec
}

// Judge compares models with one drawing. It is safe for concurrent use.
type Judge struct {
	drawing *drawing.Drawing
	options Options
	curves  []drawing.Curve // those that may be the boundary
	guide   func() *guide
}

// New returns a judge of d.
func New(d *drawing.Drawing, options Options) *Judge {
	j := &Judge{drawing: d, options: options}
	curves := d.Curves
	if d.Lattice != nil {
		curves = slices.Concat(curves, d.Lattice.Shading.Curves)
	}
	for _, c := range curves {
		if j.allows(pen{kind: c.Kind, contrast: c.Contrast, background: c.Color.Minus(c.Contrast)}) {
			j.curves = append(j.curves, c)
		}
	}
	j.guide = sync.OnceValue(j.newGuide)
	return j
}

func (j *Judge) allows(p pen) bool {
	return j.options.Ink == nil || p.kind == drawing.Line && j.options.Ink(p.background, p.contrast)
}

// Point is a point of our boundary, and what the picture shows there.
type Point struct {
	At    r2.Vec
	State State
}

// Finding is the outcome of a comparison.
type Finding struct {
	Reason Reason
	// Ours has the branches of our boundary, with points a pixel apart.
	Ours [][]Point
	// Theirs holds points of their boundary, and Strays those of them, or of their regions, that disagree with ours.
	Theirs, Strays []r2.Vec
	// Steps lead from points of one boundary to the other. Within a staircase's cells they are zero.
	Steps []r2.Vec
	// Where is a place that shows the reason, unless the two agree or there is no boundary.
	Where r2.Vec
	// Cell is that of the grid on which their boundary was drawn, or zero if none shows.
	Cell r2.Vec
}
