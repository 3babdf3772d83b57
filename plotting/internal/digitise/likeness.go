package digitise

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// looksLike reports whether the colours around a place are much as those around a marker.
func (s *region) looksLike(place r2.Vec, marker blob) bool {
	var difference, variation float32
	for _, colour := range s.colours {
		a, b := colour.square(marker.centre, int(marker.radius+1.5)), colour.square(place, int(marker.radius+1.5))
		var mean float32
		for _, v := range a.values {
			mean += v / float32(len(a.values))
		}
		for i, v := range a.values {
			difference += (v - b.values[i]) * (v - b.values[i])
			variation += (v - mean) * (v - mean)
		}
	}
	return difference < 0.4*variation
}

// classAgreement returns the log odds that the markers of a class look alike under the map, against chance.
// It tells apart the maps of points that are symmetric when their classes are not.
func (s *region) classAgreement(c placement) (odds float64) {
	pairs := c.pairs[:min(len(c.pairs), 60)]
	looks, counts := make([][3]float32, len(pairs)), make([]float64, c.cloud.classes)
	for i, p := range pairs {
		counts[p.point.class]++
		for k, colour := range s.colours {
			part := colour.square(p.place, int(0.4*c.radius+0.5))
			for _, v := range part.values {
				looks[i][k] += v / float32(len(part.values))
			}
		}
	}
	for i, p := range pairs {
		var same, all float64
		for j, q := range pairs {
			var square float32
			for k := range looks[i] {
				square += (looks[i][k] - looks[j][k]) * (looks[i][k] - looks[j][k])
			}
			if likeness := math.Exp(-float64(square) / 0.01); j != i {
				all += likeness
				if q.point.class == p.point.class {
					same += likeness
				}
			}
		}
		share := counts[p.point.class] / float64(len(pairs))
		odds += math.Log((same + 0.2*share) / (all + 0.2) / share)
	}
	return odds
}
