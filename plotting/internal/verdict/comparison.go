package verdict

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/contour"
	"github.com/svmlab/svmlab/plotting/internal/drawing"
)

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
