package verdict

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// A boundary that is drawn from the classes at the nodes of a grid is a staircase. It says only that the true
// boundary passes between the nodes on either side, so it is judged by that: each point of it must lie within the
// cell that our boundary crosses there. The cell is read from the picture, and never chosen to suit our boundary.

// The sides of a cell that can be told from pixels and that a strip can hold.
const (
	smallestCell = 2.4
	largestCell  = 18
)

// findCell returns the cell of the staircase that the track follows, or zero if it is smooth.
func (t *track) findCell() r2.Vec {
	x, sureX := t.side(xOf)
	y, sureY := t.side(yOf)
	if sureX+sureY < 4 || x == 0 && y == 0 {
		return r2.Vec{}
	}
	// A boundary that keeps to one direction shows one side of the cell. Most grids have as many rows as columns.
	aspect := float64(t.drawing.Width) / float64(t.drawing.Height)
	if x == 0 || sureX < 5 && sureY >= 5 && x > y*aspect {
		x = min(y*aspect, largestCell)
	}
	if y == 0 || sureY < 5 && sureX >= 5 && y > x/aspect {
		y = min(x/aspect, largestCell)
	}
	return r2.Vec{X: x, Y: y}
}

// side returns the cell's side along one coordinate and the number of treads that show it, or zeros.
func (t *track) side(coordinate func(r2.Vec) float64) (float64, int) {
	levels, rises, share := t.treads(coordinate)
	count := len(levels)
	side := period(levels)
	// A smooth curve is flat here and there too, but only briefly.
	if side == 0 || quantile.Of(rises, 0.7) < 0.3*side || share < 0.35 {
		return 0, 0
	}
	return side, count
}

func xOf(p r2.Vec) float64 { return p.X }
func yOf(p r2.Vec) float64 { return p.Y }

// gentleRows returns the rows in the open where one coordinate of our boundary changes slowly, so that treads are long.
func (t *track) gentleRows(coordinate func(r2.Vec) float64) (rows []int) {
	for i := range t.rows {
		slope := math.Abs(coordinate(geometry.Turned(t.rows[i].normal)))
		if t.seen[i] && slope > 0.05 && slope < 0.35 && t.drawing.Cover(t.point(i)) == drawing.Open {
			rows = append(rows, i)
		}
	}
	return rows
}

// treads finds where one coordinate of the drawn curve stays put while that of our boundary does not. It returns
// that coordinate and how much ours changes, for each, and the share of our gentle slopes that such treads take up.
func (t *track) treads(coordinate func(r2.Vec) float64) (levels, rises []float64, share float64) {
	const flat, shortest = 0.55, 4
	onTread := make([]bool, len(t.rows))
	for from := 0; from < len(t.rows); {
		low, high, sum, to := math.Inf(1), math.Inf(-1), 0.0, from
		for ; to < len(t.rows) && t.seen[to] && t.rows[to].branch == t.rows[from].branch; to++ {
			v := coordinate(t.point(to))
			if max(high, v)-min(low, v) > flat {
				break
			}
			low = min(low, v)
			high = max(high, v)
			sum += v
		}
		if to-from < shortest {
			from++
			continue
		}
		rise := math.Abs(coordinate(t.rows[to-1].at) - coordinate(t.rows[from].at))
		if rise > 1.3 && t.drawing.Cover(t.point((from+to)/2)) == drawing.Open {
			levels = append(levels, sum/float64(to-from))
			rises = append(rises, rise)
			for i := from; i < to; i++ {
				onTread[i] = true
			}
		}
		from = to
	}
	gentle, treading := t.gentleRows(coordinate), 0.0
	for _, i := range gentle {
		if onTread[i] {
			treading++
		}
	}
	// With no gentle slopes there is nothing to hold against the treads.
	return levels, rises, (treading + 3) / float64(len(gentle)+3)
}

// period returns the greatest spacing of which the levels are nearly all multiples, but for a shift, or 0.
func period(levels []float64) float64 {
	slices.Sort(levels)
	levels = slices.CompactFunc(levels, func(a, b float64) bool { return math.Abs(a-b) < 0.7 })
	if len(levels) < 3 {
		return 0
	}
	// A few levels fit many spacings by chance, unless neighbouring treads are among them.
	var gaps []float64
	for i := 1; i < len(levels); i++ {
		gaps = append(gaps, levels[i]-levels[i-1])
	}
	span, longest := levels[len(levels)-1]-levels[0], min(1.2*quantile.Of(gaps, 0.5), largestCell)
	least := max(0.6, 1-0.025*float64(len(levels)))
	best, bestFit := 0.0, least
	for frequency := 1 / longest; frequency < 1/smallestCell; frequency += 0.05 / span {
		if best > 0 && frequency > 1.3/best {
			break
		}
		var re, im float64
		for _, level := range levels {
			sin, cos := math.Sincos(2 * math.Pi * frequency * level)
			re += cos
			im += sin
		}
		if fit := math.Hypot(re, im) / float64(len(levels)); fit > bestFit {
			best, bestFit = 1/frequency, fit
		}
	}
	return best
}

// placing says where in a cell a plotter puts the border between two nodes of different classes.
type placing struct {
	towards float64 // the share of the way from the middle to the node ahead
	shift   r2.Vec  // of the whole picture, in cells
}

// placings are those of contours at ½, at 0 and at 1, and of cells that have their node at a corner.
var placings = [...]placing{
	{}, {towards: 0.5}, {towards: -0.5}, {shift: r2.Vec{X: 0.5, Y: -0.5}}, {shift: r2.Vec{X: 0.5, Y: 0.5}},
}

// measure sets the errors: how far the course is outside the cells that our boundary crosses, for the placing
// that suits best. A cell leaves less to be put down to the plotter, so the tolerance counts for less there.
func (t *track) measure(cell r2.Vec, tolerance float64) {
	t.cell, t.errors = cell, nil
	least := math.Inf(1)
	for _, p := range placings {
		errors, total := make([]float64, len(t.rows)), 0.0
		for i := range t.rows {
			n := t.rows[i].normal
			x, y := n.X*cell.X, n.Y*cell.Y
			centre := p.towards*max(math.Abs(x), math.Abs(y)) + p.shift.X*x + p.shift.Y*y
			half := (math.Abs(x) + math.Abs(y)) / 2
			errors[i] = max(math.Abs(t.offsets[i]-centre)-max(half-0.4*tolerance, 0), 0)
			if t.seen[i] {
				total += min(errors[i], 2*tolerance)
			}
		}
		if total < least {
			least = total
			t.errors = errors
			t.placing = p
		}
		if cell == (r2.Vec{}) {
			return
		}
	}
}
