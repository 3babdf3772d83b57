package page

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"math"
	"slices"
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
	w.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%spt" height="%spt" `, number(paper.X), number(paper.Y))
	w.printf(`viewBox="0 0 %s %s" role="img">`+"\n", number(p.Size.X), number(p.Size.Y))
	if title != "" {
		w.printf("<title>%s</title>\n", html.EscapeString(p.Text.Set(title, false).String()))
	}
	w.printf(`<rect width="%s" height="%s" fill="#ffffff"/>`+"\n", number(p.Size.X), number(p.Size.Y))
	for _, shapes := range p.groups() {
		w.group(shapes)
	}
	w.printf(`<g font-family="%s">`+"\n", p.Text.families())
	for _, l := range p.Text.labels {
		w.label(l)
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
	}, t.custom.name)
	return "'" + name + "', " + fontFamilies
}

// pinnedWidth returns the width of a line that a wider fallback font must not lengthen, or else 0.
func (l Label) pinnedWidth() vg.Length {
	const long = 170
	collapsed := slices.CompactFunc(slices.Clone(l.Line), func(a, b Char) bool { // as SVG draws it
		return a.Rune == ' ' && b.Rune == ' '
	})
	if width := vg.Length(collapsed.Width()) * l.Size; width > long || l.Pinned {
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
		w.shape(s)
	}
	w.WriteString("</g>\n")
}

func (w *svgWriter) shape(s shape) {
	if centre, radius, ok := s.circle(); ok {
		w.printf(`<circle cx="%s" cy="%s" r="%s"/>`+"\n", number(centre.X), number(w.height-centre.Y), number(radius))
		return
	}
	w.WriteString(`<path d="`)
	for _, step := range s.path {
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

func (w *svgWriter) label(l Label) {
	at, bold := l.point(0, 0), !slices.ContainsFunc(l.Line, func(c Char) bool { return !c.bold })
	w.printf(`<text x="%s" y="%s" font-size="%s" fill="%s"`,
		number(at.X), number(w.height-at.Y), number(l.Size), hex(toRGBA(l.Color)))
	if bold {
		w.WriteString(` font-weight="bold"`)
	}
	switch l.XAlign {
	case text.XCenter:
		w.WriteString(` text-anchor="middle"`)
	case text.XRight:
		w.WriteString(` text-anchor="end"`)
	}
	if width := l.pinnedWidth(); width > 0 {
		w.printf(` textLength="%s" lengthAdjust="spacingAndGlyphs"`, number(width))
	}
	if l.Rotation != 0 {
		w.printf(` transform="rotate(%s %s)"`, number(vg.Length(-l.Rotation*180/math.Pi)), w.point(at))
	}
	w.WriteString(">")
	rise := 0.0
	for _, s := range l.stretches() {
		content := html.EscapeString(s.String())
		if attributes := spanAttributes(s, l.Size, rise, bold); attributes != "" {
			content = "<tspan" + attributes + ">" + content + "</tspan>"
		}
		w.WriteString(content)
		rise = s.Line[0].rise
	}
	w.WriteString("</text>\n")
}

// spanAttributes says how a stretch differs from its label, given the rise of the stretch before it.
func spanAttributes(s stretch, size vg.Length, rise float64, boldLabel bool) string {
	how, attributes := s.Line[0].setting, ""
	length := func(name string, share float64) string {
		return fmt.Sprintf(` %s="%s"`, name, number(vg.Length(share)*size))
	}
	if s.gap != 0 {
		attributes += length("dx", s.gap)
	}
	if how.rise != rise {
		attributes += length("dy", rise-how.rise)
	}
	if how.size != 1 {
		attributes += length("font-size", how.size)
	}
	if how.italic {
		attributes += ` font-style="italic"`
	}
	if how.bold && !boldLabel {
		attributes += ` font-weight="bold"`
	}
	return attributes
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
