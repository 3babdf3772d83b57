package digitise

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// lattice holds the steps, in pixels, to which the plotted values are rounded. A step too fine to see is 0.
// Rounded points fall on the markers of other data that is rounded alike, so that to meet one says much less.
type lattice struct{ across, down float64 }

func newLattice(c *cloud, m geometry.Affine) lattice {
	step := func(coordinate func(point) float64, pixels float64) float64 {
		values := make([]float64, len(c.points))
		for i, p := range c.points {
			values[i] = coordinate(p)
		}
		slices.Sort(values)
		values = slices.Compact(values)
		gaps := make([]float64, len(values)-1)
		for i := range gaps {
			gaps[i] = values[i+1] - values[i]
		}
		if gap := pixels * quantile.Of(gaps, 0.25); gap > 2 && 5*len(values) <= 4*len(c.points) {
			return gap
		}
		return 0
	}
	x := step(func(p point) float64 { return p.X }, r2.Norm(m.PerX))
	y := step(func(p point) float64 { return p.Y }, r2.Norm(m.PerY))
	if m.Swaps() {
		return lattice{across: y, down: x}
	}
	return lattice{across: x, down: y}
}

// isFull reports whether both columns are rounded.
func (l lattice) isFull() bool { return l.across > 0 && l.down > 0 }

// parts reports whether markers of a radius cannot overlap on the lattice.
func (l lattice) parts(radius float64) bool { return min(l.across, l.down) >= 2.5*radius }

// confidenceOnLattice weighs a map by which nodes are filled. A marker of other data would meet a point about
// as often as the nodes around it have one. Either the markers must be among the points, or the points among them.
func (t *targets) confidenceOnLattice(p placement) float64 {
	if max(p.recall, p.precision) < 0.75 || p.recall+p.precision < 1.4 {
		return 0
	}
	places, l := t.places(p.candidate), p.lattice
	var amongPoints, amongMarkers float64
	for _, pair := range p.pairs {
		place, filled := p.toRegion.Apply(pair.point.Vec), 0.0
		for i := range places.near(place, 1.5*max(l.across, l.down)) {
			if d := r2.Sub(places.points[i], place); math.Abs(d.X) < 1.5*l.across && math.Abs(d.Y) < 1.5*l.down {
				filled += 1.0 / 9
			}
		}
		amongPoints -= math.Log(min(filled, 1))
		amongMarkers -= math.Log(min(filled/p.precision, 1))
	}
	// The log odds against a marker or a point that is left over. Markers that overlap are often misread.
	leftOver := 4.0
	if !l.parts(p.radius) {
		leftOver = 1.5
	}
	amongPoints -= leftOver * (1 - p.precision) * float64(len(p.pairs))
	amongMarkers -= leftOver * (1 - p.recall) * float64(len(p.pairs))
	// Far fewer maps keep to the lattice than there are in all, unless the view may be of any part of it.
	const latticeMaps = 8
	return min(max(amongPoints, amongMarkers)-latticeMaps, p.logRatio-chanceMaps) +
		5*math.Log(t.shownShare(p.cloud, p.toRegion))
}
