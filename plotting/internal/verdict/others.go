package verdict

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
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

// mostOthers bounds the work on a photograph or a hatched plot.
const mostOthers = 60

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
	c.Theirs = nil
	c.Strays = nil
	c.Steps = nil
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
