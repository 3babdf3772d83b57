package digitise

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// moments holds the weighted means of paired points and places, and their sums of products about those means.
type moments struct {
	weight       float64
	point, place r2.Vec
	xx, yy, xy   float64 // of the points
	byX, byY     r2.Vec  // of the places with each coordinate of the points
}

// robustWeight applies Tukey's biweight, so that a place further than reach from where m puts the point does not count.
func (p pairing) robustWeight(m geometry.Affine, reach float64) float64 {
	near := max(1-r2.Norm2(r2.Sub(m.Apply(p.point.Vec), p.place))/(reach*reach), 0)
	return p.weight * near * near
}

func newMoments(pairs []pairing, m geometry.Affine, reach float64) (s moments) {
	weights := make([]float64, len(pairs))
	for i, p := range pairs {
		weights[i] = p.robustWeight(m, reach)
		s.weight += weights[i]
		s.point = r2.Add(s.point, r2.Scale(weights[i], p.point.Vec))
		s.place = r2.Add(s.place, r2.Scale(weights[i], p.place))
	}
	s.point, s.place = r2.Scale(1/s.weight, s.point), r2.Scale(1/s.weight, s.place)
	for i, p := range pairs {
		d, place := r2.Sub(p.point.Vec, s.point), r2.Scale(weights[i], r2.Sub(p.place, s.place))
		s.xx += weights[i] * d.X * d.X
		s.yy += weights[i] * d.Y * d.Y
		s.xy += weights[i] * d.X * d.Y
		s.byX = r2.Add(s.byX, r2.Scale(d.X, place))
		s.byY = r2.Add(s.byY, r2.Scale(d.Y, place))
	}
	return s
}

// through completes a map so that it takes the mean point to the mean place.
func (s moments) through(perX, perY r2.Vec) geometry.Affine {
	m := geometry.Affine{PerX: perX, PerY: perY}
	m.Origin = r2.Sub(s.place, m.Stretch(s.point))
	return m
}

// upright returns the least squares map whose axes are level and vertical.
func (s moments) upright(swapped bool) geometry.Affine {
	if swapped {
		return s.through(r2.Vec{Y: s.byX.Y / s.xx}, r2.Vec{X: s.byY.X / s.yy})
	}
	return s.through(r2.Vec{X: s.byX.X / s.xx}, r2.Vec{Y: s.byY.Y / s.yy})
}

// tilted returns the least squares map with axes in any direction.
func (s moments) tilted() geometry.Affine {
	det := s.xx*s.yy - s.xy*s.xy
	return s.through(
		r2.Sub(r2.Scale(s.yy/det, s.byX), r2.Scale(s.xy/det, s.byY)),
		r2.Sub(r2.Scale(s.xx/det, s.byY), r2.Scale(s.xy/det, s.byX)))
}

// fitMap improves m by a step of robust least squares. The axes are upright unless, as in a scan,
// a slight tilt fits far better. It fails if the pairs do not fix a map.
func fitMap(pairs []pairing, m geometry.Affine, reach float64) (geometry.Affine, bool) {
	s := newMoments(pairs, m, reach)
	if !(s.xx > 1e-12 && s.yy > 1e-12) {
		return m, false
	}
	fit := s.upright(m.Swaps())
	if tilted := s.tilted(); s.weight >= 8 && s.xy*s.xy < 0.95*s.xx*s.yy && tilted.Tilt() < 0.1 {
		// The fall in the sum of squares, which for least squares is that of the difference between the fits.
		dx, dy := r2.Sub(tilted.PerX, fit.PerX), r2.Sub(tilted.PerY, fit.PerY)
		fall := s.xx*r2.Norm2(dx) + 2*s.xy*r2.Dot(dx, dy) + s.yy*r2.Norm2(dy)
		if scatter := typicalError(pairs, tilted); fall > max(30*scatter*scatter, 0.15*s.weight) {
			fit = tilted
		}
	}
	return fit, math.Abs(r2.Cross(fit.PerX, fit.PerY)) > 1
}

// fitCentres fits a map to places that are right to about a pixel of the given size.
//
// Plotters differ on where the centre of an asymmetric marker is. So the places of such a class are moved together
// to where the other classes put them, as far as the data outweighs a prior that they are right.
func fitCentres(pairs []pairing, m geometry.Affine, asymmetric []bool, pixel float64) geometry.Affine {
	const prior = 0.3 // the variance of one place, over that of a class's shift
	shifts := make([]r2.Vec, len(asymmetric))
	for step := range 60 {
		reach := pixel * max(3-float64(step), 1.5)
		if fit, ok := fitMap(pairs, m, reach); ok {
			m = fit
		}
		if step < 2 {
			continue
		}
		moves, weights := make([]r2.Vec, len(shifts)), make([]float64, len(shifts))
		for _, p := range pairs {
			if class := p.point.class; asymmetric[class] {
				weight := p.robustWeight(m, reach)
				moves[class] = r2.Add(moves[class], r2.Scale(weight, r2.Sub(m.Apply(p.point.Vec), p.place)))
				weights[class] += weight
			}
		}
		var largest float64
		for class, shift := range shifts {
			moves[class] = r2.Scale(1/(weights[class]+prior), r2.Sub(moves[class], r2.Scale(prior, shift)))
			shifts[class], largest = r2.Add(shift, moves[class]), max(largest, r2.Norm(moves[class]))
		}
		for i, p := range pairs {
			pairs[i].place = r2.Add(p.place, moves[p.point.class])
		}
		if largest < 0.003 {
			break
		}
	}
	return m
}

// typicalError estimates the standard deviation of a place along one axis, from the median distance.
func typicalError(pairs []pairing, m geometry.Affine) float64 {
	errors := make([]float64, len(pairs))
	for i, p := range pairs {
		errors[i] = geometry.Distance(m.Apply(p.point.Vec), p.place)
	}
	return quantile.Of(errors, 0.5) / math.Sqrt(2*math.Ln2)
}

// standardError returns that of a fitted map at the worst corner of a box of pixels.
func standardError(pairs []pairing, m geometry.Affine, box r2.Box) float64 {
	// Plotters round a marker's place to whole pixels, so even a perfect fit has this much error.
	scatter := max(typicalError(pairs, m), 1/math.Sqrt(12))
	s, worst := newMoments(pairs, m, 6*scatter), 0.0
	for _, corner := range box.Vertices() {
		d := r2.Sub(m.Inverse().Apply(corner), s.point)
		worst = max(worst, 2/s.weight+d.X*d.X/s.xx+d.Y*d.Y/s.yy)
	}
	return scatter * math.Sqrt(worst)
}
