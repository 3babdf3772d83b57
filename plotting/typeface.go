package plotting

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/svmlab/svmlab/plotting/internal/page"
)

// typeface is a style of text. It sets text, fits it to a width and puts it on the page.
type typeface struct {
	page.Label // without its line and place
	theme      *theme
	isBold     bool
}

func (f typeface) bold() typeface {
	f.isBold = true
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

func (f typeface) leading() vg.Length { return f.theme.lineSpacing * f.Size }

func (f typeface) set(s string) page.Line { return f.theme.typesetter.Set(s, f.isBold) }

func (f typeface) width(line page.Line) vg.Length { return vg.Length(line.Width()) * f.Size }

func (f typeface) widest(lines []page.Line) (widest vg.Length) {
	for _, line := range lines {
		widest = max(widest, f.width(line))
	}
	return widest
}

func (f typeface) write(at vg.Point, line page.Line) {
	f.At, f.Line = at, line
	f.theme.typesetter.Place(f.Label)
}

// writeLines writes one line beneath another, with the alignment applied to all of them together.
func (f typeface) writeLines(at vg.Point, lines []page.Line) {
	first := vg.Length(len(lines)-1) * vg.Length(1+f.YAlign)
	for k, line := range lines {
		f.write(polar(at, 90+f.Rotation*180/math.Pi, (first-vg.Length(k))*f.leading()), line)
	}
}

// fitting returns how many characters of the line fit the width: at least one.
func (f typeface) fitting(line page.Line, width vg.Length) int {
	for k, c := range line {
		width -= vg.Length(c.Width()) * f.Size
		if width < -1e-6 && k > 0 {
			return k
		}
	}
	return len(line)
}

// shorten ends the line with an ellipsis if it is wider than width.
func (f typeface) shorten(line page.Line, width vg.Length) page.Line {
	if f.fitting(line, width) == len(line) {
		return line
	}
	ellipsis := f.set("…")
	return slices.Concat(trim(line[:f.fitting(line, width-f.width(ellipsis))]), ellipsis)
}

func trim(line page.Line) page.Line {
	for len(line) > 0 && line[0].Rune == ' ' {
		line = line[1:]
	}
	for len(line) > 0 && line[len(line)-1].Rune == ' ' {
		line = line[:len(line)-1]
	}
	return line
}

// wrap breaks s into at most the given number of lines.
func (f typeface) wrap(s string, width vg.Length, most int) []page.Line {
	var lines []page.Line
	for rest := trim(f.set(s)); len(rest) > 0; {
		if len(lines) == most-1 {
			return append(lines, f.shorten(rest, width))
		}
		end, next := f.lineBreak(rest, width)
		lines = append(lines, trim(rest[:end]))
		rest = trim(rest[next:])
	}
	return lines
}

// lineBreak returns where the first line ends and the next starts: between phrases if it can, else after a comma
// that leaves the line half full, else at a space.
func (f typeface) lineBreak(line page.Line, width vg.Length) (end, next int) {
	fits := f.fitting(line, width)
	if fits == len(line) {
		return fits, fits
	}
	last := func(mark string) int {
		start := line[:min(len(line), fits+utf8.RuneCountInString(mark))].String()
		return utf8.RuneCountInString(start[:max(strings.LastIndex(start, mark), 0)])
	}
	if at := last(f.theme.separator); at > 0 {
		return at, at + utf8.RuneCountInString(f.theme.separator)
	}
	if at := last(", "); at > fits/2 && at < fits {
		return at + 1, at + 1
	}
	if at := last(" "); at > 0 {
		return at, at
	}
	return fits, fits
}

// block is lines of text, one beneath another.
type block []blockLine

type blockLine struct {
	face typeface
	line page.Line
}

// with returns the block with s added, in at most the given number of lines.
func (b block) with(face typeface, s string, width vg.Length, most int) block {
	for _, line := range face.wrap(s, width, most) {
		b = append(b, blockLine{face, line})
	}
	return b
}

func (b block) height() (height vg.Length) {
	for _, l := range b {
		height += l.face.leading()
	}
	return height
}

func (b block) draw(topLeft vg.Point) {
	for _, l := range b {
		l.face.write(vg.Point{X: topLeft.X, Y: topLeft.Y - 0.85*l.face.Size}, l.line)
		topLeft.Y -= l.face.leading()
	}
}

// hasOneSize reports whether all text is of textSize.
func (t *theme) hasOneSize() bool { return t.FontSize != 0 || t.isTight }

// face returns type of the given size, or of textSize where the theme has only that.
func (t *theme) face(size vg.Length, c rgb) typeface {
	if t.hasOneSize() {
		size = textSize
	}
	return typeface{Label: page.Label{Size: size, Color: c}, theme: t}
}

func (t *theme) titleFace() typeface      { return t.face(13.5, ink).bold() }
func (t *theme) panelTitleFace() typeface { return t.face(11, ink).bold() }
func (t *theme) noteFace() typeface       { return t.face(textSize, darkGrey) }
func (t *theme) labelFace() typeface      { return t.face(11.5, ink) }
func (t *theme) smallFace() typeface      { return t.face(textSize, ink) }
