package compare

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// towards returns the unit vector from a to b, or any unit vector if they coincide.
func towards(a, b r2.Vec) r2.Vec {
	if a == b {
		return r2.Vec{X: 1}
	}
	return r2.Scale(1/geometry.Distance(a, b), r2.Sub(b, a))
}

// path is a curve as points in order, about one unit apart wherever it is unbroken.
type path []r2.Vec

// heading returns the direction of the chord that reaches span points either side of point i.
func (p path) heading(i, span int) r2.Vec {
	return towards(p[max(i-span, 0)], p[min(i+span, len(p)-1)])
}

// extent is the greatest distance from the first point.
func (p path) extent() (extent float64) {
	for _, q := range p {
		extent = max(extent, geometry.Distance(p[0], q))
	}
	return extent
}

func (p path) hasGap() bool {
	for i := 1; i < len(p); i++ {
		if geometry.Distance(p[i-1], p[i]) > 3 {
			return true
		}
	}
	return false
}

// resample returns the points at each unit of length along a polyline.
func resample(line []r2.Vec) path {
	var p path
	next := 0.0
	for i := 1; i < len(line); i++ {
		length, direction := geometry.Distance(line[i-1], line[i]), towards(line[i-1], line[i])
		for ; next <= length; next++ {
			p = append(p, geometry.Along(line[i-1], next, direction))
		}
		next -= length
	}
	return p
}

// curves is a set of resampled paths.
type curves []path

// nearest returns the step from q to the nearest point of the curves, and their direction there.
// The step is infinite if there are none.
func (c curves) nearest(q r2.Vec) (step, heading r2.Vec) {
	best := math.Inf(1)
	step = r2.Vec{X: best}
	for _, p := range c {
		for i := 0; i < len(p); i++ {
			if d := geometry.Distance(q, p[i]); d < best {
				best = d
				step = r2.Sub(p[i], q)
				heading = p.heading(i, 1)
			} else {
				i += int(d - best) // the next points are at most one nearer each
			}
		}
	}
	if math.IsInf(best, 1) {
		return step, heading
	}
	// The curve also runs between its points.
	return geometry.Along(step, -min(max(r2.Dot(step, heading), -0.5), 0.5), heading), heading
}

func (c curves) distance(q r2.Vec) float64 {
	step, _ := c.nearest(q)
	return r2.Norm(step)
}

// line is the straight line through a point in a unit direction.
type line struct{ point, direction r2.Vec }

// fitLine minimises the squared distances to the points.
func fitLine(points []r2.Vec) line {
	var mean r2.Vec
	for _, p := range points {
		mean = geometry.Along(mean, 1/float64(len(points)), p)
	}
	var xx, xy, yy float64
	for _, p := range points {
		d := r2.Sub(p, mean)
		xx += d.X * d.X
		xy += d.X * d.Y
		yy += d.Y * d.Y
	}
	return line{mean, unit(math.Atan2(2*xy, xx-yy) / 2)}
}

func unit(angle float64) r2.Vec {
	sin, cos := math.Sincos(angle)
	return r2.Vec{X: cos, Y: sin}
}

// near returns those of the points that are within reach of l.
func (l line) near(points []r2.Vec, reach float64) (near []r2.Vec) {
	for _, p := range points {
		if math.Abs(r2.Cross(r2.Sub(p, l.point), l.direction)) <= reach {
			near = append(near, p)
		}
	}
	return near
}
