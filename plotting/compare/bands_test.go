package compare

import (
	"fmt"
	"image"
	"math"
	"testing"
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
			for _, step := range []float64{0.7, 1, 1.6} {
				s, data := blank(), cloud(1)
				draw(s, g, step)
				s.scatter(data)
				for format, img := range map[string]image.Image{"PNG": s.Image(), "JPEG": asJPEG(t, s.Image(), 80)} {
					for _, options := range []Options{{}, {Axes: unitAxes()}} {
						plot := plotOf(t, img, data, options)
						for _, steps := range []float64{-1, 0, 1, 2} {
							got := judged(t, plot, g.plus(steps*step).model())
							if got.Verdict == Match || steps == 0 && got.Verdict == Mismatch {
								t.Errorf("%s %s %g apart as %s %v, b off by %g steps: %s. %s",
									shape, style, step, format, options.Axes, steps, got.Verdict, got.Note)
							}
						}
					}
				}
			}
		}
	}
}
