package page

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"math"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// The first three have the widths that the layout assumes.
const fontFamilies = "'Liberation Sans', Arial, Helvetica, sans-serif"

// SVG returns the page as an SVG document with the given accessible title. Text stays text.
func (p *Page) SVG(title string) []byte {
	w := &svgWriter{height: p.Size.Y}
	paper := p.Size.Scale(vg.Length(p.Zoom))
	w.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%spt" height="%spt" viewBox="0 0 %s %s" role="img">`+"\n",
		number(paper.X), number(paper.Y), number(p.Size.X), number(p.Size.Y))
	if title != "" {
		w.printf("<title>%s</title>\n", html.EscapeString(printable(title)))
	}
	w.printf(`<rect width="%s" height="%s" fill="#ffffff"/>`+"\n", number(p.Size.X), number(p.Size.Y))
	for shapes := p.shapes(); len(shapes) > 0; {
		alike := 1
		for alike < len(shapes) && shapes[alike].paint == shapes[0].paint {
			alike++
		}
		w.group(shapes[:alike])
		shapes = shapes[alike:]
	}
	w.printf(`<g font-family="%s">`+"\n", p.Text.families())
	for _, l := range p.Text.labels {
		w.label(l, p.Text.pinnedWidth(l))
	}
	w.printf("</g>\n</svg>\n")
	return w.Bytes()
}

func (t *Typesetter) families() string {
	if t.custom == nil {
		return fontFamilies
	}
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == ' ' || r == '-' {
			return r
		}
		return -1
	}, t.family)
	return "'" + name + "', " + fontFamilies
}

// pinnedWidth returns the width of a line so long that a wider fallback font could push it off the page, or else 0.
func (t *Typesetter) pinnedWidth(l label) vg.Length {
	const long = 170
	collapsed := strings.Join(strings.Fields(l.text), " ") // as SVG draws it
	if width, _, _ := t.Box(collapsed, l.style.Font); width > long {
		return width
	}
	return 0
}

type svgWriter struct {
	bytes.Buffer
	height vg.Length
}

func (w *svgWriter) printf(format string, args ...any) {
	w.Write(fmt.Appendf(w.AvailableBuffer(), format, args...))
}

// group writes shapes of one paint.
func (w *svgWriter) group(shapes []shape) {
	p := shapes[0].paint
	w.printf(`<g fill="%s"`, hex(p.fill))
	if p.stroke.A != 0 {
		w.printf(` stroke="%s" stroke-width="%s" stroke-linejoin="round"`, hex(p.stroke), number(p.width))
	}
	if p.dash > 0 {
		w.printf(` stroke-dasharray="%s %s"`, number(p.dash), number(p.gap))
	}
	w.WriteString(">\n")
	for _, s := range shapes {
		w.path(s.path)
	}
	w.WriteString("</g>\n")
}

func (w *svgWriter) path(path vg.Path) {
	if len(path) == 1 && path[0].Type == vg.ArcComp {
		w.printf(`<circle cx="%s" cy="%s" r="%s"/>`+"\n", number(path[0].Pos.X), number(w.height-path[0].Pos.Y), number(path[0].Radius))
		return
	}
	w.WriteString(`<path d="`)
	for _, step := range path {
		switch step.Type {
		case vg.MoveComp:
			w.WriteString("M" + w.point(step.Pos))
		case vg.LineComp:
			w.WriteString("L" + w.point(step.Pos))
		case vg.CloseComp:
			w.WriteString("Z")
		}
	}
	w.WriteString("\"/>\n")
}

func (w *svgWriter) label(l label, width vg.Length) {
	w.printf(`<text x="%s" y="%s" font-size="%s" fill="%s"`,
		number(l.at.X), number(w.height-l.at.Y), number(l.style.Font.Size), hex(toRGBA(l.style.Color)))
	if isBold(l.style.Font) {
		w.WriteString(` font-weight="bold"`)
	}
	switch l.style.XAlign {
	case text.XCenter:
		w.WriteString(` text-anchor="middle"`)
	case text.XRight:
		w.WriteString(` text-anchor="end"`)
	}
	if width > 0 {
		w.printf(` textLength="%s" lengthAdjust="spacingAndGlyphs"`, number(width))
	}
	if l.style.Rotation != 0 {
		w.printf(` transform="rotate(%s %s)"`, number(vg.Length(-l.style.Rotation*180/math.Pi)), w.point(l.at))
	}
	w.printf(">%s</text>\n", html.EscapeString(l.text))
}

func (w *svgWriter) point(p vg.Point) string { return number(p.X) + " " + number(w.height-p.Y) }

// number rounds to 1/100 of a point. Adding 0 turns −0 into 0.
func number(l vg.Length) string {
	return strconv.FormatFloat(math.Round(float64(l)*100)/100+0, 'f', -1, 64)
}

func hex(c color.RGBA) string {
	if c.A == 0 {
		return "none"
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}
