package verdict

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// State is what the picture shows at one point of our boundary.
type State uint8

// The states of a point.
const (
	Hidden State = iota // something may lie over their curve
	Bare                // nothing is drawn here or beside
	On                  // their curve is within the tolerance
	Near                // it is just outside
	Beside              // it is well outside
)

// mismatchDistance is the distance beyond which a curve is surely not ours.
func (o Options) mismatchDistance() float64 { return 1.5*o.Tolerance + o.Uncertainty }

// tally counts points by state.
type tally [Beside + 1]int

func tallyOf(states []State) (t tally) {
	for _, s := range states {
		t[s]++
	}
	return t
}

// drawn counts the points along which their curve was seen.
func (t tally) drawn() int { return t[On] + t[Near] + t[Beside] }

// visible counts the points at which it would have been seen.
func (t tally) visible() int { return t.drawn() + t[Bare] }

// blank returns the track of a strip along which nothing is drawn.
func (s *strip) blank(options Options) *track {
	n := len(s.rows)
	t := &track{strip: s, offsets: make([]float64, n), seen: make([]bool, n), errors: make([]float64, n)}
	t.classify(options)
	return t
}

// classify sets the states.
func (t *track) classify(options Options) {
	t.states = make([]State, len(t.rows))
	for i := range t.rows {
		if !t.hides(i, options.Tolerance) {
			t.states[i] = Bare
		}
	}
	counts := func(i int) bool {
		cover := t.drawing.Cover(t.point(i))
		if t.seen[i] && t.errors[i] > options.Tolerance && t.isAstray(i) {
			return false
		}
		return t.seen[i] && (cover == drawing.Open || t.onTop && cover == drawing.ByMarker)
	}
	// Their curve is believed where it is seen for some way together, or is dashed all along.
	for from, to := range t.stretches(int(t.drawing.DashGap()), t.isSeen) {
		for from < to {
			until := t.unbrokenUntil(from, to)
			t.classifyStretch(from, until, counts, options)
			from = until
		}
	}
}

// isAstray reports whether the course, having left our boundary in a row, is on something that is no boundary:
// a grid line, the side of a marker, or the straight end of the fills.
func (t *track) isAstray(i int) bool {
	if rule, near := t.drawing.OnRule(t.point(i), 1.5); near && rule.Kind == t.pen.kind {
		return true
	}
	if t.pen.kind != drawing.Edge {
		return false
	}
	upright := func(other int) bool {
		chord := r2.Sub(t.point(min(max(other, 0), len(t.rows)-1)), t.point(i))
		return min(math.Abs(chord.X), math.Abs(chord.Y)) < 0.4 && r2.Norm(chord) > 6
	}
	beyond := t.cell == (r2.Vec{}) && !geometry.Inside(geometry.Grow(t.drawing.DataBox, 4), t.point(i))
	return !t.isClear(i, t.offsets[i]) || beyond && (upright(i-10) || upright(i+10))
}

// unbrokenUntil returns the row, at most to, at which the course jumps to another curve.
func (t *track) unbrokenUntil(from, to int) int {
	jump := 3 + max(t.cell.X, t.cell.Y)
	previous := from
	for i := from + 1; i < to; i++ {
		if !t.seen[i] {
			continue
		}
		if math.Abs(t.offsets[i]-t.offsets[previous]) > jump+0.3*float64(i-previous) {
			return i
		}
		previous = i
	}
	return to
}

// classifyStretch sets the states of a range of rows, unless too few of them count for it to be a curve.
func (t *track) classifyStretch(from, to int, counts func(int) bool, options Options) {
	near, far := 0, 0
	for i := from; i < to; i++ {
		if counts(i) && t.errors[i] <= options.Tolerance {
			near++
		} else if counts(i) {
			far++
		}
	}
	if near < 4 && float64(far) < 0.6*t.drawing.Shortest() {
		return
	}
	state := Hidden
	for i := from; i < to; i++ {
		switch {
		case !t.seen[i] && t.states[i] == Bare: // between dashes
			t.states[i] = state
			continue
		case !counts(i):
			continue
		case t.errors[i] <= options.Tolerance:
			state = On
		case t.errors[i] <= options.mismatchDistance():
			state = Near
		default:
			state = Beside
		}
		t.states[i] = state
	}
	t.hideSwerves(from, to)
}

// hideSwerves discounts brief departures from our boundary, which are round a ring or along a line that crosses.
func (t *track) hideSwerves(from, to int) {
	for first := from; first < to; {
		swerved, last := 0, first
		for ; last < to && t.states[last] != On; last++ {
			if t.states[last] >= Near && t.seen[last] {
				swerved++
			}
		}
		if swerved < 7 && t.cell == (r2.Vec{}) || swerved < 3 {
			clear(t.states[first:last])
		}
		first = last + 1
	}
}

// hides reports whether something lies on our boundary in a row, so that their curve might not be seen there.
func (t *track) hides(i int, tolerance float64) bool {
	r, d := &t.rows[i], t.drawing
	if !geometry.Inside(geometry.Grow(d.Bounds(), -3), r.at) {
		return true
	}
	if !t.isClear(i, 0) || !t.isClear(i, t.offsets[i]) {
		return true
	}
	if t.pen.strength() == 0 {
		return false
	}
	span := min(int(perPixel*max(tolerance, t.clearance())), reach)
	for column := middle - span; column <= middle+span; column++ {
		if d.FromBackground(r.at, r.colors[column]) > max(0.6*t.pen.strength(), 30) {
			return true
		}
	}
	return false
}

// clearance is how far to either side of a curve the picture must be clear for that curve to be seen.
func (t *track) clearance() float64 {
	if t.pen.kind == drawing.Edge {
		return 3.5
	}
	return 1.5
}

// isClear reports whether no marker or legend is at an offset in a row.
func (t *track) isClear(i int, offset float64) bool {
	open := func(shift float64) bool { return t.drawing.Cover(t.rows[i].point(offset+shift)) == drawing.Open }
	return open(-t.clearance()) && open(0) && open(t.clearance())
}

// solidity is the share of their curve that is inked, where it runs along ours.
func (t *track) solidity() float64 {
	inked, all := 0.0, 1e-9
	for i, s := range t.states {
		if s >= On {
			all++
			if t.seen[i] {
				inked++
			}
		}
	}
	return inked / all
}
