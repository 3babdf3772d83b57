package verify

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// pixel is the size in points of a pixel at 300 DPI. Rounding moves no part of a drawing so far.
const pixel = 72.0 / 300

// A drawing is an SVG or a PDF, as the list of what it draws. Two are compared without painting them.
type drawing struct {
	marks []mark
	texts map[string]int // how often each string is written
}

// A mark is a shape or a piece of text.
type mark struct {
	style  string    // all that rounding cannot change: the kind of mark, its colours, its text
	at     []float64 // its coordinates and lengths, in points
	isPath bool      // at holds the x and y of each vertex
}

// compareDrawings returns how got differs from expected. A mark without a partner counts for the pixels along it.
func compareDrawings(expected, got drawing, allowedPixels int) []string {
	if texts := compareTexts(expected.texts, got.texts); texts != nil {
		return texts
	}
	var texts []string
	if lost, ok := firstUnmatched(expected.marks, got.marks, allowedPixels); ok {
		texts = append(texts, "only the baseline has "+lost.String())
	}
	if added, ok := firstUnmatched(got.marks, expected.marks, allowedPixels); ok {
		texts = append(texts, "only the fresh figure has "+added.String())
	}
	return texts
}

// firstUnmatched returns the first of the marks that others lack, if all that they lack covers too many pixels.
func firstUnmatched(marks, others []mark, allowedPixels int) (mark, bool) {
	free := map[string][]mark{}
	for _, other := range others {
		free[other.style] = append(free[other.style], other)
	}
	var unmatched []mark
	pixels := 0.0
	for _, m := range marks {
		alike := free[m.style]
		if i := slices.IndexFunc(alike, m.coincides); i >= 0 {
			copy(alike[1:], alike[:i]) // costs nothing while the two are in the same order
			free[m.style] = alike[1:]
			continue
		}
		unmatched = append(unmatched, m)
		pixels += m.pixels()
		if pixels > float64(allowedPixels) {
			return unmatched[0], true
		}
	}
	return mark{}, false
}

// coincides allows for a traced curve that has gained or lost a vertex.
func (m mark) coincides(other mark) bool {
	near := func(a, b float64) bool { return math.Abs(a-b) <= pixel }
	if slices.EqualFunc(m.at, other.at, near) {
		return true
	}
	return m.isPath && other.isPath && m.liesOn(other) && other.liesOn(m)
}

// liesOn reports whether each vertex of a path is within a pixel of the other path.
func (m mark) liesOn(other mark) bool {
	segments, last := len(other.at)/2-1, 0
	for i := range len(m.at) / 2 {
		found := false
		for step := 0; step < segments && !found; step++ {
			j := (last + step) % segments // the search goes on from where the previous vertex was found
			if distanceToSegment(m.vertex(i), other.vertex(j), other.vertex(j+1)) <= pixel {
				found, last = true, j
			}
		}
		if !found {
			return false
		}
	}
	return true
}

func (m mark) vertex(i int) r2.Vec { return r2.Vec{X: m.at[2*i], Y: m.at[2*i+1]} }

func distanceToSegment(p, from, to r2.Vec) float64 {
	along, offset := r2.Sub(to, from), r2.Sub(p, from)
	if along == (r2.Vec{}) {
		return r2.Norm(offset)
	}
	share := min(max(r2.Dot(offset, along)/r2.Norm2(along), 0), 1)
	return r2.Norm(r2.Sub(offset, r2.Scale(share, along)))
}

// pixels estimates how many pixels a mark covers: the length of a path, and at least those of a small marker.
func (m mark) pixels() float64 {
	const smallMarker = 20
	length := 0.0
	for i := 1; m.isPath && i < len(m.at)/2; i++ {
		length += r2.Norm(r2.Sub(m.vertex(i), m.vertex(i-1)))
	}
	return max(length/pixel, smallMarker)
}

func (m mark) String() string {
	return fmt.Sprintf("%s at %g", shorten(m.style), m.at[:min(len(m.at), 4)])
}
