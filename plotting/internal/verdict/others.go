package verdict

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// otherCurve is a curve of the picture, or a part of one, that is away from our boundary.
type otherCurve struct {
	drawing.Curve
	points []r2.Vec // the places of its marks
	// forks says that it goes on from a curve that runs along our boundary.
	forks bool
	// contour says that our function is constant along it, at level, as along a margin or the side of a tube.
	contour bool
	level   float64
}

// prominence ranks curves by how much they look like the subject of the plot.
func (o otherCurve) prominence() float64 { return float64(o.Contrast.Norm()) * o.Solidity * o.Solidity }

// weight is the prominence of the whole length of the curve.
func (o otherCurve) weight() float64 { return float64(len(o.Marks)) * o.prominence() }

// inkReach is how far from our boundary the ink of a matching curve may lie.
func (c *comparison) inkReach() float64 {
	return c.options.mismatchDistance() + 2 + math.Hypot(c.Cell.X, c.Cell.Y)
}

// otherCurves returns the curves that our boundary does not account for.
func (c *comparison) otherCurves() ([]otherCurve, error) {
	var curves []drawing.Curve
	var marks []drawing.Mark
	forking := map[r2.Vec]bool{}
	for _, curve := range c.curves {
		far := slices.DeleteFunc(slices.Clone(curve.Marks), func(m drawing.Mark) bool {
			_, distance := c.nearest.Find(m.At)
			return distance <= c.inkReach()
		})
		if curve.Upright && 2*len(far) > len(curve.Marks) {
			curve.Marks = far
			curves = append(curves, curve)
			continue
		}
		marks = append(marks, far...)
		for _, m := range far {
			forking[m.At] = float64(len(curve.Marks)-len(far)) > 0.7*c.drawing.Shortest()
		}
	}
	// Curves that touch may have been taken for one, so what is left of them is linked afresh.
	curves = append(curves, c.drawing.Link(marks)...)
	slices.SortStableFunc(curves, func(a, b drawing.Curve) int { return len(b.Marks) - len(a.Marks) })
	var others []otherCurve
	for _, curve := range curves[:min(len(curves), mostOthers)] {
		o := otherCurve{Curve: curve, forks: forking[curve.Marks[0].At]}
		for _, m := range curve.Marks {
			o.points = append(o.points, m.At)
		}
		var err error
		o.level, o.contour, err = c.levelOf(o.points)
		if err != nil {
			return nil, err
		}
		others = append(others, o)
	}
	return others, nil
}

// These bound the work on a photograph or a hatched plot.
const (
	mostOthers = 60
	mostLevels = 12
)

// likeliestBoundary returns the curve that is likeliest to be their boundary, if one is long enough to be sure of.
func (c *comparison) likeliestBoundary(others []otherCurve) (otherCurve, bool) {
	long := slices.DeleteFunc(slices.Clone(others), func(o otherCurve) bool {
		length := 0
		for _, piece := range others {
			if piece.Like(o.Curve) {
				length += len(piece.Marks)
			}
		}
		shortest := c.drawing.Shortest()
		return float64(length) < 2*shortest || o.Extent < 1.5*shortest
	})
	if len(long) == 0 {
		return otherCurve{}, false
	}
	worth := func(o otherCurve) float64 { return o.prominence() * math.Sqrt(float64(len(o.Marks))) }
	return slices.MaxFunc(long, func(a, b otherCurve) int { return cmp.Compare(worth(a), worth(b)) }), true
}

// takeAsTheirs takes a curve, and those of the others that are drawn like it, for their boundary.
func (c *comparison) takeAsTheirs(likeliest otherCurve, others []otherCurve) {
	c.Theirs, c.Strays, c.Steps = nil, nil, nil
	for _, o := range others {
		if o.Like(likeliest.Curve) && math.Abs(o.Solidity-likeliest.Solidity) < 0.15 {
			c.addStrays(o.points)
			for _, m := range o.Marks {
				c.Theirs = append(c.Theirs, m.At)
			}
		}
	}
	c.Where = likeliest.points[len(likeliest.points)/2]
}

// addStrays records points of theirs that are away from our boundary.
func (c *comparison) addStrays(points []r2.Vec) {
	c.Strays = append(c.Strays, points...)
	for _, p := range points {
		if k, _ := c.nearest.Find(p); k >= 0 {
			c.Steps = append(c.Steps, r2.Sub(c.rows[k].at, p))
		}
	}
}

// mainTrack returns the track that is on our boundary for longest.
func (c *comparison) mainTrack() *track {
	return slices.MaxFunc(c.tracks, func(a, b *track) int { return tallyOf(a.states)[On] - tallyOf(b.states)[On] })
}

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
