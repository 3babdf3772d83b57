// Package geometry adds to gonum's r2 what plots need of points, boxes and affine maps.
package geometry

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Along returns p + t·direction.
func Along(p r2.Vec, t float64, direction r2.Vec) r2.Vec {
	return r2.Vec{X: p.X + t*direction.X, Y: p.Y + t*direction.Y}
}

// Turned returns v turned by a right angle.
func Turned(v r2.Vec) r2.Vec { return r2.Vec{X: -v.Y, Y: v.X} }

// Distance returns the distance between two points.
func Distance(a, b r2.Vec) float64 { return math.Sqrt(r2.Norm2(r2.Sub(a, b))) }

// Grow moves each side of box outwards, or inwards if by is negative.
func Grow(box r2.Box, by float64) r2.Box {
	d := r2.Vec{X: by, Y: by}
	return r2.Box{Min: r2.Sub(box.Min, d), Max: r2.Add(box.Max, d)}
}

// NoBox holds no point. It is the start for [Include].
func NoBox() r2.Box {
	return r2.Box{Min: r2.Vec{X: math.Inf(1), Y: math.Inf(1)}, Max: r2.Vec{X: math.Inf(-1), Y: math.Inf(-1)}}
}

// Include returns the least box that holds box and p.
func Include(box r2.Box, p r2.Vec) r2.Box {
	return r2.Box{
		Min: r2.Vec{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)},
		Max: r2.Vec{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)},
	}
}

// Union returns the least box that holds a and b. Unlike r2's, it serves boxes with no area too.
func Union(a, b r2.Box) r2.Box { return Include(Include(a, b.Min), b.Max) }

// Inside reports whether p is in box. Unlike r2's Contains, it serves boxes with no area too.
func Inside(box r2.Box, p r2.Vec) bool {
	return box.Min.X <= p.X && p.X <= box.Max.X && box.Min.Y <= p.Y && p.Y <= box.Max.Y
}

// Bounding returns the least box that holds the points.
func Bounding(points []r2.Vec) r2.Box {
	box := NoBox()
	for _, p := range points {
		box = Include(box, p)
	}
	return box
}

// Area returns the area of a box.
func Area(box r2.Box) float64 { return box.Size().X * box.Size().Y }

// StepsTo returns the step from each of the points to the nearest of the targets, of which there must be some.
func StepsTo(targets, points []r2.Vec) []r2.Vec {
	steps := make([]r2.Vec, len(points))
	for i, p := range points {
		steps[i] = r2.Sub(targets[0], p)
		for _, target := range targets {
			if step := r2.Sub(target, p); r2.Norm2(step) < r2.Norm2(steps[i]) {
				steps[i] = step
			}
		}
	}
	return steps
}
