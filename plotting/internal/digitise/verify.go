package digitise

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// placement is a candidate that has been refined and weighed.
type placement struct {
	candidate
	lattice    lattice
	radius     float64 // of a typical blob
	centred    bool    // whether the markers of some class are symmetric about their points
	asymmetric []bool  // by class, whether its marker is not
	logRatio   float64 // the log likelihood ratio of the templates
	recall     float64 // the share of the rows in view that have a marker
	precision  float64 // the share of the clear markers among the rows that have a row
	confidence float64 // the log odds against chance; not positive if the map is rejected
}

// chanceMaps is the logarithm of the number of different maps: each of four parameters has some hundreds of values.
const chanceMaps = 24

// verify refines a candidate and decides whether the picture shows its points.
func (t *targets) verify(c candidate, clouds int) placement {
	p := placement{candidate: c, radius: t.typicalRadius(c.pairs), lattice: newLattice(c.cloud, c.toRegion)}
	tried := math.Log(float64(clouds)) + c.orientation.rarity()
	if len(c.cloud.points) <= fewPoints {
		p.confidence = t.confidenceOfFew(p) - tried
	}
	if p.confidence > 0 {
		t.centreFew(&p)
	}
	if len(c.pairs) < 8 {
		return p
	}
	refined := p
	t.refine(&refined)
	for range 2 { // the second look is from nearer, and so finer
		t.recentre(&refined)
	}
	refined.precision = t.precision(refined)
	confidence := t.confidenceOfMany(refined, tried)
	if p.confidence > 0 && confidence <= 0 {
		return p
	}
	refined.confidence = max(confidence, p.confidence)
	return refined
}

// confidenceOfMany weighs a map by its templates, given the log odds against its columns and orientation.
// It is 0 if the markers and the rows are too different as sets.
func (t *targets) confidenceOfMany(p placement, tried float64) float64 {
	if p.lattice.isFull() {
		return t.confidenceOnLattice(p) - tried
	}
	confidence := p.logRatio - chanceMaps - tried
	// Rows may be left out of a plot, or the plot may have more. For both at once the evidence must be ample.
	if p.recall >= 0.75 || p.precision >= 0.8 && p.recall >= 0.2 || p.recall >= 0.35 && confidence > chanceMaps {
		return confidence
	}
	return 0
}

// uncertainty returns the standard error of the map at the worst corner of a frame.
func (p placement) uncertainty(frame r2.Box) float64 {
	pairs := p.pairs
	if p.centred && p.asymmetric != nil {
		isAsymmetric := func(pair pairing) bool { return p.asymmetric[pair.point.class] }
		sure := slices.DeleteFunc(slices.Clone(pairs), isAsymmetric)
		if 3*len(sure) >= len(pairs) {
			pairs = sure
		}
	}
	pixels := standardError(pairs, p.toRegion, frame)
	if !p.centred {
		pixels = math.Hypot(pixels, 0.3*p.radius)
	}
	if !(pixels < r2.Norm(frame.Size())) { // the pairs are in line
		return r2.Norm(frame.Size())
	}
	return pixels
}

func (t *targets) typicalRadius(pairs []pairing) float64 {
	radii := make([]float64, len(pairs))
	for i, p := range pairs {
		radii[i] = t.blobs[p.blob].radius
	}
	return quantile.Of(radii, 0.6)
}

// refine moves the map to where the templates fit, and sets its likelihood ratio and recall.
func (t *targets) refine(p *placement) {
	m := newMatcher(t.region, p.radius)
	m.lattice = p.lattice
	pixel := float64(int(1) << m.octave)
	for round := range 40 {
		// In a dense cloud chance neighbours hold the map back, so it is right in one part first and spreads slowly.
		// Only a map that is already beyond chance gets the time for that.
		if round >= 4 && p.logRatio < chanceMaps {
			return
		}
		sightings, asymmetric := m.sight(p.cloud, p.toRegion)
		p.logRatio, p.recall = summarise(sightings)
		p.centred = slices.ContainsFunc(sightings, func(s sighting) bool { return !asymmetric[s.point.class] })
		var pairs []pairing
		for _, s := range sightings {
			if s.weight > 0 {
				pairs = append(pairs, s.pairing)
			}
		}
		if p.logRatio < 0 || len(pairs) < 3 {
			return
		}
		before := p.candidate
		p.toRegion = fitCentres(pairs, p.toRegion, asymmetric, pixel)
		p.pairs, p.asymmetric = pairs, asymmetric
		if p.sameAs(before, 0.15*pixel) {
			return
		}
	}
}

// summarise sums the log likelihood ratios of the sightings,
// and returns the share of those in the open that show a marker.
func summarise(sightings []sighting) (logRatio, recall float64) {
	var open, seen float64
	for i, s := range sightings {
		logRatio += s.logRatio
		if s.crowded && i >= 12 {
			continue
		}
		open++
		if s.seen {
			seen++
		}
	}
	return logRatio, seen / max(open, 1)
}

// places returns an index of where the map puts the points that are in view.
func (t *targets) places(c candidate) *pointIndex {
	index := newPointIndex(t.view, 8)
	for _, p := range c.cloud.points {
		if place := c.toRegion.Apply(p.Vec); t.shows(place) {
			index.add(place)
		}
	}
	return index
}

// clearStrength returns the median strength of the blobs that the map puts points on.
func (t *targets) clearStrength(c candidate) float64 {
	pairs, _ := t.pair(c.cloud, c.toRegion)
	strengths := make([]float64, len(pairs))
	for i, p := range pairs {
		strengths[i] = t.blobs[p.blob].strength
	}
	return quantile.Of(strengths, 0.5)
}

// precision returns the share of the clear blobs, in and around the cloud, that lie on a point.
func (t *targets) precision(p placement) float64 {
	places, least := t.places(p.candidate), t.clearStrength(p.candidate)
	if p.lattice.parts(p.radius) {
		least *= 0.7 // all the markers are clear
	}
	box := p.toRegion.ApplyBox(r2.NewBox(-0.05, -0.05, 1.05, 1.05))
	var all, explained float64
	for _, b := range t.blobs {
		if b.strength < least || !box.Contains(b.centre) {
			continue
		}
		all++
		if places.nearest(b.centre, 1.5+0.3*p.radius) >= 0 {
			explained++
		}
	}
	return explained / max(all, 1)
}
