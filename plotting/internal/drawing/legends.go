package drawing

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// findLegends returns the boxes of legends and notes: small rectangles, and words with any frame around them.
func (d *Drawing) findLegends(marks []Mark) []r2.Box {
	sides := d.newSides(marks)
	legends := sides.rectangles()
	for _, text := range d.findText() {
		if slices.ContainsFunc(legends, func(box r2.Box) bool { return geometry.Inside(box, text.Center()) }) {
			continue
		}
		if frame, ok := sides.frameAround(text); ok {
			text = frame
		}
		legends = append(legends, text)
	}
	for i, box := range legends {
		legends[i] = geometry.Grow(box, 3.5)
	}
	return legends
}

// findText returns the boxes of words: three or more small blots of grey ink that stand close on one baseline.
func (d *Drawing) findText() (words []r2.Box) {
	blots := d.blots()
	slices.SortFunc(blots, func(a, b r2.Box) int { return cmp.Compare(a.Min.X, b.Min.X) })
	groups := NewGroups(len(blots))
	for i, a := range blots {
		for j := i + 1; j < len(blots) && blots[j].Min.X-a.Max.X < 0.9*a.Size().Y+2; j++ {
			b := blots[j]
			level := math.Abs(a.Max.Y-b.Max.Y) <= 1 || math.Abs(a.Min.Y-b.Min.Y) <= 1
			if level && a.Size().Y < 2*b.Size().Y && b.Size().Y < 2*a.Size().Y {
				groups.Join(i, j)
			}
		}
	}
	boxes, inked := slices.Clone(blots), make([]float64, len(blots))
	for i, blot := range blots {
		root := groups.Find(i)
		boxes[root] = geometry.Union(boxes[root], blot)
		inked[root] += blot.Size().X + 1
	}
	for root, count := range groups.Sizes() {
		size := boxes[root].Size()
		if count >= 3 && size.X > 2.5*size.Y && inked[root] > 0.6*size.X && !d.ofMarkers(boxes[root]) {
			words = append(words, boxes[root])
		}
	}
	slices.SortStableFunc(words, func(a, b r2.Box) int { return cmp.Compare(b.Size().X, a.Size().X) })
	return words
}

// ofMarkers reports whether most of a box lies under markers.
func (d *Drawing) ofMarkers(box r2.Box) bool {
	balance := 0
	d.Within(box, func(i int) {
		if d.Covers[i] == ByMarker {
			balance++
		} else {
			balance--
		}
	})
	return balance > 0
}

// blots returns the boxes of the connected patches of strong grey ink that have the size and the density of letters.
func (d *Drawing) blots() (blots []r2.Box) {
	inked := make([]bool, len(d.Pix))
	for i, c := range d.Pix {
		inked[i] = c.Y < 150 && c.Cb*c.Cb+c.Cr*c.Cr < 22*22
	}
	var queue []int
	for start := range inked {
		if !inked[start] {
			continue
		}
		inked[start] = false
		queue = append(queue[:0], start)
		box := geometry.NoBox()
		for k := 0; k < len(queue); k++ {
			p := d.Point(queue[k])
			box = geometry.Include(box, p)
			for n := range 9 {
				if next := d.Index(r2.Add(p, r2.Vec{X: float64(n%3 - 1), Y: float64(n/3 - 1)})); inked[next] {
					inked[next] = false
					queue = append(queue, next)
				}
			}
		}
		size := box.Size()
		dense := float64(len(queue)) > 0.22*(size.X+1)*(size.Y+1)
		if dense && size.Y >= 4 && size.Y <= max(0.035*d.Diagonal(), 16) && size.X <= 5*size.Y {
			blots = append(blots, box)
		}
	}
	return blots
}
