package verdict

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// Distance returns the length, under a map, that 95% of the steps between two boundaries keep within.
// With no steps it is +Inf.
func Distance(steps []r2.Vec, to geometry.Affine) float64 {
	if len(steps) == 0 {
		return math.Inf(1)
	}
	lengths := make([]float64, len(steps))
	for i, step := range steps {
		lengths[i] = r2.Norm(to.Stretch(step))
	}
	return quantile.Of(lengths, 0.95)
}

// gap returns the distance of their curve from ours, in the drawing's pixels.
// A curve that is nowhere seen has none, so that it is no ground for a mismatch.
func (c *comparison) gap() float64 {
	if len(c.Steps) == 0 {
		return 0
	}
	return Distance(c.Steps, geometry.Affine{PerX: r2.Vec{X: 1}, PerY: r2.Vec{Y: 1}})
}

// besideBare counts the marks that are within reach of our boundary, and nearest to a bare point of it.
func (c *comparison) besideBare(marks []drawing.Mark, reach float64) (count int) {
	ours := slices.Concat(c.Ours...)
	for _, m := range marks {
		if k, distance := c.nearest.Find(m.At); k >= 0 && distance <= reach && ours[k].State == Bare {
			count++
		}
	}
	return count
}
