package plotting

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	mostMarks   = 400  // of one kind
	mostSymbols = 1500 // more points than this are drawn as dots
	mostDots    = 5000 // which keeps an SVG of any data set near 200 kB
)

const (
	freeName    = "support vector, α < C"
	boundedName = "support vector, α = C"
)

const rings = FreeVector | BoundedVector

func isDense(points []Point) bool { return len(points) > mostSymbols }

type markStyle struct {
	mark   Mark
	name   string
	marker marker
}

// shownMarks returns the marks that some points have, and not too many.
func shownMarks(points []Point) []markStyle {
	return slices.DeleteFunc([]markStyle{
		{FreeVector, freeName, freeRing()},
		{BoundedVector, boundedName, boundedRing()},
		{Misclassified, "misclassified", errorCross()},
		{Overlapping, "rows that no boundary separates", overlapBox()},
	}, func(m markStyle) bool {
		// Rings go together or not at all. Among dots, rings and crosses would outweigh the data.
		family := m.mark
		if family&rings != 0 {
			family = rings
		}
		return countMarked(points, m.mark) == 0 || countMarked(points, family) > mostMarks || isDense(points) && m.mark != Overlapping
	})
}

func countMarked(points []Point, marks Mark) (count int) {
	for _, p := range points {
		if p.Marks&marks != 0 {
			count++
		}
	}
	return count
}

// cloud is the points that are in view, with their marks.
type cloud struct {
	*theme
	spots  []spot // those whose symbol is drawn
	marked []spot
	marks  []markStyle
	radius vg.Length
	dots   bool
}

// spot is a point on the page.
type spot struct {
	at    vg.Point
	class int
	marks Mark
}

func newCloud(t *theme, v view, points []Point) cloud {
	c := cloud{theme: t, marks: shownMarks(points), dots: isDense(points)}
	box := v.box()
	for _, p := range points {
		if box.Contains(p.vec()) {
			s := spot{v.at(p.vec()), p.Class, p.Marks}
			if c.spots = append(c.spots, s); s.marks != 0 {
				c.marked = append(c.marked, s)
			}
		}
	}
	// Symbols shrink as each has less room.
	room := float64(v.frame.Size().X*v.frame.Size().Y) / float64(len(points))
	c.radius = vg.Length(min(max(0.78*math.Pow(room, 0.215), 1.5), 4.4))
	if t.style == Article {
		c.radius = min(c.radius, 3.4)
	}
	if c.dots {
		c.spots, c.radius = thin(c.spots)
	}
	// Classes are drawn in turn, the largest first, so that it does not bury the others.
	// Errors come last: a cross must lie on its own symbol, even where rows coincide.
	sizes := map[int]int{}
	for _, s := range c.spots {
		sizes[s.class]++
	}
	slices.SortStableFunc(c.spots, func(a, b spot) int {
		return cmp.Or(cmp.Compare(a.marks&Misclassified, b.marks&Misclassified), sizes[b.class]-sizes[a.class], a.class-b.class)
	})
	return c
}

// thin keeps one spot in each small square, and returns the radius of dots that fill the squares.
// The spot is chosen in a fixed random order, so that mixed classes still look mixed and outliers stay.
func thin(spots []spot) ([]spot, vg.Length) {
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(spots), func(i, j int) { spots[i], spots[j] = spots[j], spots[i] })
	for side := vg.Length(1.7); ; side *= 1.2 {
		var kept []spot
		taken := map[[2]int32]bool{}
		for _, s := range spots {
			if square := [2]int32{int32(s.at.X / side), int32(s.at.Y / side)}; !taken[square] {
				taken[square] = true
				if kept = append(kept, s); len(kept) > mostDots {
					break
				}
			}
		}
		if len(kept) <= mostDots {
			return kept, max(0.55*side, 1.15)
		}
	}
}

// Plot implements plot.Plotter.
func (c cloud) Plot(canvas draw.Canvas, _ *plot.Plot) {
	for _, s := range c.spots {
		c.symbol(s.class, c.dots).draw(canvas, s.at, c.radius)
	}
	for _, m := range c.marks {
		for _, s := range c.marked {
			if s.marks&m.mark != 0 {
				m.marker.draw(canvas, s.at, max(c.radius, 1.7))
			}
		}
	}
}
