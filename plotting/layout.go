package plotting

import (
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lengths in points.
const (
	pageMargin = 13
	columnGap  = 16
	rowGap     = 12
	overhang   = 7 // of the last tick's label beyond the frame
)

const phraseSeparator = "  ·  "

// layout places the heading, the panels and the legend, each in room of its own.
type layout struct {
	figure        Figure
	theme         *theme
	plans         []plan
	columns, rows int

	size  vg.Point // of the page, before zoom
	zoom  float64
	frame vg.Point // the room for each frame
	// The room around every frame. It is the same for all panels, so that their frames line up.
	left, right, above, below vg.Length

	heading  block
	captions []block // by panel
	legend   legend
}

// block is lines of text, one beneath another.
type block []textLine

type textLine struct {
	face typeface
	text string
}

func (b block) with(face typeface, lines []string) block {
	for _, line := range lines {
		b = append(b, textLine{face, line})
	}
	return b
}

func (b block) height() (height vg.Length) {
	for _, line := range b {
		height += line.face.leading()
	}
	return height
}

func (b block) draw(c draw.Canvas, topLeft vg.Point) {
	for _, line := range b {
		c.FillText(line.face.Style, vg.Point{X: topLeft.X, Y: topLeft.Y - 0.85*line.face.Font.Size}, line.text)
		topLeft.Y -= line.face.leading()
	}
}

func newLayout(f Figure, t *theme, plans []plan) *layout {
	l := &layout{figure: f, theme: t, plans: plans, columns: min(f.Columns, len(plans)), zoom: 1}
	if l.columns == 0 {
		l.columns = defaultColumns(len(plans))
	}
	l.rows = (len(plans) + l.columns - 1) / l.columns
	l.frame = l.naturalFrame()
	l.measureAxes()
	if f.Width == 0 {
		l.size.X = 2*pageMargin - columnGap + vg.Length(l.columns)*l.pitch().X
		l.measureText()
		l.size.Y = l.heightOfText() + vg.Length(l.rows)*l.pitch().Y
		return l
	}
	narrowest := max(0.68*l.frame.X, 150)
	for !l.fitTo(vg.Point{X: f.Width, Y: f.Height}.Scale(vg.Length(1/l.zoom)), narrowest) {
		l.zoom *= 0.93
	}
	return l
}

func defaultColumns(panels int) int {
	if panels <= 3 {
		return panels
	}
	return int(math.Ceil(math.Sqrt(float64(panels))))
}

// naturalFrame is smaller the more columns there are, and follows the shape of data drawn to equal scales.
func (l *layout) naturalFrame() vg.Point {
	widths, shape := []vg.Length{400, 290, 215, 175}, 0.7
	if l.columns > 1 || l.theme.style == Article {
		shape = 0.79
	}
	if first := l.plans[0]; first.isEqual(l.theme.style) {
		shape = min(max(first.shape(l.theme.style), 0.6), 1)
	}
	width := min(widths[min(l.columns, len(widths))-1], vg.Length(335/shape))
	return vg.Point{X: width, Y: width * vg.Length(shape)}
}

// fitTo shares a page of the given size among the frames, and reports whether they are large enough.
func (l *layout) fitTo(size vg.Point, narrowest vg.Length) bool {
	l.size = size
	for range 2 { // the ticks depend on the frame, and the frame on the ticks
		if l.frame.X += (size.X-2*pageMargin+columnGap)/vg.Length(l.columns) - l.pitch().X; l.frame.X < narrowest {
			return false
		}
		l.measureText()
		if l.frame.Y += (size.Y-l.heightOfText())/vg.Length(l.rows) - l.pitch().Y; l.frame.Y < 0.6*narrowest {
			return false
		}
		before := l.pitch()
		if l.measureAxes(); l.pitch() == before {
			break
		}
	}
	return true
}

// pitch is the distance from one frame to the next.
func (l *layout) pitch() vg.Point {
	return vg.Point{X: l.left + l.frame.X + l.right + columnGap, Y: l.above + l.frame.Y + l.below + rowGap}
}

func (l *layout) measureAxes() {
	for _, p := range l.plans {
		f := frame{l.theme, newView(l.theme, p, vg.Rectangle{Max: l.frame})}
		l.left, l.below = max(l.left, f.leftOfFrame()), max(l.below, f.belowFrame())
		l.right = max(l.right, p.beside, overhang)
	}
}

func (l *layout) measureText() {
	t, width := l.theme, l.size.X-2*pageMargin-l.textIndent()
	l.heading = block{}.with(t.titleFace(), t.titleFace().wrap(l.figure.Title, " ", width, 3))
	for _, paragraph := range strings.SplitN(l.figure.Note, "\n", 4) {
		l.heading = l.heading.with(t.noteFace(), t.noteFace().wrap(paragraph, phraseSeparator, width, 4))
	}
	if !l.figure.HideLegend {
		l.legend = newLegend(t, l.plans, width)
	}
	l.captions, l.above = nil, 0
	for _, p := range l.plans {
		caption := block{}.
			with(t.panelTitleFace(), t.panelTitleFace().wrap(p.Title, " ", l.frame.X, 3)).
			with(t.noteFace(), t.noteFace().wrap(strings.Join(p.Caption, phraseSeparator), phraseSeparator, l.frame.X+overhang, 5))
		l.captions, l.above = append(l.captions, caption), max(l.above, caption.height()+4)
	}
}

// textIndent lines the heading and the legend up with the first frame, unless that wastes much room.
func (l *layout) textIndent() vg.Length {
	if l.left > 70 {
		return 0
	}
	return l.left
}

func (l *layout) headingHeight() vg.Length {
	if len(l.heading) > 0 && l.plans[0].Title != "" {
		return l.heading.height() + 7
	}
	return l.heading.height()
}

// heightOfText is the height of the page without its rows of panels.
func (l *layout) heightOfText() vg.Length {
	height := 2*pageMargin - rowGap + l.headingHeight() + l.legend.height()
	if len(l.legend.rows) == 0 {
		return height - 3
	}
	return height + 2
}

func (l *layout) draw(sheet vg.Canvas) error {
	c := draw.NewCanvas(sheet, l.size.X, l.size.Y)
	textLeft, top := pageMargin+l.textIndent(), l.size.Y-pageMargin
	l.heading.draw(c, vg.Point{X: textLeft, Y: top})
	top -= l.headingHeight()
	for k, panel := range l.figure.Panels {
		corner := vg.Point{X: pageMargin + l.left + vg.Length(k%l.columns)*l.pitch().X, Y: top - vg.Length(k/l.columns)*l.pitch().Y}
		l.captions[k].draw(c, corner)
		corner.Y -= l.above + l.frame.Y
		if err := l.drawPanel(sheet, panel, newView(l.theme, l.plans[k], vg.Rectangle{Min: corner, Max: corner.Add(l.frame)})); err != nil {
			return err
		}
	}
	l.legend.draw(c, vg.Point{X: textLeft, Y: top - vg.Length(l.rows)*l.pitch().Y + rowGap - 6})
	return nil
}

// drawPanel draws a plot without gonum's own axes, so that its data area is exactly the frame.
func (l *layout) drawPanel(sheet vg.Canvas, panel Panel, v view) error {
	layers, err := panel.layers(l.theme, v)
	if err != nil {
		return err
	}
	p := plot.New()
	p.BackgroundColor, p.X.Padding, p.Y.Padding = nil, 0, 0
	p.HideAxes()
	p.Add(layers...)
	p.Add(frame{l.theme, v})
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = v.x.Min, v.x.Max, v.y.Min, v.y.Max
	p.Draw(draw.Canvas{Canvas: sheet, Rectangle: v.frame})
	return nil
}
