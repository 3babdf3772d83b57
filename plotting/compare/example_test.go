package compare_test

import (
	"fmt"
	"log"
	"os"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/plotting/compare"
)

func Example() {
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
