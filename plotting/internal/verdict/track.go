package verdict

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// track is the course of one pen along a strip.
type track struct {
	*strip
	pen pen
	// By row: where the course is, whether the pen is seen there, and how far that is from where our boundary,
	// drawn as the authors drew theirs, would be.
	offsets []float64
	seen    []bool
	errors  []float64
	states  []State
	// coverage is the share of rows in which the pen is seen, and chance the same for courses beside this one.
	coverage, chance float64
	// density is the mean number of places in a row where the pen is seen.
	density float64
	// onTop says that the pen is drawn over the markers.
	onTop bool
	// cell is that of the staircase, or zero, and placing says how the staircase lies on it.
	cell    r2.Vec
	placing placing
}

// The rewards for a row in which a course meets the pen, and the cost of moving it by one column.
// Our own boundary gets the benefit of the doubt, so that a margin beside it does not draw the course away.
const (
	nearReward = 1
	farReward  = 0.55
	moveCost   = 0.16
)

// follow finds the course that meets the pen in the most rows and moves the least, by dynamic programming.
func (s *strip) follow(p pen, tolerance float64) *track {
	n := len(s.rows)
	t := &track{strip: s, pen: p, offsets: make([]float64, n), seen: make([]bool, n)}
	found := make([][]float64, n)
	from := make([][columns]uint8, n)
	inner := geometry.Grow(s.drawing.Bounds(), -1)
	var scores [columns]float32
	ends := make([]int, n) // the best column of each row
	for i := range s.rows {
		r := &s.rows[i]
		if i > 0 && r.branch != s.rows[i-1].branch {
			clear(scores[:])
		}
		spread(&scores, &from[i])
		var rewards [columns]float32
		p.find(r, func(centroid float64) {
			offset := offsetOf(centroid)
			at := r.point(offset)
			// The gap between two lines passes for a line in the colour of the background.
			gap := p.kind == drawing.Line &&
				s.drawing.FromBackground(at, r.colors[nearestColumn(centroid)]) < 0.2*p.strength()
			if gap || !geometry.Inside(inner, at) {
				return
			}
			found[i] = append(found[i], offset)
			reward := float32(farReward)
			if math.Abs(offset) <= tolerance {
				reward = nearReward
			}
			if s.drawing.Cover(at) != drawing.Open {
				reward *= 0.6
			}
			column := nearestColumn(centroid)
			rewards[column-1] = 0.8 * reward
			rewards[column] = reward
			rewards[column+1] = 0.8 * reward
		})
		for column := range scores {
			// Where nothing is seen, the course drifts back to our boundary.
			scores[column] += rewards[column] - 1e-3*float32(max(column-middle, middle-column))
			if scores[column] > scores[ends[i]] {
				ends[i] = column
			}
		}
	}
	column := 0
	for i := n - 1; i >= 0; i-- {
		if i == n-1 || s.rows[i].branch != s.rows[i+1].branch {
			column = ends[i]
		}
		t.offsets[i], t.seen[i] = nearest(found[i], offsetOf(float64(column)), 1)
		column = int(from[i][column])
	}
	t.measureCoverage(found)
	return t
}

// spread lets each column take the score of another, less the cost of the move, and records which it took.
func spread(scores *[columns]float32, from *[columns]uint8) {
	for column := range from {
		from[column] = uint8(column)
	}
	for column := 1; column < columns; column++ {
		if moved := scores[column-1] - moveCost; moved > scores[column] {
			scores[column], from[column] = moved, from[column-1]
		}
	}
	for column := columns - 2; column >= 0; column-- {
		if moved := scores[column+1] - moveCost; moved > scores[column] {
			scores[column], from[column] = moved, from[column+1]
		}
	}
}

// nearest returns the offset that is nearest to want, if one is within reach, and otherwise want.
func nearest(offsets []float64, want, reach float64) (best float64, ok bool) {
	best = want
	for _, offset := range offsets {
		if miss := math.Abs(offset - want); miss <= reach {
			best = offset
			reach = miss
			ok = true
		}
	}
	return best, ok
}

// measureCoverage compares the course with others beside it.
// Among dots, seams or crowded markers any course meets much ink.
func (t *track) measureCoverage(found [][]float64) {
	var open, covered []int
	for i := range t.rows {
		t.density += float64(len(found[i])) / float64(len(t.rows))
		switch t.drawing.Cover(t.point(i)) {
		case drawing.Open:
			open = append(open, i)
		case drawing.ByMarker:
			covered = append(covered, i)
		case drawing.ByLegend:
		}
	}
	coverage := func(rows []int, shift float64) float64 {
		count := 0.0
		for _, i := range rows {
			if _, ok := nearest(found[i], t.offsets[i]+shift, 1.25); ok {
				count++
			}
		}
		return count / float64(max(len(rows), 1))
	}
	chance := func(rows []int) float64 {
		var beside []float64
		for _, shift := range [...]float64{2.5, 4.5, 6.5, 8.5} {
			shift += float64(t.pen.flank) / perPixel
			beside = append(beside, coverage(rows, shift), coverage(rows, -shift))
		}
		return quantile.Of(beside, 0.4) // margins may take up half of them
	}
	t.coverage, t.chance = coverage(open, 0), chance(open)
	if len(covered) < 2*int(t.drawing.Shortest()) {
		return
	}
	over, beside := coverage(covered, 0), chance(covered)
	t.onTop = t.pen.kind == drawing.Line && over > 0.85 && over > 0.55+beside &&
		!t.drawing.IsMarkerColor(t.pen.background.Plus(1, t.pen.contrast))
	if t.onTop && len(covered) > len(open) {
		t.coverage, t.chance = over, beside
	}
}

// point returns where the course is in a row.
func (t *track) point(i int) r2.Vec { return t.rows[i].point(t.offsets[i]) }

// stretches yields each greatest range of rows of one branch that starts and ends with a row that holds,
// and has no more than gap rows together that do not.
func (s *strip) stretches(gap int, holds func(i int) bool) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		from, last := -1, -1
		for i := range s.rows {
			if from >= 0 && (i-last > gap+1 || s.rows[i].branch != s.rows[from].branch) {
				if !yield(from, last+1) {
					return
				}
				from = -1
			}
			if holds(i) {
				if from < 0 {
					from = i
				}
				last = i
			}
		}
		if from >= 0 {
			yield(from, last+1)
		}
	}
}

// isSeen reports whether the pen is seen on the course in a row.
func (t *track) isSeen(i int) bool { return t.seen[i] }
