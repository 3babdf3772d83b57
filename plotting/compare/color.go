package compare

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/colornames"
)

// ycc is a colour, or a difference of colours, as luma and chroma on a scale of 255.
// JPEG keeps luma well and blurs chroma, so the two are judged apart.
type ycc struct{ y, cb, cr float32 }

func fromRGB(r, g, b float32) ycc {
	y := 0.299*r + 0.587*g + 0.114*b
	return ycc{y, 0.564 * (b - y), 0.713 * (r - y)}
}

func (c ycc) plus(k float32, d ycc) ycc { return ycc{c.y + k*d.y, c.cb + k*d.cb, c.cr + k*d.cr} }

// dot is the inner product in which chroma counts for less than luma.
func (c ycc) dot(d ycc) float32 { return c.y*d.y + 0.5*(c.cb*d.cb+c.cr*d.cr) }

func (c ycc) distance(d ycc) float32 {
	diff := c.plus(-1, d)
	return float32(math.Sqrt(float64(diff.dot(diff))))
}

func (c ycc) chroma() float64 { return math.Hypot(float64(c.cb), float64(c.cr)) }

func (c ycc) hue() float64 { return math.Atan2(float64(c.cr), float64(c.cb)) }

func (c ycc) String() string {
	clamp := func(v float32) uint8 { return uint8(min(max(v, 0), 255)) }
	r, g, b := color.YCbCrToRGB(clamp(c.y), clamp(c.cb+128), clamp(c.cr+128))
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

// parseColor returns the shades that a colour stands for, its own first.
func parseColor(text string) ([]ycc, error) {
	name := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	c, ok := colornames.Map[name]
	if !ok {
		c, ok = parseHex(name)
		if !ok {
			return nil, fmt.Errorf("%w %q: use a CSS name such as blue, or #rrggbb", ErrColor, text)
		}
	}
	shades := []ycc{fromRGB(float32(c.R), float32(c.G), float32(c.B))}
	for _, code := range plotterShades(name) {
		c, _ = parseHex(code)
		shades = append(shades, fromRGB(float32(c.R), float32(c.G), float32(c.B)))
	}
	return shades, nil
}

func parseHex(text string) (color.RGBA, bool) {
	digits, ok := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if !ok || err != nil || len(rgb) != 3 {
		return color.RGBA{}, false
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}, true
}

// tint is the colour of a line: the background beside it, and what the line adds to that, summed
// across its width. Blur spreads that sum but keeps it, so it holds for thin lines in a JPEG too.
type tint struct {
	background, added ycc
	step              ycc // from the background on one side to that on the other
}

const (
	neutralChroma = 24                 // below this a colour is a grey
	hueTolerance  = 22 * math.Pi / 180 // red and orange are 28° to 40° apart
)

// is reports whether the line could be drawn in shade, however thinly or faintly.
func (t tint) is(shade ycc) bool {
	// Two shaded regions may meet up to a pixel from the line's middle, which adds some of their step.
	for _, offset := range [...]float32{0, -0.3, 0.3, -0.6, 0.6, -1, 1} {
		if (tint{background: t.background, added: t.added.plus(offset, t.step)}).fits(shade) {
			return true
		}
	}
	return false
}

func (t tint) fits(shade ycc) bool {
	full := shade.plus(-1, t.background)
	along := t.added.dot(full)
	if along <= 0 || along*along < 0.5*full.dot(full)*t.added.dot(t.added) {
		return false
	}
	seen := t.background.plus(full.dot(full)/along, t.added) // at full strength
	if shade.chroma() < neutralChroma/2 {
		return seen.chroma() < neutralChroma
	}
	turn := math.Remainder(seen.hue()-shade.hue(), 2*math.Pi)
	return seen.chroma() > 0.2*shade.chroma() && math.Abs(turn) < hueTolerance
}
