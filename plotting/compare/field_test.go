package compare

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/contour"
)

// field is a decision function on the unit square, which stands for the frame.
type field func(u, v float64) float64

// over returns f as a function of data, for a frame at the given axes.
func (f field) over(axes Box) Decision {
	return func(points *mat.Dense) ([]float64, error) {
		n, _ := points.Dims()
		values := make([]float64, n)
		for i := range values {
			values[i] = f(
				(points.At(i, 0)-axes.Left)/(axes.Right-axes.Left),
				(points.At(i, 1)-axes.Bottom)/(axes.Top-axes.Bottom),
			)
		}
		return values, nil
	}
}

// level returns the curves f = value within a part of a frame of the given size, in pixels from its lower left.
func (f field) level(value float64, part r2.Box, size r2.Vec) (c curves) {
	grid := contour.Grid{
		Box:      r2.NewBox(part.Min.X*size.X, part.Min.Y*size.Y, part.Max.X*size.X, part.Max.Y*size.Y),
		Cells:    48,
		Halvings: 3,
	}
	traced, err := contour.NewField(contour.Func(f.over(Box{Right: size.X, Top: size.Y})), grid).Above(value)
	if err != nil {
		panic(err)
	}
	for _, line := range traced.Lines {
		if p := resample(line); len(p) > 1 {
			c = append(c, p)
		}
	}
	return c
}

func square() r2.Box { return r2.NewBox(0, 0, 1, 1) }

func bump(u, v, atU, atV, radius float64) float64 {
	return math.Exp(-((u-atU)*(u-atU) + (v-atV)*(v-atV)) / (radius * radius))
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func between(r *rand.Rand, low, high float64) float64 { return low + (high-low)*r.Float64() }
