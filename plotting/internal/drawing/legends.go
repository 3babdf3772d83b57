package drawing

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// findLegends returns the boxes of legends and notes: rows of letters, with the frame or the patch around them.
func (d *Drawing) findLegends(marks []Mark) (legends []r2.Box) {
	var sides [2][]bool // by axis and pixel, whether a line or an edge runs that way within a pixel
	for _, a := range [...]axis{across, down} {
		sides[a] = make([]bool, len(d.Pix))
		for _, m := range marks {
			if a.holds(m) {
				d.Around(m.At, 1.5, func(i int) { sides[a][i] = true })
			}
		}
	}
	for _, text := range d.findText() {
		if slices.ContainsFunc(legends, func(box r2.Box) bool { return Inside(box, text.Center()) }) {
			continue
		}
		box, framed := d.frameAround(text, sides)
		if !framed {
			box = text
		}
		legends = append(legends, Grow(box, 2.5))
	}
	return legends
}

// findText returns the boxes of words: four or more small blots of grey ink that stand close on one baseline.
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
		boxes[root] = Include(Include(boxes[root], blot.Min), blot.Max)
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
		box := NoBox()
		for k := 0; k < len(queue); k++ {
			p := d.Point(queue[k])
			box = Include(box, p)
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

// frameAround looks for a rectangle around some text whose sides end at its corners, as grid lines do not.
func (d *Drawing) frameAround(text r2.Box, sides [2][]bool) (r2.Box, bool) {
	// drawn returns the share of a stretch of a row or column along which a line or an edge runs.
	drawn := func(a axis, at, from, to float64) float64 {
		count := 0.0
		for t := from; t <= to; t++ {
			p := r2.Vec{X: t, Y: at}
			if a == down {
				p = r2.Vec{X: at, Y: t}
			}
			if sides[a][d.Index(p)] {
				count++
			}
		}
		return count / max(to-from+1, 1)
	}
	// candidates returns the first few rows or columns, going one way from the text, that are drawn all along it.
	candidates := func(a axis, start, way, limit float64) (found []float64) {
		from, _ := a.split(text.Min)
		to, _ := a.split(text.Max)
		_, end := a.split(d.Bounds().Max)
		for at := start + 2*way; math.Abs(at-start) < limit && at >= 0 && at <= end && len(found) < 6; at += way {
			if drawn(a, at, from, to) > 0.7 {
				found = append(found, at+way)
				at += 3 * way
			}
		}
		return found
	}
	height := text.Size().Y
	best, bestShare := r2.Box{}, 0.0
	lefts, rights := candidates(down, text.Min.X, -1, 14*height), candidates(down, text.Max.X, 1, 14*height)
	bottoms := candidates(across, text.Max.Y, 1, 10*height)
	for _, top := range candidates(across, text.Min.Y, -1, 10*height) {
		for _, bottom := range bottoms {
			for _, left := range lefts {
				for _, right := range rights {
					const corner, beyond = 4, 14
					share := min(drawn(across, top, left+corner, right-corner), drawn(across, bottom, left+corner, right-corner),
						drawn(down, left, top+corner, bottom-corner), drawn(down, right, top+corner, bottom-corner))
					overrun := drawn(across, top, left-beyond, left-corner) + drawn(across, bottom, right+corner, right+beyond) +
						drawn(down, left, bottom+corner, bottom+beyond) + drawn(down, right, top-beyond, top-corner)
					if share -= 0.15 * overrun; share > bestShare && (right-left)*(bottom-top) < 0.45*float64(len(d.Pix)) {
						best, bestShare = r2.NewBox(left, top, right, bottom), share
					}
				}
			}
		}
	}
	return best, bestShare > 0.55
}
