package digitise

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat/combin"
)

// fewPoints is the most points for which a map may be accepted because they are the plot's only markers.
const fewPoints = 40

// confidenceOfFew weighs a map of too few points to make a template. Two of them fit any two blobs, so the
// points must lie on the strongest blobs, and leave none over that looks like theirs.
//
// It returns minus the logarithm of the number of such fits that are expected by chance.
func (t *targets) confidenceOfFew(c candidate) float64 {
	n := len(c.cloud.points)
	var own []blob
	var strengths []float64
	worst := 1.0
	for _, p := range c.pairs {
		b := t.blobs[p.blob].blob
		if off := distance(c.toSheet.Apply(p.point.Vec), p.place); off < 1.5+0.2*b.radius {
			own, strengths, worst = append(own, b), append(strengths, b.strength), max(worst, off)
		}
	}
	if len(own) < max(3, n-(n+1)/6) {
		return 0
	}
	weak := quantile(strengths, 0.1)
	places, rivals := t.places(c), float64(len(own))
	var alike []r2.Vec
	for _, b := range t.blobs {
		if b.strength < 0.6*weak || places.nearest(b.centre, 1.5*t.typicalRadius(c.pairs)+2) >= 0 {
			continue
		}
		if b.strength > 0.9*weak {
			rivals++
		}
		if slices.ContainsFunc(own, func(marker blob) bool { return t.looksLike(b.centre, marker) }) {
			alike = append(alike, b.centre)
		}
	}
	if len(alike)-legendEntries(alike, c.cloud.classes) > n/6 {
		return 0
	}
	chance := rivals * math.Pi * worst * worst / area(t.view)
	ways := combin.LogGeneralizedBinomial(float64(n-2), float64(len(own)-2))
	const margin = 3 // a fit is accepted if chance gives it in fewer than one picture of twenty
	return -math.Log(rivals*(rivals-1)) - ways - float64(len(own)-2)*math.Log(chance) - margin
}

// looksLike reports whether the colours around a place are much as those around a marker.
func (s *sheet) looksLike(place r2.Vec, marker blob) bool {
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

// legendEntries returns how many of the places may be a legend's samples: a close column with one or two a class.
func legendEntries(places []r2.Vec, classes int) (most int) {
	for _, top := range places {
		entries := 0
		for _, p := range places {
			if math.Abs(p.X-top.X) < 1.5 && p.Y >= top.Y && p.Y-top.Y < 40*float64(classes) {
				entries++
			}
		}
		if entries >= classes && entries <= classes+1 {
			most = max(most, entries)
		}
	}
	return most
}

// classAgreement returns the log odds that the markers of a class look alike under the map, against chance.
// It tells apart the maps of points that are symmetric when their classes are not.
func (t *targets) classAgreement(c candidate) (odds float64) {
	pairs := c.pairs[:min(len(c.pairs), 60)]
	looks, counts := make([][3]float32, len(pairs)), make([]float64, c.cloud.classes)
	for i, p := range pairs {
		counts[p.point.class]++
		for k, colour := range t.colours {
			part := colour.square(p.place, int(0.4*t.typicalRadius(pairs)+0.5))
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
