// Package verdict decides whether the boundary of a model is the one in a drawing.
//
// It first looks along our boundary for any line or edge that keeps to it, more than chance would have it.
// That finds the authors' pen without being told. It then looks the other way: at curves in that pen which we lack,
// at curves that are more like a boundary than the one we follow, and at the colours of the regions.
//
// Lengths are in the drawing's pixels.
package verdict

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/contour"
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

// longestBoundary bounds the work on a model that is all islands. It is many times what a plot can show.
const longestBoundary = 30_000

// comparison is the state of one call of [Judge.Compare].
type comparison struct {
	*Judge
	Finding
	model   Model
	tracer  *tracer
	tracks  []*track // one for each pair of classes that meet
	total   tally
	rows    []*row // of all tracks, in the order of nearest
	nearest *drawing.Nearest
	levels  []level
}

// Compare judges a model.
func (j *Judge) Compare(m Model) (*Finding, error) {
	grid := contour.Grid{Box: j.drawing.Bounds(), Cells: 48, Halvings: 2, Seeds: j.options.Seeds}
	c := &comparison{Judge: j, model: m, tracer: newTracer(m, grid, 1)}
	branches, err := c.tracer.boundary()
	if err != nil {
		return nil, err
	}
	branches, whole := shortened(branches)
	c.findTracks(branches)
	if err := c.dropMargins(); err != nil {
		return nil, err
	}
	c.recordTracks()
	c.Reason, err = c.decide()
	if c.Reason == Agrees && !whole {
		c.Reason = Ambiguous
	}
	return &c.Finding, err
}

// shortened returns as many of the branches as are within the limit on length, and whether that is all.
func shortened(branches []branch) ([]branch, bool) {
	length := 0
	for k, b := range branches {
		length += len(b.points)
		if length > longestBoundary {
			return branches[:k], false
		}
	}
	return branches, true
}

// findTracks finds the best track for each pair of classes.
func (c *comparison) findTracks(branches []branch) {
	for _, group := range byPair(branches) {
		t := c.bestTrack(group, c.cellOf)
		c.tracks = append(c.tracks, t)
		c.Cell = cmp.Or(c.Cell, t.cell)
	}
	for _, t := range c.tracks {
		// A short border has too few steps to show the grid that a longer one does.
		if t.cell != c.Cell && t.pen.strength() > 0 && t.cell == (r2.Vec{}) {
			t.measure(c.Cell, c.options.Tolerance)
			t.classify(c.options)
		}
	}
}

// recordTracks fills in the finding with what the tracks show.
func (c *comparison) recordTracks() {
	var points []r2.Vec
	for _, t := range c.tracks {
		for i, state := range t.states {
			r := &t.rows[i]
			if i == 0 || r.branch != t.rows[i-1].branch {
				c.Ours = append(c.Ours, nil)
			}
			c.Ours[len(c.Ours)-1] = append(c.Ours[len(c.Ours)-1], Point{r.at, state})
			c.rows = append(c.rows, r)
			points = append(points, r.at)
			c.total[state]++
			if state < On || !t.seen[i] {
				continue
			}
			c.Theirs = append(c.Theirs, t.point(i))
			c.Steps = append(c.Steps, r2.Scale(math.Copysign(t.errors[i], -t.offsets[i]), r.normal))
			if state != On {
				c.Strays = append(c.Strays, t.point(i))
			}
		}
	}
	c.nearest = drawing.NewNearest(c.drawing.Size, points)
}

// cellOf returns the cell of the staircase that a track follows. One grid serves all classes, and a graph has none.
func (c *comparison) cellOf(t *track) r2.Vec {
	if c.model.Shape == Graph || c.Cell != (r2.Vec{}) {
		return c.Cell
	}
	return t.findCell()
}
