package digitise

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// seenShare is the share of rows that are expected to have a blob of their own. The others are hidden or not drawn.
const seenShare = 0.6

// missOdds is the log odds that a map earns for a point with no blob, log(1 − seenShare).
const missOdds = -0.92

// gainScale is the number of whole units in log odds of 1.
const gainScale = 25

// targets is the blobs that a map should put points on.
type targets struct {
	*region
	blobs  []target // those that stand out most from their surroundings first
	index  *pointIndex
	spread float64 // the standard deviation of a blob's place under a rough map
	// gains holds, for a point at each pixel, how far the log odds of the map exceed missOdds.
	// It is in units of 1/gainScale, so that it stays in the processor's cache.
	gains         []uint8
	width, height int
}

type target struct {
	blob
	weight       float64 // up to 1, for a blob as strong as a typical marker
	densityRatio float64 // the density of a true point at the blob's centre, over that of a stray one
}

// newTargets keeps those of the blobs that may be the markers of so many points.
func newTargets(s *region, blobs []blob, points int) *targets {
	diagonal := r2.Norm(s.view.Size())
	t := &targets{region: s, index: newPointIndex(s.view, 8), spread: max(1.2, 0.0022*diagonal)}
	t.width, t.height = s.colours[0].width, s.colours[0].height
	t.gains = make([]uint8, t.width*t.height)
	if len(blobs) == 0 {
		return t
	}
	// The plot may show far fewer rows than there are, so the typical marker is looked for among the first blobs.
	typical := blobs[min(points/2, 40, len(blobs)-1)].strength
	if points <= loneMarkers {
		typical = max(blobs[min(points, len(blobs))-1].strength, 0.4*typical)
	}
	blobs = blobs[:min(len(blobs), 4*points+150)]
	reach := 0.06 * diagonal
	index := newPointIndex(s.view, reach)
	for _, b := range blobs {
		index.add(b.centre)
	}
	for _, b := range blobs {
		standard := typical
		if points > loneMarkers {
			// One class may be drawn much fainter than another.
			var strongest float64
			for j := range index.near(b.centre, reach) {
				strongest = max(strongest, blobs[j].strength)
			}
			standard = min(max(0.8*strongest, 0.3*typical), typical)
		}
		if weight := min(b.strength/standard, 1); weight > 0.25 {
			t.blobs = append(t.blobs, target{blob: b, weight: weight * weight})
		}
	}
	t.setDensityRatios(reach)
	slices.SortStableFunc(t.blobs, func(a, b target) int {
		return cmp.Compare(b.strength*b.weight*b.densityRatio, a.strength*a.weight*a.densityRatio)
	})
	for _, b := range t.blobs {
		t.index.add(b.centre)
		t.stamp(b)
	}
	return t
}

// setDensityRatios compares each blob with the density of blobs within reach of it.
func (t *targets) setDensityRatios(reach float64) {
	index := newPointIndex(t.view, reach)
	for _, b := range t.blobs {
		index.add(b.centre)
	}
	for i, b := range t.blobs {
		nearby := 1.0
		for j, square := range index.near(b.centre, reach) {
			nearby += 2 * t.blobs[j].weight * (1 - square/(reach*reach))
		}
		t.blobs[i].densityRatio = b.weight / (2 * t.spread * t.spread) * reach * reach / nearby
	}
}

// gain is how far the log odds for a point at a squared distance from the blob exceed missOdds.
func (t *targets) gain(b target, square float64) float64 {
	return math.Log1p(seenShare / (1 - seenShare) * b.densityRatio * math.Exp(-square/(2*t.spread*t.spread)))
}

func (t *targets) stamp(b target) {
	reach := 3 * t.spread
	for y := math.Ceil(b.centre.Y - reach); y <= b.centre.Y+reach; y++ {
		for x := math.Ceil(b.centre.X - reach); x <= b.centre.X+reach; x++ {
			p := r2.Vec{X: x, Y: y}
			if i, square := t.colours[0].index(p), r2.Norm2(r2.Sub(p, b.centre)); i >= 0 && square < reach*reach {
				t.gains[i] = max(t.gains[i], uint8(min(gainScale*t.gain(b, square), math.MaxUint8)))
			}
		}
	}
}

// pairing ties a point of a cloud to the place of its marker.
type pairing struct {
	point  point
	place  r2.Vec
	weight float64
	blob   int
}

// scoredPoints bounds how many points in view are used to score and polish a map.
const scoredPoints = 250

// pair gives each point in view its nearest blob, and each blob to one point only.
// It also returns the log odds of the map.
func (t *targets) pair(c *cloud, m geometry.Affine) (pairs []pairing, odds float64) {
	taken, shown := make([]bool, len(t.blobs)), 0
	for _, p := range c.points {
		place := m.Apply(p.Vec)
		if !t.shows(place) {
			continue
		}
		shown++
		if shown > scoredPoints {
			break
		}
		best, most := -1, 0.0
		for i, square := range t.index.near(place, 3*t.spread) {
			if gain := t.gain(t.blobs[i], square); gain > most && !taken[i] {
				best, most = i, gain
			}
		}
		odds += missOdds + most
		if best >= 0 {
			taken[best] = true
			pairs = append(pairs, pairing{p, t.blobs[best].centre, t.blobs[best].weight * -math.Expm1(-most), best})
		}
	}
	// A view of a small part of the cloud has many more ways to fit by chance.
	return pairs, odds + 5*math.Log(t.shownShare(c, m))
}

// shownShare estimates the share of a cloud that a map puts in view. It is never 0.
func (s *region) shownShare(c *cloud, m geometry.Affine) float64 {
	shown, all := 1.0, 1.0
	for i := 0; i < len(c.points); i += 1 + len(c.points)/100 {
		all++
		if s.shows(m.Apply(c.points[i].Vec)) {
			shown++
		}
	}
	return shown / all
}

// polish moves a map to the least squares fit of the blobs that it is near, for as long as its odds improve.
func (t *targets) polish(c candidate) candidate {
	c.pairs, c.odds = t.pair(c.cloud, c.toRegion)
	for range 8 {
		m, ok := fitMap(c.pairs, c.toRegion, 2.5*t.spread)
		if !ok {
			break
		}
		pairs, odds := t.pair(c.cloud, m)
		gain := odds - c.odds
		if gain > -0.5 {
			c.toRegion = m
			c.pairs = pairs
			c.odds = odds
		}
		if gain < 0.5 {
			break
		}
	}
	return c
}
