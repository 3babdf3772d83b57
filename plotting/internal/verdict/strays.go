package verdict

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// checkCurves asks of each other curve whether it is a branch that we lack, or has a better claim to be the boundary.
func (c *comparison) checkCurves(others []otherCurve) (Reason, error) {
	main, doubt := c.mainTrack(), Agrees
	for _, o := range others {
		reason, err := c.checkContour(o, main)
		if err != nil {
			return Ambiguous, err
		}
		if !o.contour {
			reason = c.checkStray(o, main)
		}
		if reason == Agrees {
			continue
		}
		c.Where, doubt = o.points[len(o.points)/2], reason
		if reason.isMismatch() {
			c.Steps = nil
			c.addStrays(o.points)
			return reason, nil
		}
	}
	return doubt, nil
}

// checkStray judges a curve that has nothing to do with our function. In another pen it is another model's.
func (c *comparison) checkStray(o otherCurve, main *track) Reason {
	shortest, length := c.drawing.Shortest(), float64(len(o.points))
	ratio := o.Contrast.Norm() / main.pen.strength()
	if !c.inOurPen(o) {
		// A faint band or seam may follow our boundary by chance, when their boundary is plain to see elsewhere.
		if main.pen.strength() < 25 && ratio > 2.5 && length > 3*shortest && main.drawing == c.drawing {
			return Ambiguous
		}
		// Among markers the pen may be read too faint, so a fork of its hue may be theirs.
		sameHue := o.Kind == main.pen.kind && o.Contrast.Cosine(main.pen.contrast) > 0.9
		if sameHue && o.forks && length > 2*shortest && 2*c.besideBare(o.Marks, math.Inf(1)) > len(o.Marks) {
			return Ambiguous
		}
		return Agrees
	}
	leaves := o.forks && float64(c.total[Bare]+c.total[Beside]) > 0.5*shortest
	straight := isStraight(o.points, 1.5)
	switch {
	case leaves && length >= shortest:
		return DrawnElsewhere
	case c.model.Shape == Graph && float64(c.total[Bare]) < shortest:
		return Agrees
	case straight && o.Extent < 0.35*c.drawing.Diagonal() && !c.reachesFrame(o.points):
		return Agrees // an arrow for w, or the slack of a point
	case length < shortest:
		return Agrees
	case length < 2*shortest && !c.isWhole(o):
		return Agrees // a curved arrow, or the sides of a few markers
	case straight || length < 1.5*shortest || o.Kind == drawing.Edge || !c.isWhole(o):
		return Ambiguous
	default:
		return MissingBranch
	}
}

// isWhole reports whether o could be a whole branch, which closes on itself or leaves the drawn area at both ends.
func (c *comparison) isWhole(o otherCurve) bool {
	const sectors = 12
	a := furthest(o.points, o.points[0])
	b := furthest(o.points, a)
	var seen [sectors]bool
	for _, p := range o.points {
		out := r2.Sub(p, r2.Scale(0.5, r2.Add(a, b)))
		if r2.Norm(out) > 4 {
			seen[int((math.Atan2(out.Y, out.X)/(2*math.Pi)+1)*sectors)%sectors] = true
		}
	}
	inner := geometry.Grow(c.drawnArea(), -0.3*c.drawing.Shortest())
	closed := len(slices.DeleteFunc(seen[:], func(on bool) bool { return on })) <= 2
	return closed || !geometry.Inside(inner, a) && !geometry.Inside(inner, b)
}

// reachesFrame reports whether some of the points are at the side of the plot.
func (c *comparison) reachesFrame(points []r2.Vec) bool {
	inner := geometry.Grow(c.drawing.Bounds(), -0.4*c.drawing.Shortest())
	return slices.ContainsFunc(points, func(p r2.Vec) bool { return !geometry.Inside(inner, p) })
}

// inOurPen reports whether o is drawn like a curve that follows our boundary.
func (c *comparison) inOurPen(o otherCurve) bool {
	return slices.ContainsFunc(c.tracks, func(t *track) bool {
		return t.pen.strength() > 0 && t.pen.drew(o.Curve) && math.Abs(o.Solidity-t.solidity()) < 0.17
	})
}
