package compare_test

import (
	"fmt"
	"image"
	"log"
	"math/rand/v2"
	"os"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/plotting/compare"
)

// The picture needs no axes, frame or colour: the data's own points calibrate it.
func Example() {
	data := compare.Data{X: mat.NewDense(30, 2, nil), Class: make([]int, 30)}
	scatter := plotting.Scatter{
		Classes: []string{"below", "above"},
		Model:   plotting.Line{W: [2]float64{0.5, 0.5}, B: -2},
		Layers:  plotting.Boundary | plotting.Regions,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range data.Class {
		x, y := 4*random.Float64(), 4*random.Float64()
		data.X.SetRow(i, []float64{x, y})
		data.Class[i] = int((x + y) / 4)
		scatter.Points = append(scatter.Points, plotting.Point{X: x, Y: y, Class: data.Class[i]})
	}
	img := publish(scatter)

	plot, err := compare.Read(img, data, compare.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range []float64{-2, -2.2} {
		judgement, err := plot.Judge(compare.Decision(func(points *mat.Dense) (g []float64, err error) {
			for i := range points.RawMatrix().Rows {
				g = append(g, 0.5*points.At(i, 0)+0.5*points.At(i, 1)+b)
			}
			return g, nil
		}))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("b = %g: %s\n", b, judgement.Verdict)
	}
	// Output:
	// b = -2: match
	// b = -2.2: mismatch
}

func ExampleNew() {
	contents, err := os.ReadFile("../../data/article-separable.octave.png")
	if err != nil {
		log.Fatal(err)
	}
	img, err := compare.Decode(contents)
	if err != nil {
		log.Fatal(err)
	}
	picture, err := compare.New(img, compare.Options{Axes: compare.Box{Right: 7, Top: 7}, Color: "blue"})
	if err != nil {
		log.Fatal(err)
	}
	m, err := picture.Measure(func(points *mat.Dense) (g []float64, err error) {
		for i := range points.RawMatrix().Rows {
			g = append(g, 0.5*points.At(i, 0)+0.5*points.At(i, 1)-2)
		}
		return g, nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("match: %v; published line: x₂ = %.1f x₁ + %.1f\n", m.Match, m.Line.Slope, m.Line.Intercept)
	// Output: match: true; published line: x₂ = -1.0 x₁ + 4.0
}

// publish stands in for the authors, and for whoever took the screenshot.
func publish(scatter plotting.Scatter) image.Image {
	picture, err := plotting.Figure{Panels: []plotting.Panel{scatter}}.Draw()
	if err != nil {
		log.Fatal(err)
	}
	contents, err := picture.PNG(100)
	if err != nil {
		log.Fatal(err)
	}
	img, err := compare.Decode(contents)
	if err != nil {
		log.Fatal(err)
	}
	return img
}
