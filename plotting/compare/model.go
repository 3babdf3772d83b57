package compare

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/verdict"
)

// Model is a [Decision], a [Classifier] or a [Regression].
// It is given points whose columns are those of [Plot.Features], in data units.
type Model interface {
	// onRaster returns the model as a function of the raster that is judged.
	onRaster(p *Plot) (verdict.Model, error)
}

// Decision returns g(x) for each row (x₁, x₂) of points, in data units. The boundary is g = 0.
// Published lines along g = ±1 are taken for margins.
type Decision func(points *mat.Dense) ([]float64, error)

// Classifier returns the class of each row of points, numbered from 0. The boundary is wherever that changes.
// For two classes a [Decision] is better, as its values tell the margins from the boundary.
type Classifier func(points *mat.Dense) ([]int, error)

// Regression returns the predicted value for each row of points, which has one column.
type Regression func(points *mat.Dense) ([]float64, error)

var errNoModel = errors.New("the model is nil")

func (g Decision) onRaster(p *Plot) (verdict.Model, error) {
	return verdict.Model{Shape: verdict.Signed, Func: func(pixels *mat.Dense) ([]float64, error) {
		values, err := g(p.inData(pixels))
		return values, checkCount(len(values), pixels, err)
	}}, p.checkModel(g == nil, false)
}

func (c Classifier) onRaster(p *Plot) (verdict.Model, error) {
	return verdict.Model{Shape: verdict.Classes, Func: func(pixels *mat.Dense) ([]float64, error) {
		classes, err := c(p.inData(pixels))
		values := make([]float64, len(classes))
		for i, class := range classes {
			if class < 0 {
				return nil, fmt.Errorf("classes are numbered from 0, and the model gave %d", class)
			}
			values[i] = float64(class)
		}
		return values, checkCount(len(values), pixels, err)
	}}, p.checkModel(c == nil, false)
}

func (f Regression) onRaster(p *Plot) (verdict.Model, error) {
	return verdict.Model{Shape: verdict.Graph, Func: func(pixels *mat.Dense) ([]float64, error) {
		points := p.inData(pixels)
		// The points of a grid share few values of x.
		xs := slices.Compact(slices.Sorted(slices.Values(mat.Col(nil, 0, points))))
		column := mat.NewDense(len(xs), 1, slices.Clone(xs))
		predicted, err := f(column)
		if err := checkCount(len(predicted), column, err); err != nil {
			return nil, err
		}
		above := mat.Col(nil, 1, points)
		for i := range above {
			k, _ := slices.BinarySearch(xs, points.At(i, 0))
			above[i] -= predicted[k]
		}
		return above, nil
	}}, p.checkModel(f == nil, true)
}

// joined returns f as it looks when its values at xs are joined by straight lines, as most regressions are drawn.
func (f Regression) joined(xs []float64) (Regression, error) {
	xs = slices.Compact(slices.Sorted(slices.Values(xs)))
	column := mat.NewDense(len(xs), 1, slices.Clone(xs))
	ys, err := f(column)
	if err := checkCount(len(ys), column, err); err != nil || len(xs) < 2 {
		return f, err
	}
	return func(points *mat.Dense) ([]float64, error) {
		values := mat.Col(nil, 0, points)
		for i, x := range values {
			k, _ := slices.BinarySearch(xs, x)
			k = min(max(k, 1), len(xs)-1)
			values[i] = ys[k-1] + (ys[k]-ys[k-1])*(x-xs[k-1])/(xs[k]-xs[k-1])
		}
		return values, nil
	}, nil
}

func (p *Plot) checkModel(isNil, isRegression bool) error {
	if isNil {
		return errNoModel
	}
	if isRegression != (p.data.Target != nil) {
		return errors.New("a Regression is judged on data with a target, and other models on data without")
	}
	return nil
}

// checkCount passes on a model's error, or says that it did not give one value for each point.
func checkCount(count int, points *mat.Dense, err error) error {
	if rows, _ := points.Dims(); err == nil && count != rows {
		return fmt.Errorf("the model gave %d values for %d points", count, rows)
	}
	return err
}

func (p *Plot) inData(pixels *mat.Dense) *mat.Dense {
	rows, _ := pixels.Dims()
	points := mat.NewDense(rows, 2, nil)
	for i := range rows {
		x := p.toData.Apply(r2.Vec{X: pixels.At(i, 0), Y: pixels.At(i, 1)})
		points.Set(i, 0, x.X)
		points.Set(i, 1, x.Y)
	}
	return points
}
