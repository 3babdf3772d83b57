package verdict

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
)

// bestTrack tries each pen that is seen along the branches. The best keeps nearest to them for longest,
// and of those that do about as well, the boldest.
func (j *Judge) bestTrack(branches []branch, grid func(*track) r2.Vec) *track {
	s := newStrip(j.drawing, branches)
	tracks := j.tracksOf(s, grid)
	if lattice := j.drawing.Lattice; lattice != nil && j.options.Ink == nil {
		shaded := j.tracksOf(newStrip(lattice.Shading, branches), func(*track) r2.Vec { return lattice.Pitch })
		tracks = append(tracks, slices.DeleteFunc(shaded, func(t *track) bool { return t.pen.kind != drawing.Edge })...)
	}
	score := func(t *track) float64 {
		count := tallyOf(t.states)
		return float64(count[On]) + 0.7*float64(count[Near]) + 0.4*float64(count[Beside])
	}
	most := 0.0
	for _, t := range tracks {
		most = max(most, score(t))
	}
	good := slices.DeleteFunc(slices.Clone(tracks), func(t *track) bool { return score(t) < 0.85*most })
	if most == 0 {
		return s.blank(j.options)
	}
	faults := func(t *track) float64 {
		count := tallyOf(t.states)
		return math.Floor(25 * float64(count[Near]+count[Beside]) / float64(count.drawn()))
	}
	boldness := func(t *track) float32 {
		if t.strip != s {
			return 0 // shading places a boundary only to within its pitch
		}
		return t.pen.strength()
	}
	best := slices.MaxFunc(good, func(a, b *track) int {
		return cmp.Or(cmp.Compare(faults(b), faults(a)), cmp.Compare(boldness(a), boldness(b)))
	})
	if k := slices.IndexFunc(tracks, best.isRefinedBy); k >= 0 {
		best = tracks[k]
	}
	// Under a translucent legend, or over another fill, the same curve shows as another pen.
	for _, t := range tracks {
		for i, state := range t.states {
			if state == On && best.states[i] == Bare && t.strip == best.strip {
				best.states[i] = Hidden
			}
		}
	}
	return best
}

// tracksOf returns the tracks in a strip that chance and the grid lines do not account for.
func (j *Judge) tracksOf(s *strip, grid func(*track) r2.Vec) (tracks []*track) {
	tolerance := j.options.Tolerance
	for _, p := range s.pens(tolerance) {
		if !j.allows(p) {
			continue
		}
		t := s.follow(p, tolerance)
		t.measure(grid(t), tolerance)
		t.classify(j.options)
		if t.beatsChance() && !t.onRules() && !t.isGradient() && !j.isTooFaint(t) {
			tracks = append(tracks, t)
		}
	}
	return tracks
}

// isRefinedBy reports whether t is a staircase with a smooth, solid line drawn through its cells.
// That line places their boundary more finely.
func (t *track) isRefinedBy(line *track) bool {
	// The seam of a staircase is a line too, and its steps may have gone unnoticed.
	smooth := line.pen.kind == drawing.Line && line.cell == (r2.Vec{}) && line.roughness() < 0.25
	if t.cell == (r2.Vec{}) || !smooth || line.coverage < 0.85 || line.solidity() < 0.9 || line.pen.strength() < 60 {
		return false
	}
	within := 0
	for i, offset := range line.offsets {
		if math.Abs(offset-t.offsets[i]) < max(t.cell.X, t.cell.Y) {
			within++
		}
	}
	return 10*within > 9*len(line.offsets)
}
