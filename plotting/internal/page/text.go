package page

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

const (
	em        = 2048 // the size at which glyphs are loaded, in the units of sfnt
	capHeight = 0.69 // of the built-in font, as a share of its size
)

var builtIn = sync.OnceValue(func() font.Collection {
	// These two files are compiled in and known to parse.
	regular, _ := sfnt.Parse(liberationsansregular.TTF)
	bold, _ := sfnt.Parse(liberationsansbold.TTF)
	return font.Collection{{Face: regular}, {Font: font.Font{Weight: xfont.WeightBold}, Face: bold}}
})

// Typesetter is a text.Handler for single lines, which keeps what it draws for its Page.
// It shares nothing that changes, so separate pages can be drawn at once.
type Typesetter struct {
	text.Plain
	custom *sfnt.Font // tried before the built-in font; may be nil
	family string     // the name of custom
	glyphs map[character]glyph
	buffer sfnt.Buffer
	labels []label
}

type character struct {
	r    rune
	bold bool
}

// glyph has its lengths in units of the font's size.
type glyph struct {
	outline sfnt.Segments
	advance float64
	missing bool
}

// label is a line of text whose baseline is anchored at a point.
type label struct {
	text  string
	style text.Style
	at    vg.Point
}

// NewTypesetter returns a Typesetter that prefers the font in the given file, if there is one.
func NewTypesetter(fontFile []byte) (*Typesetter, error) {
	t := &Typesetter{Plain: text.Plain{Fonts: font.NewCache(builtIn())}, glyphs: map[character]glyph{}}
	if fontFile == nil {
		return t, nil
	}
	fonts, err := sfnt.ParseCollection(fontFile)
	if err == nil {
		t.custom, err = fonts.Font(0)
	}
	if err == nil {
		t.family, err = t.custom.Name(&t.buffer, sfnt.NameIDFamily)
	}
	if err != nil {
		return nil, fmt.Errorf("the font is not a TrueType or OpenType file: %w", err)
	}
	return t, nil
}

// Box returns the width of txt and its extent above and below the baseline.
func (t *Typesetter) Box(txt string, fnt font.Font) (width, height, depth vg.Length) {
	for _, r := range printable(txt) {
		width += vg.Length(t.glyph(r, fnt).advance) * fnt.Size
	}
	return width, capHeight * fnt.Size, 0
}

// Draw adds txt to the page. Its vertical alignment refers to the height of capital letters.
func (t *Typesetter) Draw(_ vg.Canvas, txt string, style text.Style, at vg.Point) {
	if txt = printable(txt); strings.TrimSpace(txt) == "" {
		return
	}
	sin, cos := math.Sincos(style.Rotation)
	up := vg.Point{X: vg.Length(-sin), Y: vg.Length(cos)}
	t.labels = append(t.labels, label{txt, style, at.Add(up.Scale(vg.Length(style.YAlign) * capHeight * style.Font.Size))})
}

// Missing returns the characters on the page that no font has, in order of appearance.
func (t *Typesetter) Missing() []rune {
	var missing []rune
	for _, l := range t.labels {
		for _, r := range l.text {
			if t.glyph(r, l.style.Font).missing && !slices.Contains(missing, r) {
				missing = append(missing, r)
			}
		}
	}
	return missing
}

// printable turns control characters, which XML forbids, and odd spaces into plain spaces.
func printable(txt string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, txt)
}

func isBold(fnt font.Font) bool { return fnt.Weight == xfont.WeightBold }

func (t *Typesetter) glyph(r rune, fnt font.Font) glyph {
	key := character{r, isBold(fnt)}
	g, known := t.glyphs[key]
	if known {
		return g
	}
	standard := t.Fonts.Lookup(fnt, fnt.Size).Face
	if g = t.load(t.custom, r); g.missing {
		g = t.load(standard, r)
	}
	if g.missing {
		// A full em leaves room for the real character, which an SVG viewer may have.
		g.outline, g.advance = t.load(standard, '?').outline, 1
	}
	t.glyphs[key] = g
	return g
}

func (t *Typesetter) load(face *sfnt.Font, r rune) glyph {
	if face == nil {
		return glyph{missing: true}
	}
	index, err := face.GlyphIndex(&t.buffer, r)
	if err != nil || index == 0 {
		return glyph{missing: true}
	}
	advance, errAdvance := face.GlyphAdvance(&t.buffer, index, fixed.Int26_6(em), xfont.HintingNone)
	outline, err := face.LoadGlyph(&t.buffer, index, fixed.Int26_6(em), nil)
	return glyph{slices.Clone(outline), float64(advance) / em, err != nil || errAdvance != nil}
}
