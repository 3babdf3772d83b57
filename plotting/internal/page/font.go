package page

import (
	"fmt"
	"slices"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbolditalic"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const (
	em        = 2048 // the size at which glyphs are loaded, in the units of sfnt
	capHeight = 0.69 // of the built-in font, as a share of its size
	slant     = 0.21 // of the built-in italics, as a tangent
)

// style is the weight and posture of a character.
type style struct{ bold, italic bool }

// fontFile is a font with the bytes that it was read from.
type fontFile struct {
	*sfnt.Font
	name string
	data []byte
}

var builtIn = sync.OnceValue(func() map[style]*fontFile {
	parse := func(name string, data []byte) *fontFile {
		parsed, _ := sfnt.Parse(data) // compiled in, and known to parse
		return &fontFile{parsed, name, data}
	}
	return map[style]*fontFile{
		{}:                         parse("LiberationSans", liberationsansregular.TTF),
		{bold: true}:               parse("LiberationSans-Bold", liberationsansbold.TTF),
		{italic: true}:             parse("LiberationSans-Italic", liberationsansitalic.TTF),
		{bold: true, italic: true}: parse("LiberationSans-BoldItalic", liberationsansbolditalic.TTF),
	}
})

// parseFont reads a TrueType or OpenType file, or the first font of a collection.
func parseFont(data []byte) (*fontFile, error) {
	f := &fontFile{data: data}
	fonts, err := sfnt.ParseCollection(data)
	if err == nil {
		f.Font, err = fonts.Font(0)
	}
	if err == nil {
		f.name, err = f.Name(nil, sfnt.NameIDFamily)
	}
	if err != nil {
		return nil, fmt.Errorf("the font is not a TrueType or OpenType file: %w", err)
	}
	return f, nil
}

// glyph is the shape of a character. Its advance is in units of the font's size.
type glyph struct {
	font    *fontFile // nil if no font has the character
	outline sfnt.Segments
	advance float64
	lean    float64 // the tangent by which an upright outline is tilted to stand for an italic one
}

type styledRune struct {
	r rune
	style
}

func (t *Typesetter) glyph(r rune, s style) *glyph {
	key := styledRune{r, s}
	if g, known := t.glyphs[key]; known {
		return g
	}
	g := t.load(t.custom, r)
	if g != nil && s.italic {
		g.lean = slant
	}
	if g == nil {
		g = t.load(builtIn()[s], r)
	}
	if g == nil {
		// A full em leaves room for the real character, which an SVG viewer may have.
		g = &glyph{outline: t.load(builtIn()[s], '?').outline, advance: 1}
	}
	t.glyphs[key] = g
	return g
}

// load returns nil if the font lacks the character.
func (t *Typesetter) load(f *fontFile, r rune) *glyph {
	if f == nil {
		return nil
	}
	index, err := f.GlyphIndex(&t.buffer, r)
	if err != nil || index == 0 {
		return nil
	}
	advance, err := f.GlyphAdvance(&t.buffer, index, fixed.Int26_6(em), xfont.HintingNone)
	if err != nil {
		return nil
	}
	outline, err := f.LoadGlyph(&t.buffer, index, fixed.Int26_6(em), nil)
	if err != nil {
		return nil
	}
	return &glyph{font: f, outline: slices.Clone(outline), advance: float64(advance) / em}
}

// offset returns a point of the outline from the glyph's origin, rightwards and upwards, in units of the font's size.
func (g *glyph) offset(p fixed.Point26_6) (right, up float64) {
	up = -float64(p.Y) / em
	return float64(p.X)/em + g.lean*up, up
}
