package verdict

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// A strip has two columns a pixel. Curves are looked for within reach of its middle,
// and their backgrounds within margin of that.
const (
	perPixel = 2
	reach    = 17 * perPixel
	margin   = 8 * perPixel
	columns  = 2*(reach+margin) + 1
	middle   = reach + margin
)

// offsetOf converts a column of a strip to pixels along the normal.
func offsetOf(column float64) float64 { return (column - middle) / perPixel }

// row is a section of the drawing square to our boundary.
type row struct {
	at, normal r2.Vec
	branch     int
	colors     [columns]drawing.Color
}

func (r *row) point(offset float64) r2.Vec { return geometry.Along(r.at, offset, r.normal) }

// strip is the drawing along some branches, straightened so that they run down its middle.
type strip struct {
	drawing *drawing.Drawing
	pair    pair
	rows    []row
}

func newStrip(d *drawing.Drawing, branches []branch) *strip {
	count := 0
	for _, b := range branches {
		count += len(b.points)
	}
	s := &strip{drawing: d, pair: branches[0].pair, rows: make([]row, 0, count)}
	for k, b := range branches {
		for i, p := range b.points {
			s.rows = append(s.rows, row{at: p, normal: b.normals[i], branch: k})
			r := &s.rows[len(s.rows)-1]
			for column := range r.colors {
				r.colors[column] = d.At(r.point(offsetOf(float64(column))))
			}
		}
	}
	// Averaging each row with its neighbours weakens whatever does not run along the boundary.
	before := s.rows[0].colors
	for i := 1; i < len(s.rows)-1; i++ {
		r, next := &s.rows[i], &s.rows[i+1]
		inner := s.rows[i-1].branch == next.branch
		for column, c := range r.colors {
			if inner {
				r.colors[column] = c.Times(0.4).Plus(0.3, before[column]).Plus(0.3, next.colors[column])
			}
			before[column] = c
		}
	}
	return s
}

// flanks are the distances, in columns, at which the background of a thin, a bold and a very bold line is read.
var flanks = [...]int{2 * perPixel, 7 * perPixel / 2, 6 * perPixel}

// ink returns what a line at a column adds to its background, and that background.
func (r *row) ink(column, flank int) (added, background drawing.Color) {
	c := r.colors[column]
	background = c.Blend(r.colors[column-flank], r.colors[column+flank])
	return c.Minus(background), background
}

// stepSpan is the distance, in columns, at which the fills on either side of an edge are read.
const stepSpan = 3 * perPixel

// step returns the change of colour across a column.
func (r *row) step(column, span int) drawing.Color {
	return r.colors[column+span].Minus(r.colors[column-span])
}

// lasts reports whether a step at a column is still there further out, as that to one side of a line is not.
func (r *row) lasts(column int, step drawing.Color) bool {
	enough := 0.5 * step.Dot(step)
	return r.step(column, 11*perPixel/2).Dot(step) > enough || r.step(column, margin).Dot(step) > enough &&
		r.step(column, 9*perPixel/2).Dot(step) > enough
}

// runs calls visit with the centroid and the greatest value of each run of columns whose values exceed least.
func runs(values *[columns]float32, least float32, visit func(centroid float64, peak float32)) {
	var sum, moment, peak float32
	for column := middle - reach; column <= middle+reach+1; column++ {
		if v := values[column]; v > least {
			sum += v - least
			moment += (v - least) * float32(column)
			peak = max(peak, v)
		} else if sum > 0 {
			visit(float64(moment/sum), peak)
			sum = 0
			moment = 0
			peak = 0
		}
	}
}

func nearestColumn(centroid float64) int { return int(math.Round(centroid)) }
