package digitise

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"
)

// loneMarkers is the most points whose markers are expected to stand alone. So few, often whole numbers,
// also fit the crossings of grid lines and the letters of their own labels.
const loneMarkers = 15

// loneBlobs returns the blobs, the strongest first, with those weakened that are part of something larger.
func (s *region) loneBlobs() []blob {
	blobs := slices.Clone(s.blobs[:min(len(s.blobs), 400)])
	for i, b := range blobs {
		blobs[i].strength *= s.isolation(b)
	}
	slices.SortStableFunc(blobs, func(a, b blob) int { return cmp.Compare(b.strength, a.strength) })
	return slices.DeleteFunc(blobs, func(b blob) bool { return b.strength < leastRoundness })
}

// isolation is near 1 for a blob that has ink of its own, and around it little more of the same colour.
func (s *region) isolation(b blob) float64 {
	widest := 1.5*b.radius + 3
	reach, step := 1.5*widest+2, math.Ceil(b.radius/5)
	type sample struct {
		ink      r3.Vec
		distance float64
	}
	var samples []sample
	var own r3.Vec
	for y := -reach; y <= reach; y += step {
		for x := -reach; x <= reach; x += step {
			offset := r2.Vec{X: x, Y: y}
			if ink := s.inkAt(r2.Add(b.centre, offset), 2*widest); r3.Norm2(ink) > 0.08*0.08 {
				samples = append(samples, sample{ink, r2.Norm(offset)})
				if r2.Norm(offset) < b.radius+1 {
					own = r3.Add(own, ink)
				}
			}
		}
	}
	if r3.Norm(own) == 0 {
		return 0
	}
	var best float64
	for radius := b.radius + 1.5; radius <= widest; radius++ {
		var inside, around, pixels float64
		for _, p := range samples {
			like := max(r3.Cos(p.ink, own), 0)
			like *= like * like * like
			if p.distance <= radius {
				inside += like * r3.Norm(p.ink)
				pixels += like * step * step
			} else if p.distance <= 1.5*radius+2 {
				around += like * r3.Norm(p.ink)
			}
		}
		best = max(best, inside/(inside+2*around+1e-9)*min(pixels/(4*b.radius), 1))
	}
	return best
}

// inkAt returns how the colour at p differs from the most similar one at a given distance along its row or column.
// That is nothing for the background, and nothing for a level or vertical line. Hue counts more than lightness.
func (s *region) inkAt(p r2.Vec, apart float64) r3.Vec {
	colour := func(i int) r3.Vec {
		c := &s.colours
		return r3.Vec{X: float64(c[0].values[i]), Y: 3 * float64(c[1].values[i]), Z: 3 * float64(c[2].values[i])}
	}
	here := s.colours[0].index(p)
	if here < 0 {
		return r3.Vec{}
	}
	var ink r3.Vec
	least := math.Inf(1)
	for _, direction := range [...]r2.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		near := s.colours[0].index(r2.Add(p, r2.Scale(apart, direction)))
		far := s.colours[0].index(r2.Add(p, r2.Scale(1.4*apart, direction)))
		if near < 0 || far < 0 {
			continue
		}
		// Of two places take the less similar, as one may be on another marker.
		difference := r3.Sub(colour(here), colour(near))
		if other := r3.Sub(colour(here), colour(far)); r3.Norm2(other) > r3.Norm2(difference) {
			difference = other
		}
		if r3.Norm2(difference) < least {
			ink, least = difference, r3.Norm2(difference)
		}
	}
	return ink
}
