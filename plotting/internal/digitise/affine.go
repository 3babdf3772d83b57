package digitise

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Affine maps (x, y) to Origin + x·PerX + y·PerY.
type Affine struct{ Origin, PerX, PerY r2.Vec }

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
	return bounding(corners)
}

// bounding returns the least box that holds the points, of which there must be some.
func bounding(points []r2.Vec) r2.Box {
	box := r2.Box{Min: points[0], Max: points[0]}
	for _, p := range points {
		box.Min = r2.Vec{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)}
		box.Max = r2.Vec{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)}
	}
	return box
}

// swaps reports whether x runs more nearly vertically than y does.
func (a Affine) swaps() bool { return math.Abs(a.PerX.Y*a.PerY.X) > math.Abs(a.PerX.X*a.PerY.Y) }

// tilt returns the tangent of the larger angle by which an axis is off the level or the vertical.
func (a Affine) tilt() float64 {
	off := func(v r2.Vec) float64 { return min(math.Abs(v.X/v.Y), math.Abs(v.Y/v.X)) }
	return max(off(a.PerX), off(a.PerY))
}
