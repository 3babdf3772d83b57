package plotting

import (
	"image/color"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/svmlab/svmlab/plotting/internal/page"
)

// rgb is an opaque colour as 0xRRGGBB.
type rgb uint32

// RGBA implements color.Color.
func (c rgb) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}.RGBA()
}

// tint returns c thinned with white; strength 1 is c itself.
func (c rgb) tint(strength float64) rgb {
	var out rgb
	for shift := 0; shift < 24; shift += 8 {
		out |= rgb(255.5-strength*float64(255-c>>shift&0xff)) << shift
	}
	return out
}

const (
	white     rgb = 0xffffff
	black     rgb = 0x000000
	ink       rgb = 0x1a1a1a
	darkGrey  rgb = 0x505050
	grey      rgb = 0x8a8a8a
	lightGrey rgb = 0xe4e4e4
	purple    rgb = 0x7b3294
)

// The first colours are Okabe and Ito's, which stay apart under every common colour blindness.
// With 8 colours and 7 shapes, 56 classes all differ.
var (
	annotatedColours = []rgb{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x5d3a9b, 0x6b6b00}
	annotatedShapes  = []shape{disc, triangle, square, diamond, wedge, star, plus}
	articleColours   = []rgb{0x00ff00, 0xff0000, 0x000000, 0xff00ff, 0x00bfbf, 0xbfbf00, 0xd95319, 0x7e2f8e}
	articleShapes    = []shape{disc, plus, square, diamond, triangle, wedge, star}
)

// theme holds the colours, lines and type of one figure.
type theme struct {
	style      Style
	typesetter *page.Typesetter
}

func (t *theme) colour(class int) rgb {
	if t.style == Article {
		return articleColours[class%len(articleColours)]
	}
	c := annotatedColours[class%len(annotatedColours)]
	halved := c >> 1 & 0x7f7f7f
	return []rgb{c, halved, c.tint(0.55)}[class/len(annotatedColours)%3] // further rounds are darker, then paler
}

// symbol returns the marker of a class, or its plain dot for dense data.
func (t *theme) symbol(class int, dot bool) marker {
	if dot {
		return marker{shape: disc, fill: t.colour(class), scale: 1}
	}
	if t.style == Article {
		return marker{shape: articleShapes[class%len(articleShapes)], edge: solid(t.colour(class), 0.8), scale: 1}
	}
	return marker{shape: annotatedShapes[class%len(annotatedShapes)], fill: t.colour(class), edge: solid(white, 0.45), scale: 1}
}

func (t *theme) boundaryLine() draw.LineStyle {
	if t.style == Article {
		return solid(0x0000ff, 0.8)
	}
	return solid(ink, 1.6)
}

func marginLine() draw.LineStyle { return dashed(darkGrey, 0.85, 4.5, 3) }

func solid(c rgb, width vg.Length) draw.LineStyle { return draw.LineStyle{Color: c, Width: width} }

func dashed(c rgb, width, dash, gap vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width, Dashes: []vg.Length{dash, gap}}
}

// typeface is a text style that can also fit text to a width.
type typeface struct{ text.Style }

func (t *theme) face(size vg.Length, c rgb) typeface {
	return typeface{text.Style{Color: c, Font: font.Font{Size: size}, Handler: t.typesetter}}
}

func (t *theme) titleFace() typeface      { return t.face(13.5, ink).bold() }
func (t *theme) panelTitleFace() typeface { return t.face(11, ink).bold() }
func (t *theme) noteFace() typeface       { return t.face(10, darkGrey) }
func (t *theme) labelFace() typeface      { return t.face(11.5, ink) }
func (t *theme) smallFace() typeface      { return t.face(10, ink) }

func (f typeface) bold() typeface {
	f.Font.Weight = xfont.WeightBold
	return f
}

func (f typeface) aligned(x text.XAlignment, y text.YAlignment) typeface {
	f.XAlign, f.YAlign = x, y
	return f
}

func (f typeface) rotated(angle float64) typeface {
	f.Rotation = angle
	return f
}

func (f typeface) leading() vg.Length { return 1.35 * f.Font.Size }

func (f typeface) width(s string) vg.Length {
	width, _, _ := f.Handler.Box(s, f.Font)
	return width
}

// split returns the longest start of s that fits the width, at least one character, and the rest.
func (f typeface) split(s string, width vg.Length) (fits, rest string) {
	for at, r := range s {
		if width -= f.width(string(r)); width < 0 && at > 0 {
			return s[:at], s[at:]
		}
	}
	return s, ""
}

// shorten ends s with an ellipsis if it is wider than width.
func (f typeface) shorten(s string, width vg.Length) string {
	if _, rest := f.split(s, width); rest == "" {
		return s
	}
	fits, _ := f.split(s, width-f.width("…"))
	return strings.TrimSpace(fits) + "…"
}

// wrap breaks s into at most the given number of lines, after the separator where it can, else at a space.
func (f typeface) wrap(s, separator string, width vg.Length, most int) []string {
	var lines []string
	for s = strings.TrimSpace(s); s != ""; s = strings.TrimSpace(s) {
		line, rest := f.split(s, width)
		if len(lines) == most-1 {
			return append(lines, f.shorten(s, width))
		}
		for _, mark := range []string{separator, " "} {
			if at := strings.LastIndex(s[:min(len(s), len(line)+len(mark))], mark); rest != "" && at > 0 {
				line, rest = s[:at], s[at+len(mark):]
				break
			}
		}
		lines, s = append(lines, line), rest
	}
	return lines
}
