package verdict

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// isStraight reports whether the points lie within reach of the line through the two that are furthest apart.
func isStraight(points []r2.Vec, reach float64) bool {
	a := furthest(points, points[0])
	chord := r2.Sub(furthest(points, a), a)
	near := 0
	for _, p := range points {
		if math.Abs(r2.Cross(chord, r2.Sub(p, a))) <= reach*r2.Norm(chord) {
			near++
		}
	}
	return 10*near >= 9*len(points)
}

func furthest(points []r2.Vec, from r2.Vec) r2.Vec {
	best := from
	for _, p := range points {
		if r2.Norm2(r2.Sub(p, from)) > r2.Norm2(r2.Sub(best, from)) {
			best = p
		}
	}
	return best
}

// sample returns at most n of the values, evenly spaced.
func sample[T any](values []T, n int) (some []T) {
	for i := 0; i < len(values); i += 1 + len(values)/(n+1) {
		some = append(some, values[i])
	}
	return some
}
