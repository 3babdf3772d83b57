package plotting

import (
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/contour"
)

// The strengths of a class's colour inside its half of the margin, and beyond it.
const (
	marginTint = 0.055
	regionTint = 0.135
)

// mostSeeds is the number of points up to which an island around any one of them is looked for.
const mostSeeds = 1000

// Many classes have long boundaries and a slow vote. The grid is half as fine beyond each of these numbers.
const (
	manyClasses     = 10
	veryManyClasses = 50
)

// tracer is what a model needs to know to be traced.
type tracer struct {
	*theme
	view
	within  r2.Box // the part of the view to trace
	layers  Layer
	points  []Point
	classes int
}

// tracing is a model on the page.
type tracing struct {
	regions           []layer
	margins, boundary strokes
	geometry          []layer // arrows and slack
}

// grid has its finest cells about a point wide.
func (t tracer) grid() contour.Grid {
	size := t.frame.Size()
	grid := contour.Grid{Box: t.within, Cells: min(max(int(max(size.X, size.Y)/9), 24), 96), Halvings: 3}
	if len(t.points) <= mostSeeds {
		for _, p := range t.points {
			grid.Seeds = append(grid.Seeds, p.vec())
		}
	}
	return grid
}

// A line needs only the corners of the box.
func (l Line) trace(t tracer) (tracing, error) {
	traced, err := t.levels(contour.NewField(l.values, contour.Grid{Box: t.within}))
	if err != nil {
		return tracing{}, err
	}
	traced.geometry = l.geometry(t)
	return traced, nil
}

func (d Decision) trace(t tracer) (tracing, error) {
	return t.levels(contour.NewField(contour.Func(d), t.grid()))
}

// levels shades the whole box, and then the sets g > −1, g > 0 and g > 1, each over the one before.
func (t tracer) levels(field *contour.Field) (tracing, error) {
	type level struct {
		value float64
		shade rgb
	}
	levels := []level{{0, t.colour(1).tint(regionTint)}}
	if t.layers&Margins != 0 {
		levels = []level{
			{-1, t.colour(0).tint(marginTint)}, {0, t.colour(1).tint(marginTint)}, {1, t.colour(1).tint(regionTint)},
		}
	}
	traced := tracing{margins: strokes{style: t.marginLine()}, boundary: strokes{style: t.boundaryLine()}}
	traced.regions = []layer{area{t.place(t.within.Vertices()), t.colour(0).tint(regionTint)}}
	for _, level := range levels {
		set, err := field.Above(level.value)
		if err != nil {
			return tracing{}, err
		}
		traced.regions = append(traced.regions, area{t.place(set.Area...), level.shade})
		if level.value == 0 {
			traced.boundary.lines = t.place(set.Lines...)
		} else {
			traced.margins.lines = append(traced.margins.lines, t.place(set.Lines...)...)
		}
	}
	return traced, nil
}

func (c Classifier) trace(t tracer) (tracing, error) {
	grid := t.grid()
	for _, limit := range []int{manyClasses, veryManyClasses} {
		if t.classes > limit {
			grid.Halvings--
		}
	}
	field, traced := contour.NewField(c.values, grid), tracing{boundary: strokes{style: t.classBoundaryLine()}}
	if t.classes > veryManyClasses {
		traced.boundary.style.Width /= 2
	}
	for class := range t.classes {
		set, err := field.Equal(float64(class))
		if err != nil {
			return tracing{}, err
		}
		traced.regions = append(traced.regions, area{t.place(set.Area...), t.colour(class).tint(regionTint)})
		traced.boundary.lines = append(traced.boundary.lines, t.place(set.Lines...)...)
	}
	return traced, nil
}

// A region is shaded in equal steps of g, from 0 to the most that g reaches at a point.
func (r Region) trace(t tracer) (tracing, error) {
	const steps, deepestTint = 3, 0.26
	highest, err := r.highest(t.points)
	if err != nil {
		return tracing{}, err
	}
	field, traced := contour.NewField(contour.Func(r), t.grid()), tracing{boundary: strokes{style: t.boundaryLine()}}
	for step := range steps {
		if step > 0 && (t.layers&Regions == 0 || !(highest > 0)) {
			break
		}
		set, err := field.Above(highest * float64(step) / steps)
		if err != nil {
			return tracing{}, err
		}
		shade := t.colour(0).tint(deepestTint * float64(step+1) / steps)
		traced.regions = append(traced.regions, area{t.place(set.Area...), shade})
		if step == 0 {
			traced.boundary.lines = t.place(set.Lines...)
		}
	}
	return traced, nil
}

// highest returns the largest value of the function on a sample of the points, and at least 0.
func (r Region) highest(points []Point) (float64, error) {
	if len(points) == 0 {
		return 0, nil
	}
	var rows []float64
	for i := 0; i < len(points); i += len(points)/mostSeeds + 1 {
		rows = append(rows, points[i].X, points[i].Y)
	}
	values, err := r(mat.NewDense(len(rows)/2, 2, rows))
	if err != nil || !drawable(values...) {
		return 0, err // tracing names a value that is not finite
	}
	return slices.Max(append([]float64{0}, values...)), nil
}

// within returns the ends of the part of the line that is in view, or nil.
func (l Line) within(v view) ([]r2.Vec, error) {
	set, err := contour.NewField(l.values, contour.Grid{Box: v.box()}).Above(0)
	if err != nil || len(set.Lines) == 0 {
		return nil, err
	}
	return set.Lines[0], nil
}
