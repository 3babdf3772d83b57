package digitise

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Most markers look the same after half a turn about their point, and so does a line through it.
// That fixes the map's origin, which templates alone cannot: they fit as well with every point off by the same step.

// leastSymmetry parts discs, squares and crosses from triangles.
const leastSymmetry = 0.75

// centreOfSymmetry returns the offset from the middle of a patch, within reach, about which half a turn changes it
// least. It also returns the correlation of the patch with itself so turned, or 0 if the best offset is out of reach
// or the patch shows only a line.
func (e edges) centreOfSymmetry(reach int) (offset r2.Vec, symmetry float64) {
	if e.isLine() {
		return r2.Vec{}, 0
	}
	side, shifts := e[0].width, 2*reach+1 // a shift of the turned patch is twice that of the centre
	likeness := newPlane(2*shifts+1, 2*shifts+1)
	for _, part := range e {
		turned := plane{side, side, slices.Clone(part.values)}
		slices.Reverse(turned.values)
		for i := range likeness.values {
			dx, dy := i%likeness.width-shifts, i/likeness.width-shifts
			n := side - max(dx, -dx)
			for y := max(dy, 0); y < min(side, side+dy) && n > 0; y++ {
				likeness.values[i] += dot(part.row(y)[max(dx, 0):][:n], turned.row(y - dy)[max(-dx, 0):][:n])
			}
		}
	}
	best := slices.Index(likeness.values, slices.Max(likeness.values))
	if x, y := best%likeness.width, best/likeness.width; min(x, y) == 0 || max(x, y) == 2*shifts {
		return r2.Vec{}, 0
	}
	offset = r2.Scale(0.5, r2.Sub(likeness.summit(best), r2.Vec{X: float64(shifts), Y: float64(shifts)}))
	return offset, float64(likeness.values[best] / e.dot(e))
}

// isLine reports whether the strong edges of a patch run mostly one way.
func (e edges) isLine() bool {
	var cos, sin, total float32
	for i := range e[0].values {
		strength := e.strength(i)
		cos += strength * e[0].values[i]
		sin += strength * e[1].values[i]
		total += strength * strength
	}
	return sqrt32(cos*cos+sin*sin) >= 0.7*total
}

// outlineBox returns the box around the strong edges of a patch, as offsets from its middle.
func (e edges) outlineBox() r2.Box {
	var strongest float32
	for i := range e[0].values {
		strongest = max(strongest, e.strength(i))
	}
	side := e[0].width
	var strong []r2.Vec
	for i := range e[0].values {
		if e.strength(i) >= 0.6*strongest {
			strong = append(strong, r2.Vec{X: float64(i%side - side/2), Y: float64(i/side - side/2)})
		}
	}
	return geometry.Bounding(strong)
}

// recentre mends a map that puts every point on the same corner or edge of its marker. It looks at the mean
// of much wider patches than a template's, at the first octave where that holds the whole marker.
func (t *targets) recentre(p *placement) {
	const reach = 13
	for octave := 0; octave < octaves && !p.centred && p.logRatio > chanceMaps; octave++ {
		toRegion, mean := fromOctave(octave), newPatch(reach)
		for _, pair := range p.pairs[:min(len(p.pairs), 60)] {
			mean.add(1, t.edges[octave].square(toRegion.Inverse().Apply(pair.place), reach))
		}
		box := mean.outlineBox()
		isWhole := max(-box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y) < reach
		offset, symmetry := mean.centreOfSymmetry(reach / 2)
		if isWhole && symmetry < leastSymmetry {
			offset = box.Center() // where matplotlib centres a triangle
		}
		offset = toRegion.Stretch(offset)
		if r2.Norm(offset) < 1.5+0.1*p.radius || symmetry < 0.6 && !isWhole {
			continue
		}
		moved := *p
		moved.toRegion.Origin = r2.Add(p.toRegion.Origin, offset)
		moved.radius = max(0.4*min(box.Size().X, box.Size().Y)*toRegion.PerX.X, p.radius)
		t.refine(&moved)
		if moved.centred && moved.logRatio > 0.5*p.logRatio || isWhole && moved.logRatio > 0.9*p.logRatio {
			*p = moved
			return
		}
	}
}

// centreFew fits the map to the centre of each marker, when there are too few to make a template.
func (t *targets) centreFew(p *placement) {
	pairs, symmetric := slices.Clone(p.pairs), 0
	for i, pair := range pairs {
		m := newMatcher(t.region, t.blobs[pair.blob].radius)
		patch := t.edges[m.octave].square(m.toOctave.Apply(pair.place), m.reach)
		patch.keepDisc()
		if offset, symmetry := patch.centreOfSymmetry(1); symmetry >= leastSymmetry {
			pairs[i].place, pairs[i].weight = r2.Add(pair.place, m.toOctave.Inverse().Stretch(offset)), 1
			symmetric++
		} else {
			pairs[i].weight = 0.2
		}
	}
	if fit, ok := fitMap(pairs, p.toRegion, 3+p.radius); ok {
		p.toRegion = fit
		p.pairs = pairs
		p.centred = 4*symmetric > 3*len(pairs)
	}
}
