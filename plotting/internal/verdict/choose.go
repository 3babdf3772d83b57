package verdict

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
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

// isTooFaint reports whether a track is too faint and too broken to be believed, in a picture that has a bold curve.
// Seams, dots and the ripples of JPEG offer such a track along any course.
func (j *Judge) isTooFaint(t *track) bool {
	least := 0.8
	if t.pen.kind == drawing.Edge {
		least = 0.6
	}
	return t.coverage < least && slices.ContainsFunc(j.curves, func(c drawing.Curve) bool {
		return c.Extent > 2*j.drawing.Shortest() && 0.25*c.Contrast.Norm() > t.pen.strength() && t.pen.strength() < 32
	})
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

// roughness is the mean distance of the course from the chord between its neighbours a few rows away.
func (t *track) roughness() float64 {
	const span = 4
	sum, count := 0.0, 1e-9
	for i := span; i < len(t.rows)-span; i++ {
		if t.seen[i-span] && t.seen[i] && t.seen[i+span] && t.rows[i-span].branch == t.rows[i+span].branch {
			sum += math.Abs(t.offsets[i] - (t.offsets[i-span]+t.offsets[i+span])/2)
			count++
		}
	}
	return sum / count
}

// onRules reports whether the course mostly follows a grid line, an axis or a row of a lattice's dots.
func (t *track) onRules() bool {
	line, solidity := t.pen.kind == drawing.Line, t.solidity()
	dotted := line && solidity < 0.55 && t.pen.strength() < 80
	if t.drawing.Lattice != nil {
		if line && solidity < 0.5 || dotted {
			return true
		}
		dotted = line && (solidity < 0.9 || t.density > 2*t.coverage)
	}
	balance := 0
	for i, s := range t.states {
		if s < On {
			continue
		}
		rule, near := t.drawing.OnRule(t.point(i), 1.5)
		ruled := near && rule.Kind == t.pen.kind && t.pen.strength() < 1.5*rule.Contrast.Norm()
		if n := t.rows[i].normal; ruled || dotted && min(math.Abs(n.X), math.Abs(n.Y)) < 0.02 {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0
}

// isGradient reports whether the pen is only the steepest or the palest part of a smooth heat map. The contrast of
// a true line or edge hardly grows when it is read from further away, and that of a gradient does.
func (t *track) isGradient() bool {
	if max(t.cell.X, t.cell.Y) > 8 {
		return false // a coarse staircase may be shaded across its cells
	}
	var growths []float32
	for i := range t.rows {
		if !t.seen[i] {
			continue
		}
		r, column := &t.rows[i], nearestColumn(middle+perPixel*t.offsets[i])
		near, far := r.step(column, stepSpan), r.step(column, margin)
		if t.pen.kind == drawing.Line {
			near, _ = r.ink(column, margin/2)
			far, _ = r.ink(column, margin)
		}
		growths = append(growths, far.Norm()/(near.Norm()+1))
	}
	broad := t.pen.flank == flanks[len(flanks)-1] && t.pen.strength() < 25
	return broad || quantile.Of(growths, 0.4) > 1.9 && t.pen.strength() < 60
}
