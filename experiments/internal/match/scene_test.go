package match

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/plotting/compare"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

// Every scene shows x₁ from −1 to 7 and x₂ from 0 to 3, in a frame of these pixels.
const left, top, width, height = 30, 20, 400, 300

// overlapping returns two classes that mingle along a wave, with twice as many rows in one.
func overlapping() *learn.Data {
	random, d := rand.New(rand.NewPCG(1, 2)), &learn.Data{Classes: []string{"a", "b"}}
	var values []float64
	for range 60 {
		x, y, class := 6*random.Float64(), 0.2+2.6*random.Float64(), 0
		if y+0.25*random.NormFloat64() > 1.3+0.2*x+0.6*math.Sin(1.5*x) {
			class = 1
		}
		values, d.Class = append(values, x, y), append(d.Class, class)
	}
	d.X = mat.NewDense(len(d.Class), 2, values)
	return d
}

func rbfSpec(gamma, c float64, scale learn.ScaleMethod) learn.Spec {
	return learn.Spec{
		Formulation: solver.CSVC, Kernel: kernel.Kernel{Type: kernel.RBF, Gamma: gamma},
		C: learn.Bound{Value: c}, Nu: 0.5, Scale: learn.Scaling{Method: scale},
	}
}

func linearSpec(c float64) learn.Spec {
	spec := rbfSpec(0, c, "")
	spec.Kernel.Type = kernel.Linear
	return spec
}

func fitted(t *testing.T, spec learn.Spec, d *learn.Data) *learn.Model {
	t.Helper()
	fit, err := spec.Fit(t.Context(), d, solver.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return fit.Model
}

// A scene shades the points at which g(warp(x)) is above a level.
type scene struct {
	model *learn.Model // nil for no boundary
	warp  func(x, y float64) (float64, float64)
	level float64
}

// problem draws the scene with the rows of d, and reads it back.
func (s scene) problem(t *testing.T, d *learn.Data, spec learn.Spec) Problem {
	t.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, width+2*left, height+2*top))
	pen := gg.NewContextForRGBA(picture)
	pen.SetRGB(1, 1, 1)
	pen.Clear()
	for i, above := range s.shade(t) {
		fill := map[bool]color.RGBA{false: {200, 220, 245, 255}, true: {250, 220, 190, 255}}[above]
		picture.SetRGBA(left+i%width, top+i/width, fill)
	}
	pen.SetRGB(0, 0, 0)
	pen.DrawRectangle(left, top, width, height)
	pen.Stroke()
	for row, class := range d.Class {
		pen.SetRGB(0.7*float64(class), 0.1, 0.7*float64(1-class))
		pen.DrawCircle(left+(d.X.At(row, 0)+1)/8*width, top+(1-d.X.At(row, 1)/3)*height, 3)
		pen.Fill()
	}
	plot, err := compare.Read(picture, compare.Data{X: d.X.(*mat.Dense), Class: d.Class}, compare.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Problem{Plot: plot, Train: d, Spec: spec}
}

func (s scene) shade(t *testing.T) (above []bool) {
	if s.model == nil {
		return nil
	}
	points := mat.NewDense(width*height, 2, nil)
	for i := range width * height {
		x, y := 8*(float64(i%width)+0.5)/width-1, 3-3*(float64(i/width)+0.5)/height
		if s.warp != nil {
			x, y = s.warp(x, y)
		}
		points.SetRow(i, []float64{x, y})
	}
	values, err := s.model.Decide(t.Context(), points)
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range values {
		above = append(above, g > s.level)
	}
	return above
}
