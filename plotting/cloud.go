package plotting

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	mostSymbols = 1500 // more points than this are drawn as dots
	mostDots    = 5000 // which keeps an SVG of any data set near 200 kB
)

// A cloud is crowded when over crowdMarks of its points have a ring or a cross,
// and those cover crowdShare of the frame. With over buryingMarks of them it would bury the lines.
const (
	crowdMarks   = 20
	crowdShare   = 0.03
	buryingMarks = 60
)

func isDense(points []Point) bool { return len(points) > mostSymbols }

// cloud is the points that are in view, with their marks.
type cloud struct {
	*theme
	spots   []spot // those whose symbol is drawn
	marked  []spot
	marks   []markStyle
	free    int // the number of free support vectors, whose heavy ring is for a few
	radius  vg.Length
	dots    bool
	crowded bool // its marks are light
	buries  bool // lines belong above it
}

// spot is a point on the page.
type spot struct {
	at    vg.Point
	class int
	marks Mark
}

func newCloud(t *theme, v view, points []Point, marks []markStyle) cloud {
	c := cloud{theme: t, marks: marks, dots: isDense(points)}
	var shown Mark
	for _, m := range marks {
		shown |= m.mark
	}
	box := v.box()
	for _, p := range points {
		if !box.Contains(p.vec()) {
			continue
		}
		s := spot{v.at(p.vec()), p.Class, p.Marks}
		c.spots = append(c.spots, s)
		if s.marks&shown != 0 {
			c.marked = append(c.marked, s)
		}
		if s.marks&FreeVector != 0 {
			c.free++
		}
	}
	// Symbols shrink as each has less room.
	area := float64(v.frame.Size().X * v.frame.Size().Y)
	c.radius = vg.Length(min(max(0.78*math.Pow(area/float64(len(points)), 0.215), 1.5), 4.4))
	if t.style == Article {
		c.radius = min(c.radius, 3.4)
	}
	if t.isTight {
		c.radius *= 0.88
	}
	ringArea := math.Pi * math.Pow(float64(c.radius*freeRing().scale), 2)
	c.crowded = len(c.marked) > crowdMarks && float64(len(c.marked))*ringArea > crowdShare*area
	c.buries = c.dots || c.crowded && len(c.marked) > buryingMarks || len(c.spots) > mostMarks && t.style == Annotated
	if c.dots {
		c.spots, c.radius = thin(c.spots)
	}
	c.sort()
	return c
}

// sort puts the spots in the order of drawing. Classes are drawn in turn, the largest first, so that it does not bury
// the others. Errors come last: a cross must lie on its own symbol, even where rows coincide.
func (c cloud) sort() {
	sizes := map[int]int{}
	for _, s := range c.spots {
		sizes[s.class]++
	}
	slices.SortStableFunc(c.spots, func(a, b spot) int {
		return cmp.Or(
			cmp.Compare(a.marks&Misclassified, b.marks&Misclassified),
			cmp.Compare(b.marks&HeldOut, a.marks&HeldOut),
			sizes[b.class]-sizes[a.class],
			a.class-b.class,
		)
	})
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
				kept = append(kept, s)
			}
			if len(kept) > mostDots {
				break
			}
		}
		if len(kept) <= mostDots {
			for k := range kept {
				kept[k].marks &= HeldOut // dots have no crosses to lie under
			}
			return kept, max(0.55*side, 1.15)
		}
	}
}

func (c cloud) draw(canvas draw.Canvas) {
	if c.crowded { // the rings of bounded vectors are the most, and say the least
		c.drawMarks(canvas, BoundedVector)
	}
	for _, s := range c.spots {
		symbol := c.symbol(s.class, c.dots)
		if s.marks&HeldOut != 0 {
			symbol = c.heldOut(symbol.shape, c.lineColour(s.class), c.dots)
		}
		symbol.draw(canvas, s.at, c.radius)
	}
	if c.crowded {
		c.drawMarks(canvas, ^BoundedVector)
	} else {
		c.drawMarks(canvas, ^Mark(0))
	}
}

func (c cloud) drawMarks(canvas draw.Canvas, which Mark) {
	for _, m := range c.marks {
		symbol := m.marker
		if c.crowded {
			symbol = m.light
		}
		if m.mark == FreeVector && c.free > buryingMarks {
			symbol.edge = solid(darkGrey, 0.6)
		}
		for _, s := range c.marked {
			if s.marks&m.mark&which != 0 {
				symbol.draw(canvas, s.at, max(c.radius, 1.7))
			}
		}
	}
}
