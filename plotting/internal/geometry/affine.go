package geometry

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Affine maps (x, y) to Origin + x·PerX + y·PerY.
type Affine struct{ Origin, PerX, PerY r2.Vec }

// Enlargement maps the pixels of a picture that was shrunk by a whole factor back to those of its source,
// in which the shrunk part starts at corner. A pixel's place is that of its centre.
func Enlargement(factor int, corner image.Point) Affine {
	k := float64(factor)
	origin := r2.Vec{X: float64(corner.X) + (k-1)/2, Y: float64(corner.Y) + (k-1)/2}
	return Affine{Origin: origin, PerX: r2.Vec{X: k}, PerY: r2.Vec{Y: k}}
}

// Apply maps a point.
func (a Affine) Apply(p r2.Vec) r2.Vec { return r2.Add(a.Origin, a.Stretch(p)) }

// Stretch maps a difference of two points.
func (a Affine) Stretch(d r2.Vec) r2.Vec { return r2.Add(r2.Scale(d.X, a.PerX), r2.Scale(d.Y, a.PerY)) }

// Then returns the map that applies a and then b.
func (a Affine) Then(b Affine) Affine {
	return Affine{Origin: b.Apply(a.Origin), PerX: b.Stretch(a.PerX), PerY: b.Stretch(a.PerY)}
}

// Inverse returns the map that undoes a.
func (a Affine) Inverse() Affine {
	det := r2.Cross(a.PerX, a.PerY)
	inverse := Affine{
		PerX: r2.Vec{X: a.PerY.Y / det, Y: -a.PerX.Y / det},
		PerY: r2.Vec{X: -a.PerY.X / det, Y: a.PerX.X / det},
	}
	inverse.Origin = r2.Scale(-1, inverse.Stretch(a.Origin))
	return inverse
}

// ApplyBox returns the least box that holds the image of b.
func (a Affine) ApplyBox(b r2.Box) r2.Box {
	corners := b.Vertices()
	for i, corner := range corners {
		corners[i] = a.Apply(corner)
	}
	return Bounding(corners)
}

// Swaps reports whether x runs more nearly vertically than y does.
func (a Affine) Swaps() bool { return math.Abs(a.PerX.Y*a.PerY.X) > math.Abs(a.PerX.X*a.PerY.Y) }

// Tilt returns the tangent of the larger angle by which an axis is off the level or the vertical.
func (a Affine) Tilt() float64 {
	off := func(v r2.Vec) float64 { return min(math.Abs(v.X/v.Y), math.Abs(v.Y/v.X)) }
	return max(off(a.PerX), off(a.PerY))
}
