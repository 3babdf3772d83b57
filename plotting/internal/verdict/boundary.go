package verdict

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/contour"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// pair names the classes on either side of a branch: behind its normals, and ahead of them.
type pair struct{ behind, ahead int }

// branch is a stretch of a boundary between one pair of classes, as evenly spaced points.
type branch struct {
	points, normals []r2.Vec
	pair            pair
}

// tracer finds the boundaries of a model.
type tracer struct {
	model   Model
	field   *contour.Field
	spacing float64
	classes []float64 // those met so far
}

func newTracer(m Model, grid contour.Grid, spacing float64) *tracer {
	t := &tracer{model: m, spacing: spacing}
	t.field = contour.NewField(func(points *mat.Dense) ([]float64, error) {
		values, err := m.Func(points)
		for _, v := range values {
			if m.Shape == Classes && !slices.Contains(t.classes, v) {
				t.classes = append(t.classes, v)
			}
		}
		return values, err
	}, grid)
	return t
}

// boundary returns the branches of the model's boundary.
func (t *tracer) boundary() ([]branch, error) {
	if t.model.Shape != Classes {
		return t.level(0)
	}
	// No class is negative, so this only samples the grid, to meet the classes.
	if _, err := t.field.Equal(-1); err != nil {
		return nil, err
	}
	var branches []branch
	for k := 0; k < len(t.classes); k++ {
		borders, err := t.borders(t.classes[k])
		if err != nil {
			return nil, err
		}
		branches = append(branches, borders...)
	}
	return branches, nil
}

// level returns the branches on which a signed function has the given value.
func (t *tracer) level(value float64) ([]branch, error) {
	traced, err := t.field.Above(value)
	var branches []branch
	for _, line := range traced.Lines {
		if b := newBranch(line, t.spacing); len(b.points) > 1 {
			b.pair = pair{0, 1}
			branches = append(branches, b)
		}
	}
	return branches, err
}

// borders returns the borders of one class with those of lower number.
func (t *tracer) borders(class float64) ([]branch, error) {
	traced, err := t.field.Equal(class)
	if err != nil {
		return nil, err
	}
	var branches []branch
	for _, line := range traced.Lines {
		whole := newBranch(line, t.spacing)
		stride := max(int(4/t.spacing), 1)
		var probes []r2.Vec
		for i := 0; i < len(whole.points); i += stride {
			probes = append(probes, geometry.Along(whole.points[i], -max(1.5, t.spacing/2), whole.normals[i]))
		}
		others, err := t.model.classesAt(probes)
		if err != nil {
			return nil, err
		}
		for first, last := 0, 0; first < len(others); first = last {
			for last < len(others) && others[last] == others[first] {
				last++
			}
			from, to := first*stride, min(last*stride, len(whole.points))
			if others[first] < int(class) && to-from > 1 {
				branches = append(branches, branch{
					whole.points[from:to], whole.normals[from:to], pair{others[first], int(class)},
				})
			}
		}
	}
	return branches, nil
}

// newBranch places points along a polyline at the given spacing.
func newBranch(line []r2.Vec, spacing float64) (b branch) {
	next := 0.0
	for i := 1; i < len(line); i++ {
		length := geometry.Distance(line[i-1], line[i])
		for ; next < length; next += spacing {
			b.points = append(b.points, geometry.Along(line[i-1], next/length, r2.Sub(line[i], line[i-1])))
		}
		next -= length
	}
	span := int(math.Ceil(4 / spacing))
	for i := range b.points {
		chord := r2.Sub(b.points[min(i+span, len(b.points)-1)], b.points[max(i-span, 0)])
		b.normals = append(b.normals, r2.Scale(1/(r2.Norm(chord)+1e-12), geometry.Turned(chord)))
	}
	return b
}

// byPair groups branches by the classes that they part.
func byPair(branches []branch) (groups [][]branch) {
	for _, b := range branches {
		k := slices.IndexFunc(groups, func(group []branch) bool { return group[0].pair == b.pair })
		if k < 0 {
			groups = append(groups, []branch{b})
		} else {
			groups[k] = append(groups[k], b)
		}
	}
	return groups
}
