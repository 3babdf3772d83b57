package plotting

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// overhang is the least room to the right of a frame, into which its caption may run.
const overhang = 7

// layout places the heading, the panels and the legend, each in room of its own.
type layout struct {
	*theme
	figure        Figure
	plans         []plan
	columns, rows int
	// Where panels share an axis, only those at the left or at the bottom label it.
	sharedX, sharedY bool

	size  vg.Point // of the page, before zoom
	frame vg.Point // the room for each frame
	// The room around every frame. It is the same for all panels, so that their frames line up.
	left, right, above, below vg.Length

	heading  block
	captions []block // by panel
	legend   legend
}

// newLayout starts a layout with frames of their natural size.
func newLayout(f Figure, t *theme, plans []plan, columns int) *layout {
	l := &layout{theme: t, figure: f, plans: plans, columns: columns, rows: (len(plans) + columns - 1) / columns}
	if t.isTight {
		l.sharedX, l.sharedY = l.sharedAxes()
	}
	l.frame = l.naturalFrame()
	return l
}

// sharedAxes reports whether all panels have the same horizontal axis, and the same vertical one.
func (l *layout) sharedAxes() (x, y bool) {
	room := vg.Rectangle{Max: l.naturalFrame()}
	first := newView(l.theme, l.plans[0], room)
	x, y = true, true
	for _, p := range l.plans[1:] {
		v := newView(l.theme, p, room)
		x, y = x && v.x.equals(first.x), y && v.y.equals(first.y)
	}
	// An axis that is widened for equal scales depends on the other one.
	if slices.ContainsFunc(l.plans, func(p plan) bool { return p.aspect != FreeAspect }) {
		return x && y, x && y
	}
	return x, y
}

// naturalFrame is smaller the more columns there are, and follows the shape of data drawn to equal scales.
func (l *layout) naturalFrame() vg.Point {
	widths, shape := []vg.Length{400, 290, 215, 175}, 0.7
	if l.columns > 1 || l.style == Article {
		shape = 0.79
	}
	switch first := l.plans[0]; {
	case first.square:
		shape = 1
	case first.isEqual(l.style):
		shape = min(max(first.shape(l.style), 0.6), 1)
	}
	width := min(widths[min(l.columns, len(widths))-1], vg.Length(335/shape))
	return vg.Point{X: width, Y: width * vg.Length(shape)}
}

// fitContent makes the page as large as the frames and the text need.
func (l *layout) fitContent() {
	l.measureAxes()
	l.size.X = l.width()
	l.measureText()
	l.size.Y = l.height()
}

// fitPage shares a page of the given size among the frames, and reports whether each is at least least.
func (l *layout) fitPage(size, least vg.Point) bool {
	l.size = size
	l.frame = vg.Point{X: 0.8 * size.X / vg.Length(l.columns), Y: 0.7 * size.Y / vg.Length(l.rows)}
	l.measureAxes()
	// The labels depend on the frame, and the frame on the labels. Their room only grows, so this ends.
	for {
		l.frame.X += (size.X - l.width()) / vg.Length(l.columns)
		if l.frame.X < least.X {
			return false
		}
		l.measureText()
		l.frame.Y += (size.Y - l.height()) / vg.Length(l.rows)
		if l.frame.Y < least.Y {
			return false
		}
		left, right, below := l.left, l.right, l.below
		l.measureAxes()
		if l.left-left+l.right-right+l.below-below < 0.1 {
			return true
		}
	}
}

// pitch is the distance from one frame to the next.
func (l *layout) pitch() vg.Point {
	pitch := vg.Point{X: l.frame.X + l.right + l.columnGap, Y: l.above + l.frame.Y + l.rowGap}
	if !l.sharedY {
		pitch.X += l.left
	}
	if !l.sharedX {
		pitch.Y += l.below
	}
	return pitch
}

func (l *layout) width() vg.Length {
	return 2*l.pageMargin + l.left + vg.Length(l.columns-1)*l.pitch().X + l.frame.X + l.right
}

func (l *layout) height() vg.Length {
	height := 2*l.pageMargin + l.headingHeight() + l.panelsHeight()
	switch {
	case len(l.legend.rows) > 0:
		return height + 2 + l.legend.height()
	case l.isTight:
		return height
	}
	return height - 3
}

