package plotting_test

import (
	"bytes"
	"fmt"
	"image/png"
	"log"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"

	"github.com/svmlab/svmlab/plotting"
)

// Three points and their optimal hyperplane, with the margin measured.
func Example() {
	figure := plotting.Figure{
		Title: "The widest margin", Width: 6 * vg.Inch, Height: 5 * vg.Inch,
		Panels: []plotting.Panel{plotting.Scatter{
			Classes: []string{"negative", "positive"},
			Points: []plotting.Point{
				{X: 3, Y: 3, Class: 1, Marks: plotting.FreeVector},
				{X: 4, Y: 3, Class: 1},
				{X: 1, Y: 1, Class: 0, Marks: plotting.FreeVector},
			},
			Model:  plotting.Line{W: [2]float64{0.5, 0.5}, B: -2},
			Layers: plotting.Boundary | plotting.Regions | plotting.Margins | plotting.MarginArrow,
		}},
	}
	picture, err := figure.Draw()
	if err != nil {
		log.Fatal(err)
	}
	file, err := picture.PNG(300) // ready for os.WriteFile
	if err != nil {
		log.Fatal(err)
	}
	size, _ := png.DecodeConfig(bytes.NewReader(file))
	fmt.Println(size.Width, size.Height, bytes.Contains(picture.SVG(), []byte("2/||w|| = 2.83")))
	// Output: 1800 1500 true
}

// Any function of the plane can be drawn; this one solves XOR.
func ExampleDecision() {
	xor := plotting.Decision(func(points *mat.Dense) ([]float64, error) {
		rows, _ := points.Dims()
		values := make([]float64, rows)
		for i := range values {
			values[i] = -points.At(i, 0) * points.At(i, 1)
		}
		return values, nil
	})
	picture, err := plotting.Figure{Panels: []plotting.Panel{plotting.Scatter{
		Classes: []string{"same", "different"},
		Points:  []plotting.Point{{X: -1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1, Class: 1}, {X: 1, Y: -1, Class: 1}},
		Model:   xor,
	}}}.Draw()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(picture.SVG()[:4]))
	// Output: <svg
}
