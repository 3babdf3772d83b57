package digitise

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// blob is a place that looks like the centre of a marker.
type blob struct {
	centre   r2.Vec
	radius   float64
	strength float64
}

const (
	leastRoundness = 0.04
	maxBlobs       = 4000
)

// findBlobs returns the peaks of roundness at all radii, the strongest first.
// Peaks at one place are merged, and add to its strength.
func (s *region) findBlobs() []blob {
	var peaks []blob
	for octave, e := range s.edges {
		radii, toRegion := []float64{2.1, 3.1, 4.3}, fromOctave(octave)
		if octave > 0 {
			radii = radii[1:]
		}
		round := newPlane(e[0].width, e[0].height)
		for _, radius := range radii {
			e.roundness(radius, round)
			for i, v := range round.values {
				if v < leastRoundness || !round.isPeak(i) {
					continue
				}
				if centre := toRegion.Apply(round.summit(i)); s.shows(centre) {
					peaks = append(peaks, blob{centre, radius * toRegion.PerX.X, float64(v)})
				}
			}
		}
	}
	strongestFirst := func(a, b blob) int { return cmp.Compare(b.strength, a.strength) }
	slices.SortFunc(peaks, strongestFirst)
	peaks = peaks[:min(len(peaks), 4*maxBlobs)]

	var blobs []blob
	taken := newPointIndex(s.view, 8)
	for _, peak := range peaks {
		if i := taken.nearest(peak.centre, 1.5+0.2*peak.radius); i >= 0 {
			blobs[i].strength += 0.5 * peak.strength
			continue
		}
		taken.add(peak.centre)
		blobs = append(blobs, peak)
	}
	slices.SortFunc(blobs, strongestFirst)
	return blobs[:min(len(blobs), maxBlobs)]
}
