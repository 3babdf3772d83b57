package compare

import (
	"fmt"
	"image"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// Evenly spaced levels that are drawn alike fit a model whose b is off by a whole step as well as they fit the
// right one, so neither may be said to match, or not to.
func TestLevelsDrawnAlikeSettleNothing(t *testing.T) {
	wave := field(func(u, v float64) float64 { return 10 * (v - 0.5 - 0.15*math.Sin(7*u)) })
	lines := func(s sketch, g field, step float64) {
		for k := -12.0; k <= 12; k++ {
			s.contour(g, k*step, square())
		}
		s.stroke("#000", 1.2)
	}
	bands := func(s sketch, g field, step float64) {
		var ramp []string
		for k := range 9 {
			ramp = append(ramp, fmt.Sprintf("#%02x%02xff", 250-22*k, 250-16*k))
		}
		s.paint(func(u, v float64) int { return int(min(max(g(u, v)/step+4, 0), 8)) }, ramp...)
	}
	for style, draw := range map[string]func(sketch, field, float64){"lines": lines, "bands": bands} {
		for shape, g := range map[string]field{"straight": slanted, "wavy": wave} {
			for _, step := range []float64{0.7, 1} {
				s, data := blank(), cloud(1)
				draw(s, g, step)
				s.scatter(data)
				for format, img := range map[string]image.Image{"PNG": s.Image(), "JPEG": asJPEG(t, s.Image(), 80)} {
					for _, options := range []Options{{}, {Axes: unitAxes(), Color: "black"}} {
						plot := plotOf(t, img, data, options)
						for _, steps := range []float64{-1, 0, 2} {
							got := judged(t, plot, g.plus(steps*step).model())
							if got.Verdict == Match || steps == 0 && got.Verdict == Mismatch {
								t.Errorf("%s %s %g apart as %s with %+v, b off by %g steps: %s. %s",
									shape, style, step, format, options, steps, got.Verdict, got.Note)
							}
						}
					}
				}
			}
		}
	}
}

// Where markers hide a stretch of the curve, the side of its tube is the nearest line in the same pen.
func TestTubeIsNotTakenForAHiddenCurve(t *testing.T) {
	height := func(u float64) float64 { return 0.5 + 0.25*math.Sin(5*u) }
	above := field(func(u, v float64) float64 { return v - height(u) })
	curve := Regression(func(points *mat.Dense) ([]float64, error) {
		values := mat.Col(nil, 0, points)
		for i, u := range values {
			values[i] = height(u)
		}
		return values, nil
	})
	for _, hidden := range []float64{0.1, 0.25} {
		for _, epsilon := range []float64{0.035, 0.045} {
			points := cloud(3)
			const crowd = 20
			for i := range crowd {
				u := 0.2 + hidden*float64(i)/crowd
				points.X.SetRow(i, []float64{u, height(u)})
			}
			s := blank().curve(above, "#080")
			s.contour(above, -epsilon, square()).contour(above, epsilon, square()).stroke("#080", 1.5, 6, 2.5)
			data := Data{X: pickColumns(points.X, []int{0}), Target: mat.Col(nil, 1, points.X)}
			plot := plotOf(t, s.scatter(points).Image(), data, Options{})
			if got := judged(t, plot, curve); got.Verdict != Match {
				t.Errorf("ε = %g, with %g of the curve hidden: %s. %s", epsilon, hidden, got.Verdict, got.Note)
			}
		}
	}
}
