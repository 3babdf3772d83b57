package verdict

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
)

// A staircase whose cell or course cannot be read is no ground for a verdict either way.

// isFewTreads reports whether their boundary is exactly level or vertical but for a step or two, and so near ours
// all along that it may be a staircase with too few treads to show its cell.
func (c *comparison) isFewTreads() bool {
	const fewestCells, mostTreads = 40, 3
	if c.total[Beside] == 0 || 4*c.total[Bare] > c.total.drawn() || c.Cell != (r2.Vec{}) {
		return false
	}
	var xs, ys []float64
	for _, p := range c.Theirs {
		xs = append(xs, p.X)
		ys = append(ys, p.Y)
	}
	within := func(values []float64, side int) bool {
		return shareOnLevels(values, mostTreads) >= 0.9 && c.gap() < 0.55*float64(side)/fewestCells
	}
	return within(xs, c.drawing.Width) || within(ys, c.drawing.Height)
}

// keepsClose reports whether their curve is mostly at ours, and nowhere far. So is a staircase whose cell
// does not show, because it is blurred, or diagonal and so without long treads.
func (c *comparison) keepsClose() bool {
	near := c.total[On] + c.total[Near]
	return c.Cell == (r2.Vec{}) && near > 2*c.total[Beside] && c.gap() <= 2*c.options.Tolerance
}

// shareOnLevels returns the share of the values that lie on the commonest few levels, taken greedily.
func shareOnLevels(values []float64, levels int) float64 {
	const thickness = 0.7
	rest := slices.Sorted(slices.Values(values))
	for range levels {
		from, to := 0, 0
		for i, v := range rest {
			if end, _ := slices.BinarySearch(rest, v+thickness); end-i > to-from {
				from = i
				to = end
			}
		}
		rest = slices.Delete(rest, from, to)
	}
	return 1 - float64(len(rest))/float64(len(values))
}

// keepsToGrid says how well the drawn curve keeps to the lines of its grid where our slope is gentle.
// It is near 1 for a staircase with that cell, and near 0 for a curve that passes through the lines.
func (t *track) keepsToGrid() float64 {
	var aligned, count float64
	for _, coordinate := range []func(r2.Vec) float64{xOf, yOf} {
		var sum complex128
		for _, i := range t.gentleRows(coordinate) {
			sum += cmplx.Rect(1, 2*math.Pi*coordinate(t.point(i))/coordinate(t.cell))
			count++
		}
		aligned += cmplx.Abs(sum)
	}
	return (aligned + 3) / (count + 3)
}

// leansOnGrid reports whether the track agrees with ours only as a shifted staircase, of a cell that is in doubt.
// The blur of a fine staircase leaves a few longer treads, whose levels may fit a coarse grid by chance.
func (t *track) leansOnGrid(tolerance float64) bool {
	coarse := max(t.cell.X, t.cell.Y) > 2*tolerance
	return coarse && t.placing != (placing{}) && t.keepsToGrid() < 0.5
}

// breaks counts the bare rows of a staircase of regions that lie between drawn ones.
// The edge of a region cannot break off, so there it has left the strip.
func (t *track) breaks() (bare int) {
	if t.cell == (r2.Vec{}) || t.pen.kind != drawing.Edge {
		return 0
	}
	for from, to := range t.stretches(len(t.rows), func(i int) bool { return t.states[i] >= On }) {
		bare += tallyOf(t.states[from:to])[Bare]
	}
	return bare
}

// lostSteps counts the marks of a staircase that run beside a bare part of our boundary. With a coarse cell they can be
// too far away for the strip, and yet too near to count as another curve.
func (c *comparison) lostSteps() int {
	if c.Cell == (r2.Vec{}) {
		return 0
	}
	var marks []drawing.Mark
	pen := c.mainTrack().pen
	for _, curve := range c.curves {
		if pen.drew(curve) {
			marks = append(marks, curve.Marks...)
		}
	}
	return c.besideBare(marks, c.inkReach())
}
