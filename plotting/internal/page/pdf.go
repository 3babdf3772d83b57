package page

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/vg"
)

// PDF returns the page as a PDF document of its size on paper, with the characters that it uses embedded.
func (p *Page) PDF(title string) (file []byte, err error) {
	// fpdf trusts the tables of a font, and indexes past the end of those that are cut short.
	defer func() {
		if cause := recover(); cause != nil {
			file, err = nil, fmt.Errorf("the font cannot be embedded in a PDF: %v", cause)
		}
	}()
	paper := p.Size.Scale(vg.Length(p.Zoom))
	size := fpdf.SizeType{Wd: paper.X.Points(), Ht: paper.Y.Points()}
	w := pdfWriter{fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size}), p, map[*fontFile]string{}}
	// Fixed dates and a fixed order of fonts give the same bytes each time.
	w.SetCreationDate(time.Unix(0, 0).UTC())
	w.SetModificationDate(time.Unix(0, 0).UTC())
	w.SetCatalogSort(true)
	w.SetTitle(encodable(p.Text.Set(title, false).String()), true)
	w.AddPage()
	w.SetLineJoinStyle("round")
	for _, shapes := range p.groups() {
		w.group(shapes)
	}
	for _, l := range p.Text.labels {
		for _, s := range l.stretches() {
			w.stretch(l, s)
		}
	}
	var out bytes.Buffer
	if err := w.Output(&out); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

type pdfWriter struct {
	*fpdf.Fpdf
	page     *Page
	families map[*fontFile]string // of the fonts that have been added
}

func (w pdfWriter) length(l vg.Length) float64 { return l.Points() * w.page.Zoom }

// place returns a point as fpdf takes it, from the top left.
func (w pdfWriter) place(p vg.Point) (x, y float64) {
	return w.length(p.X), w.length(w.page.Size.Y - p.Y)
}

func channels(c color.RGBA) (r, g, b int) { return int(c.R), int(c.G), int(c.B) }

// group writes shapes of one paint.
func (w pdfWriter) group(shapes []shape) {
	p, operation := shapes[0].paint, ""
	if p.fill.A != 0 {
		w.SetFillColor(channels(p.fill))
		operation += "F"
	}
	if p.stroke.A != 0 {
		var dashes []float64
		if p.dash > 0 {
			dashes = []float64{w.length(p.dash), w.length(p.gap)}
		}
		w.SetDrawColor(channels(p.stroke))
		w.SetLineWidth(w.length(p.width))
		w.SetDashPattern(dashes, 0)
		operation += "D"
	}
	for _, s := range shapes {
		w.shape(s, operation)
	}
}

func (w pdfWriter) shape(s shape, operation string) {
	if centre, radius, ok := s.circle(); ok {
		// Moving one circle about repeats its curves byte for byte, and they compress to almost nothing.
		x, y := w.place(centre)
		w.TransformBegin()
		w.TransformTranslate(math.Round(100*x)/100, math.Round(100*y)/100)
		w.Circle(0, 0, w.length(radius), operation)
		w.TransformEnd()
		return
	}
	for _, step := range s.path {
		switch step.Type {
		case vg.MoveComp:
			w.MoveTo(w.place(step.Pos))
		case vg.LineComp:
			w.LineTo(w.place(step.Pos))
		case vg.CloseComp:
			w.ClosePath()
		}
	}
	w.DrawPath(operation)
}

// stretch writes text. What fpdf cannot embed is drawn in outline, over invisible text that can still be searched.
func (w pdfWriter) stretch(l Label, s stretch) {
	const filled, invisible = 0, 3 // PDF's rendering modes
	first, content := s.Line[0], encodable(s.String())
	font, rendering := first.glyph.font, filled
	w.SetFillColor(channels(toRGBA(l.Color)))
	w.SetTextColor(channels(toRGBA(l.Color)))
	if font == nil || !font.isTrueType() || content != s.String() {
		w.outline(l, s)
		font, rendering = builtIn()[style{}], invisible
	}
	w.SetFont(w.family(font), "", first.size*w.length(l.Size))
	x, y := w.place(l.point(s.start, first.rise))
	w.TransformBegin()
	w.SetTextRenderingMode(rendering)
	if l.Rotation != 0 {
		w.TransformRotate(l.Rotation*180/math.Pi, x, y)
	}
	if first.glyph.lean != 0 {
		w.TransformSkewX(math.Atan(first.glyph.lean)*180/math.Pi, x, y)
	}
	w.Text(x, y, content)
	w.TransformEnd()
}

func (w pdfWriter) outline(l Label, s stretch) {
	drawn := false
	l.trace(s, func(op sfnt.SegmentOp, p [3]vg.Point) {
		if op == sfnt.SegmentOpQuadTo { // PDF has only cubic curves
			x, y := w.GetXY()
			from := vg.Point{X: vg.Length(x / w.page.Zoom), Y: w.page.Size.Y - vg.Length(y/w.page.Zoom)}
			p = [3]vg.Point{from.Add(p[0].Scale(2)).Scale(1.0 / 3), p[1].Add(p[0].Scale(2)).Scale(1.0 / 3), p[1]}
		}
		x0, y0 := w.place(p[0])
		x1, y1 := w.place(p[1])
		x2, y2 := w.place(p[2])
		switch op {
		case sfnt.SegmentOpMoveTo:
			w.MoveTo(x0, y0)
		case sfnt.SegmentOpLineTo:
			w.LineTo(x0, y0)
		case sfnt.SegmentOpQuadTo, sfnt.SegmentOpCubeTo:
			w.CurveBezierCubicTo(x0, y0, x1, y1, x2, y2)
		}
		drawn = true
	})
	if drawn {
		w.DrawPath("F")
	}
}

// family returns the name by which fpdf knows a font, which it adds on first use.
func (w pdfWriter) family(font *fontFile) string {
	if _, added := w.families[font]; !added {
		name := font.name
		if font == w.page.Text.custom {
			name = "custom-" + strings.Map(asciiLetter, name)
		}
		w.families[font] = name
		w.AddUTF8FontFromBytes(name, "", slices.Clone(font.data)) // fpdf writes into the bytes that it is given
	}
	return w.families[font]
}

func asciiLetter(r rune) rune {
	if r > unicode.MaxASCII || !unicode.IsLetter(r) {
		return -1
	}
	return r
}

// isTrueType reports whether the file is a single TrueType font, the only kind that fpdf embeds.
func (f *fontFile) isTrueType() bool { return bytes.HasPrefix(f.data, []byte{0, 1, 0, 0}) }

// encodable replaces the characters beyond 16 bits, which fpdf garbles.
func encodable(s string) string {
	return strings.Map(func(r rune) rune {
		if r > math.MaxUint16 {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
