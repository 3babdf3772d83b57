package compare

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/svmlab/svmlab/internal/csscolor"
	"github.com/svmlab/svmlab/plotting/internal/drawing"
)

// lumaDot is the inner product in which chroma counts for less than luma, as JPEG keeps luma and blurs chroma.
func lumaDot(a, b drawing.Color) float32 { return a.Y*b.Y + 0.5*(a.Cb*b.Cb+a.Cr*b.Cr) }

// lumaDistance is the distance that lumaDot gives.
func lumaDistance(a, b drawing.Color) float32 {
	difference := a.Minus(b)
	return float32(math.Sqrt(float64(lumaDot(difference, difference))))
}

func chroma(c drawing.Color) float64 { return math.Hypot(float64(c.Cb), float64(c.Cr)) }

func hue(c drawing.Color) float64 { return math.Atan2(float64(c.Cr), float64(c.Cb)) }

// hexOf writes a colour as #rrggbb.
func hexOf(c drawing.Color) string {
	clamp := func(v float32) uint8 { return uint8(min(max(v, 0), 255)) }
	r, g, b := color.YCbCrToRGB(clamp(c.Y), clamp(c.Cb+128), clamp(c.Cr+128))
	return fmt.Sprintf("#%02x%02x%02x", r, g, b)
}

// plotterShades returns what matplotlib, MATLAB, gnuplot and R also draw when people see the named colour.
func plotterShades(name string) []string {
	return map[string][]string{
		"blue":   {"#1f77b4", "#0072bd", "#56b4e9"},
		"green":  {"#2ca02c", "#77ac30", "#009e73"},
		"red":    {"#d62728", "#a2142f", "#df536b"},
		"orange": {"#ff7f0e"},
		"purple": {"#9467bd", "#9400d3"},
		"brown":  {"#8c564b", "#8b4513"},
	}[name]
}

// shadesOf returns the shades that a colour stands for, its own first.
func shadesOf(text string) ([]drawing.Color, error) {
	name := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	var shades []drawing.Color
	for _, shade := range append([]string{name}, plotterShades(name)...) {
		c, ok := csscolor.Parse(shade)
		if !ok {
			return nil, fmt.Errorf("%w %q: use a CSS name such as blue, or #rrggbb", ErrColor, text)
		}
		shades = append(shades, drawing.RGB(float32(c.R), float32(c.G), float32(c.B)))
	}
	return shades, nil
}

// tint is the colour of a line: the background beside it, and what the line adds to that, summed
// across its width. Blur spreads that sum but keeps it, so it holds for thin lines in a JPEG too.
type tint struct {
	background, added drawing.Color
	step              drawing.Color // from the background on one side to that on the other
}

const (
	neutralChroma = 24                 // below this a colour is a grey
	hueTolerance  = 22 * math.Pi / 180 // red and orange are 28° to 40° apart
)

// is reports whether the line could be drawn in shade, however thinly or faintly.
func (t tint) is(shade drawing.Color) bool {
	// Two shaded regions may meet up to a pixel from the line's middle, which adds some of their step.
	for _, offset := range [...]float32{0, -0.3, 0.3, -0.6, 0.6, -1, 1} {
		if (tint{background: t.background, added: t.added.Plus(offset, t.step)}).fits(shade) {
			return true
		}
	}
	return false
}

func (t tint) fits(shade drawing.Color) bool {
	full := shade.Minus(t.background)
	along := lumaDot(t.added, full)
	if along <= 0 || along*along < 0.5*lumaDot(full, full)*lumaDot(t.added, t.added) {
		return false
	}
	seen := t.background.Plus(lumaDot(full, full)/along, t.added) // at full strength
	if chroma(shade) < neutralChroma/2 {
		return chroma(seen) < neutralChroma
	}
	turn := math.Remainder(hue(seen)-hue(shade), 2*math.Pi)
	return chroma(seen) > 0.2*chroma(shade) && math.Abs(turn) < hueTolerance
}