func (l *layout) headingHeight() vg.Length {
	if len(l.heading) > 0 && l.plans[0].Title != "" {
		return l.heading.height() + 0.55*l.rowGap
	}
	return l.heading.height()
}

func (l *layout) panelsHeight() vg.Length {
	return vg.Length(l.rows-1)*l.pitch().Y + l.above + l.frame.Y + l.below
}

func (l *layout) measureAxes() {
	for _, p := range l.plans {
		f := l.newFrame(p, vg.Rectangle{Max: l.frame})
		l.left, l.below = max(l.left, f.leftOfFrame()), max(l.below, f.belowFrame())
		l.right = max(l.right, p.beside, overhang, f.rightOfFrame())
	}
}

func (l *layout) newFrame(p plan, room vg.Rectangle) frame {
	f := frame{theme: l.theme, view: newView(l.theme, p, room), longestName: 110}
	if l.size.X > 0 && l.figure.Width > 0 {
		f.longestName = min(f.longestName, 0.3*min(l.size.X/vg.Length(l.columns), 1.3*l.size.Y/vg.Length(l.rows)))
	}
	return f
}

func (l *layout) measureText() {
	width := l.size.X - 2*l.pageMargin - l.textIndent()
	l.heading = block{}.with(l.titleFace(), l.figure.Title, width, 3)
	for _, paragraph := range strings.SplitN(l.figure.Note, "\n", 4) {
		l.heading = l.heading.with(l.noteFace(), strings.ReplaceAll(paragraph, roomy.separator, l.separator), width, 4)
	}
	if !l.figure.HideLegend {
		l.legend = newLegend(l.theme, l.plans, width)
	}
	l.captions, l.above = nil, 0
	width = l.captionOutdent() + l.frame.X + overhang
	if l.columns > 1 { // well clear of the next caption
		width = min(width, l.pitch().X-overhang)
	}
	for _, p := range l.plans {
		caption := block{}.with(l.panelTitleFace(), p.Title, width, 4)
		caption = caption.with(l.noteFace(), strings.Join(p.Caption, l.separator), width, 8)
		l.captions = append(l.captions, caption)
		l.above = max(l.above, caption.height()+4)
	}
}

// textIndent lines the heading and the legend up with the first frame, unless that wastes much room.
func (l *layout) textIndent() vg.Length {
	if l.left > 70 || l.isTight {
		return 0
	}
	return l.left
}

// captionOutdent lets the caption of a tight panel start above its vertical axis.
func (l *layout) captionOutdent() vg.Length {
	if l.isTight && (l.columns == 1 || !l.sharedY) || l.columns == 1 && l.textIndent() == 0 {
		return l.left
	}
	return 0
}

func (l *layout) draw(sheet vg.Canvas) error {
	textLeft, top := l.pageMargin+l.textIndent(), l.size.Y-l.pageMargin
	l.heading.draw(vg.Point{X: textLeft, Y: top})
	top -= l.headingHeight()
	for k, panel := range l.figure.Panels {
		column, row := k%l.columns, k/l.columns
		corner := vg.Point{
			X: l.pageMargin + l.left + vg.Length(column)*l.pitch().X,
			Y: top - vg.Length(row)*l.pitch().Y,
		}
		l.captions[k].draw(corner.Sub(vg.Point{X: l.captionOutdent()}))
		corner.Y -= l.above + l.frame.Y
		f := l.newFrame(l.plans[k], vg.Rectangle{Min: corner, Max: corner.Add(l.frame)})
		f.bareX, f.bareY = l.sharedX && k+l.columns < len(l.plans), l.sharedY && column > 0
		layers, err := panel.layers(l.theme, f.view)
		if err != nil {
			return err
		}
		for _, layer := range append(layers, f) {
			layer.draw(draw.Canvas{Canvas: sheet, Rectangle: f.frame})
		}
	}
	topLeft := vg.Point{X: textLeft, Y: top - l.panelsHeight() - 0.5*l.rowGap}
	l.legend.draw(draw.NewCanvas(sheet, l.size.X, l.size.Y), topLeft)
	return nil
}

func defaultColumns(panels int) int {
	if panels <= 3 {
		return panels
	}
	return int(math.Ceil(math.Sqrt(float64(panels))))
}
