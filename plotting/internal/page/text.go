package page

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Typesetter sets single lines of text, and keeps those that are placed for its Page.
// It shares nothing that changes, so separate pages can be drawn at once.
type Typesetter struct {
	custom *fontFile // tried before the built-in font; may be nil
	glyphs map[styledRune]*glyph
	buffer sfnt.Buffer
	labels []Label
	unread []string
}

// NewTypesetter returns a Typesetter that prefers the font in the given file, if there is one.
func NewTypesetter(font []byte) (*Typesetter, error) {
	t := &Typesetter{glyphs: map[styledRune]*glyph{}}
	if font == nil {
		return t, nil
	}
	var err error
	t.custom, err = parseFont(font)
	return t, err
}

// Line is text that has been set. It may be cut between any two characters.
type Line []Char

// Char is a character of a Line. Its lengths are in units of the line's font size.
type Char struct {
	Rune rune
	setting
	glyph         *glyph
	before, after float64 // extra space, which may be negative
}

// setting is how a character is set: subscripts and superscripts are smaller, and off the baseline.
type setting struct {
	style
	size, rise float64
}

// Width returns the room that the character takes, in units of the font's size.
func (c Char) Width() float64 { return c.before + c.size*c.glyph.advance + c.after }

// Width returns the length of the line, in units of the font's size.
func (l Line) Width() (width float64) {
	for _, c := range l {
		width += c.Width()
	}
	return width
}

// String returns the characters alone.
func (l Line) String() string {
	runes := make([]rune, len(l))
	for k, c := range l {
		runes[k] = c.Rune
	}
	return string(runes)
}

// Set returns s as a line, with what stands between dollar signs set as mathematics.
func (t *Typesetter) Set(s string, bold bool) Line {
	var line Line
	plain := setting{style: style{bold: bold}, size: 1}
	for s = printable(s); s != ""; {
		before, formula, after := cutFormula(s)
		line = append(line, t.plain(strings.ReplaceAll(before, `\$`, "$"), plain)...)
		set, understood := t.formula(formula, plain)
		if !understood {
			formula = "$" + formula + "$"
			set = t.plain(formula, plain)
			if !slices.Contains(t.unread, formula) {
				t.unread = append(t.unread, formula)
			}
		}
		line = append(line, set...)
		s = after
	}
	return line
}

func (t *Typesetter) plain(s string, how setting) Line {
	line := make(Line, 0, len(s))
	for _, r := range s {
		line = append(line, Char{Rune: r, setting: how, glyph: t.glyph(r, how.style)})
	}
	return line
}

// printable turns control characters, which XML forbids, and odd spaces into plain spaces.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, s)
}

// Label is a line of text on the page.
type Label struct {
	Line  Line
	At    vg.Point
	Size  vg.Length
	Color color.Color
	// XAlign and YAlign say which point of the text lies at At. The height is that of capital letters.
	XAlign   text.XAlignment
	YAlign   text.YAlignment
	Rotation float64 // anticlockwise, in radians
	// Pinned text keeps its width in an SVG even if the viewer has only a wider font. Long text always does.
	Pinned bool
}

// Place adds a label to the page.
func (t *Typesetter) Place(l Label) {
	if strings.TrimSpace(l.Line.String()) != "" {
		t.labels = append(t.labels, l)
	}
}

// point returns the place on the page that is right of the start of the baseline and up from it, in units of Size.
func (l Label) point(right, up float64) vg.Point {
	up += float64(l.YAlign) * capHeight
	sin, cos := math.Sincos(l.Rotation)
	return l.At.Add(vg.Point{X: vg.Length(right*cos - up*sin), Y: vg.Length(right*sin + up*cos)}.Scale(l.Size))
}

// stretch is characters that a viewer can set in one go: of one font and setting, with no extra space between them.
type stretch struct {
	Line
	start float64 // right of the label's anchor, in units of its size
	gap   float64 // from the natural end of the stretch before
}

func (l Label) stretches() []stretch {
	var all []stretch
	at := float64(l.XAlign) * l.Line.Width()
	var last Char
	for k, c := range l.Line {
		gap := last.after + c.before
		if k == 0 || gap != 0 || c.setting != last.setting || c.glyph.font != last.glyph.font {
			all = append(all, stretch{start: at + c.before, gap: gap})
		}
		all[len(all)-1].Line = append(all[len(all)-1].Line, c)
		at += c.Width()
		last = c
	}
	return all
}

// trace calls draw with each segment of the outlines of a stretch, and that segment's points on the page.
func (l Label) trace(s stretch, draw func(sfnt.SegmentOp, [3]vg.Point)) {
	start := s.start
	for _, c := range s.Line {
		for _, segment := range c.glyph.outline {
			var points [3]vg.Point
			for k, p := range segment.Args {
				right, up := c.glyph.offset(p)
				points[k] = l.point(start+c.size*right, c.rise+c.size*up)
			}
			draw(segment.Op, points)
		}
		start += c.size * c.glyph.advance
	}
}

// Missing returns the characters on the page that no font has, in order of appearance.
func (t *Typesetter) Missing() []rune {
	var missing []rune
	for _, l := range t.labels {
		for _, c := range l.Line {
			if c.glyph.font == nil && !slices.Contains(missing, c.Rune) {
				missing = append(missing, c.Rune)
			}
		}
	}
	return missing
}

// Unread returns the formulas that were not understood, and so were set as they are written.
func (t *Typesetter) Unread() []string { return t.unread }
