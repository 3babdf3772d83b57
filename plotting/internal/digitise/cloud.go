package digitise

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

const (
	maxColumns = 100
	// These bound the points of one cloud, and of all together. Past them, rows are passed over evenly.
	maxPoints    = 100_000
	maxAllPoints = 2_000_000
)

// cloud is the distinct points of two columns, scaled to the unit square.
// The most isolated come first, since theirs are the markers that can be told apart.
type cloud struct {
	columns [2]int
	toUnit  geometry.Affine
	points  []point
	classes int
}

type point struct {
	r2.Vec
	class    int
	crowding float32
}

// classIndices numbers the labels from 0. Labels past the first few share a number, as a plot has few kinds of marker.
func (d Data) classIndices() (indices []int, classes int) {
	const most = 12
	rows, _ := d.Rows.Dims()
	indices, numbers := make([]int, rows), map[float64]int{}
	for i, label := range d.Classes {
		if _, ok := numbers[label]; !ok && len(numbers) < most {
			numbers[label] = len(numbers)
		}
		indices[i] = numbers[label]
	}
	return indices, max(len(numbers), 1)
}

func (d Data) check() error {
	if d.Rows == nil {
		return fmt.Errorf("%w: it has no rows", ErrData)
	}
	rows, columns := d.Rows.Dims()
	switch {
	case columns < 2:
		return fmt.Errorf("%w: a plot needs two columns", ErrData)
	case columns > maxColumns:
		return fmt.Errorf("%w: it has %d columns, and the plotted two are looked for among at most %d",
			ErrData, columns, maxColumns)
	case d.Classes != nil && len(d.Classes) != rows:
		return fmt.Errorf("%w: it has %d rows but %d labels", ErrData, rows, len(d.Classes))
	}
	return nil
}

func (d Data) at(row int, columns [2]int) r2.Vec {
	return r2.Vec{X: d.Rows.At(row, columns[0]), Y: d.Rows.At(row, columns[1])}
}

// clouds returns a cloud for each pair of columns that could calibrate a plot.
func (d Data) clouds() ([]*cloud, error) {
	rows, columns := d.Rows.Dims()
	indices, classes := d.classIndices()
	stride := 1 + max(rows/maxPoints, rows*(columns*(columns-1)/2)/maxAllPoints)
	var clouds []*cloud
	for second := range columns {
		for first := range second {
			if c := d.cloud([2]int{first, second}, indices, stride); c != nil {
				c.classes = classes
				clouds = append(clouds, c)
			}
		}
	}
	if len(clouds) == 0 {
		return nil, fmt.Errorf("%w: it takes three different points, and two columns that vary", ErrData)
	}
	return clouds, nil
}

// cloud returns nil if the columns hold fewer than three points, or one is constant.
func (d Data) cloud(columns [2]int, class []int, stride int) *cloud {
	c := &cloud{columns: columns}
	var places []r2.Vec
	seen := make(map[r2.Vec]bool, len(class)/stride)
	for row := 0; row < len(class); row += stride {
		if p := d.at(row, columns); isFinite(p) && !seen[p] {
			seen[p] = true
			places = append(places, p)
			c.points = append(c.points, point{Vec: p, class: class[row]})
		}
	}
	if len(places) < 3 {
		return nil
	}
	box := geometry.Bounding(places)
	size := box.Size()
	c.toUnit = geometry.Affine{
		Origin: r2.Vec{X: -box.Min.X / size.X, Y: -box.Min.Y / size.Y},
		PerX:   r2.Vec{X: 1 / size.X},
		PerY:   r2.Vec{Y: 1 / size.Y},
	}
	if !isFinite(size) || !isFinite(c.toUnit.Origin) || !isFinite(r2.Add(c.toUnit.PerX, c.toUnit.PerY)) {
		return nil
	}
	for i, p := range places {
		c.points[i].Vec = r2.Vec{X: (p.X - box.Min.X) / size.X, Y: (p.Y - box.Min.Y) / size.Y}
	}
	c.sortByCrowding()
	return c
}

// sortByCrowding estimates the density at each point from a smoothed histogram.
func (c *cloud) sortByCrowding() {
	const cells, border = 48, 3
	density := newPlane(cells+2*border+1, cells+2*border+1)
	cell := func(p point) int { return density.index(r2.Vec{X: border + cells*p.X, Y: border + cells*p.Y}) }
	for _, p := range c.points {
		density.values[cell(p)]++
	}
	for range border {
		density.smooth()
	}
	for i, p := range c.points {
		c.points[i].crowding = density.values[cell(p)]
	}
	leastCrowdedFirst := func(a, b point) int { return cmp.Compare(a.crowding, b.crowding) }
	slices.SortStableFunc(c.points, leastCrowdedFirst)
	// One class may be drawn too faintly to be seen, so a point gives way to those of a class with fewer ahead.
	ahead := map[int]float32{}
	for i, p := range c.points {
		ahead[p.class]++
		c.points[i].crowding *= sqrt32(ahead[p.class])
	}
	slices.SortStableFunc(c.points, leastCrowdedFirst)
}

func isFinite(p r2.Vec) bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64
}
