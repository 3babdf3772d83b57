package verdict

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// Grid lines, dots, heat maps and noise all offer ink along our boundary. These tests tell them from a drawn curve.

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

// beatsChance reports whether the pen follows the course more than it could by chance.
// Where it draws a mesh, there is a staircase along any course.
func (t *track) beatsChance() bool {
	mesh := t.cell != (r2.Vec{}) && t.pen.kind == drawing.Line && t.density > 2.5*t.coverage
	return t.coverage >= 0.2+1.8*t.chance && !mesh
}

// isPlain reports whether the track is bold or unbroken enough to be their boundary, with no other sign of that.
func (t *track) isPlain() bool { return t.coverage > 0.8 || t.pen.strength() > 30 && !t.isRagged() }

// isRagged reports whether the course hops from one scrap of ink to the next, as it can through text or clutter.
func (t *track) isRagged() bool {
	run, shortest := t.longestRun(), t.drawing.Shortest()
	scraps := t.coverage < 0.6 && t.solidity() > 0.9 && run < shortest
	// The more gaps it has, the smoother it must be.
	return scraps || run < 3*shortest && t.coverage < 0.9 && t.roughness() > max(0.65, t.coverage)
}

// longestRun is the most rows together in which the pen is seen.
func (t *track) longestRun() (longest float64) {
	for from, to := range t.stretches(1, t.isSeen) {
		longest = max(longest, float64(to-from))
	}
	return longest
}
