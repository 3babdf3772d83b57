package plotting

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/svmlab/svmlab/plotting/internal/page"
)

// frame is the box around a panel, with ticks and labels.
type frame struct {
	*theme
	view
	longestName  vg.Length // of a tick
	bareX, bareY bool      // the axis has ticks but no text, as a neighbour shows that
}

// tickText is the labels of an axis's ticks, ready to write.
type tickText struct {
	face    typeface
	lines   [][]page.Line // by tick
	apart   vg.Length     // the least distance between two that do not collide
	depth   vg.Length     // at right angles to the axis
	lowered vg.Length     // to keep exponents off the ticks
}

// size returns the width of the widest label, and the height of the tallest.
func (t tickText) size() (width, height vg.Length) {
	height = t.face.Size
	for _, lines := range t.lines {
		width = max(width, t.face.widest(lines))
		height = max(height, t.face.Size+vg.Length(len(lines)-1)*t.face.leading())
	}
	return width, height
}

// nameGap is the least room between the names of two ticks.
const nameGap = 3

// keepsApart reports whether centred labels that are slot apart stay clear of each other.
func (t tickText) keepsApart(slot vg.Length) bool {
	for k := 1; k < len(t.lines); k++ {
		if (t.face.widest(t.lines[k-1])+t.face.widest(t.lines[k]))/2 > slot-nameGap {
			return false
		}
	}
	return true
}

func setTicks(a Axis, face typeface, width vg.Length, mostLines int) tickText {
	t := tickText{face: face}
	for _, tick := range a.Ticks {
		t.lines = append(t.lines, face.wrap(tick.Label, width, mostLines))
	}
	return t
}

// xText leaves out numbers that would collide. Names cannot be guessed from their neighbours, so they are
// wrapped or else turned.
func (f frame) xText() tickText {
	face, slot := f.smallFace().aligned(text.XCenter, text.YTop), f.x.closestTicks(f.frame.Size().X)
	if !f.categorical && !f.x.hasNames() {
		t := setTicks(f.x, face, 110, 1)
		width, height := t.size()
		if slices.ContainsFunc(f.x.Ticks, isPower) {
			t.lowered = 2
		}
		t.apart, t.depth = width+5, height+t.lowered
		return t
	}
	if t := f.levelNames(face, slot); f.keepsWords(t) && t.keepsApart(slot) {
		_, t.depth = t.size()
		return t
	}
	angle := math.Pi / 4
	if slot < 1.45*face.Size {
		angle = math.Pi / 2
	}
	sin, cos := math.Sincos(angle)
	mostLines := min(max(int(slot*vg.Length(sin)/face.leading()), 1), 2)
	t := setTicks(f.x, face.aligned(text.XRight, text.YCenter).rotated(angle), f.longestName, mostLines)
	width, height := t.size()
	t.apart, t.depth = face.Size, width*vg.Length(sin)+height*vg.Length(cos)+2
	return t
}

// levelNames wraps each name to its slot. A long word may borrow a little room from its neighbours.
func (f frame) levelNames(face typeface, slot vg.Length) tickText {
	const borrowed = 10
	t := tickText{face: face}
	for _, tick := range f.x.Ticks {
		width := slot - nameGap
		for word := range strings.FieldsSeq(face.set(tick.Label).String()) {
			width = max(width, min(face.width(face.set(word)), slot+borrowed))
		}
		t.lines = append(t.lines, face.wrap(tick.Label, width, 3))
	}
	return t
}

// keepsWords reports whether wrapping has left every word of the horizontal axis's labels whole.
func (f frame) keepsWords(t tickText) bool {
	for k, tick := range f.x.Ticks {
		var words []string
		for _, line := range t.lines[k] {
			words = append(words, strings.Fields(line.String())...)
		}
		if !slices.Equal(words, strings.Fields(t.face.set(tick.Label).String())) {
			return false
		}
	}
	return true
}

func (f frame) yText() tickText {
	face, mostLines, width := f.smallFace().aligned(text.XRight, text.YCenter), 1, vg.Length(110)
	if f.y.hasNames() {
		mostLines, width = min(max(int(f.y.closestTicks(f.frame.Size().Y)/face.leading()), 1), 3), f.longestName
	}
	t := setTicks(f.y, face, width, mostLines)
	t.depth, t.apart = t.size()
	return t
}

func (f frame) xLabel() []page.Line { return f.labelFace().wrap(f.x.Label, f.frame.Size().X+10, 3) }
func (f frame) yLabel() []page.Line { return f.labelFace().wrap(f.y.Label, f.frame.Size().Y+12, 3) }

// uprightGap keeps an upright label from being read with the tick's label beside it.
const uprightGap = 7

// isUpright reports whether the vertical axis's label is a lone symbol, which is hard to read on its side.
func (f frame) isUpright(label []page.Line) bool {
	return len(label) == 1 && len(label[0]) <= 2 && f.labelFace().width(label[0]) < 1.3*f.labelFace().Size
}

// leftOfFrame returns the room that the vertical axis needs, or that a slanted name does if that is more.
func (f frame) leftOfFrame() vg.Length {
	room := f.tickGap + f.yText().depth
	switch label := f.yLabel(); {
	case f.isUpright(label):
		room += f.labelFace().width(label[0]) + uprightGap
	case len(label) > 0:
		room += vg.Length(len(label))*f.labelFace().leading() + 1
	}
	if x := f.xText(); x.face.Rotation != 0 {
		for k, tick := range f.x.Ticks {
			reach := x.face.widest(x.lines[k])*vg.Length(math.Cos(x.face.Rotation)) + x.face.Size/2
			room = max(room, reach-f.frame.Size().X*vg.Length(max(f.x.share(tick.Value), 0)))
		}
	}
	return room
}

// rightOfFrame returns how far the labels of the horizontal axis's ticks reach beyond the frame.
func (f frame) rightOfFrame() (room vg.Length) {
	x := f.xText()
	for k, tick := range f.x.Ticks {
		if share := f.x.share(tick.Value); x.face.Rotation == 0 && share <= 1+1e-6 {
			room = max(room, x.face.widest(x.lines[k])/2-f.frame.Size().X*vg.Length(1-share))
		}
	}
	return room
}

// belowFrame returns the room that the horizontal axis needs.
func (f frame) belowFrame() vg.Length {
	return f.tickGap + f.xText().depth + vg.Length(len(f.xLabel()))*f.labelFace().leading()
}

func (f frame) draw(c draw.Canvas) {
	c.SetLineStyle(f.line())
	c.Stroke(f.frame.Path())
	x, y, middle := f.xText(), f.yText(), c.Center()
	f.drawTicks(c, f.x, vg.Point{X: 1}, x, f.bareX)
	f.drawTicks(c, f.y, vg.Point{Y: 1}, y, f.bareY)
	face := f.labelFace().aligned(text.XCenter, text.YBottom)
	if !f.bareX {
		face.writeLines(vg.Point{X: middle.X, Y: c.Min.Y - f.belowFrame() + 2}, f.xLabel())
	}
	label, right := f.yLabel(), c.Min.X-f.tickGap-y.depth-1
	switch {
	case f.bareY:
	case f.isUpright(label):
		face.aligned(text.XRight, text.YCenter).write(vg.Point{X: right + 1 - uprightGap, Y: middle.Y}, label[0])
	default:
		face.rotated(math.Pi/2).writeLines(vg.Point{X: right - face.leading() + 0.75*face.Size, Y: middle.Y}, label)
	}
}

func (f frame) line() draw.LineStyle {
	if f.style == Article {
		return solid(black, 0.6)
	}
	return solid(darkGrey, 0.7)
}

// drawTicks draws the ticks of the axis that runs in the direction along, leaving out those that would collide.
func (f frame) drawTicks(c draw.Canvas, a Axis, along vg.Point, labels tickText, bare bool) {
	inward := vg.Point{X: along.Y, Y: along.X}
	length, depth := f.frame.Size().Dot(along), f.frame.Size().Dot(inward)
	last := vg.Length(math.Inf(-1))
	for k, tick := range a.Ticks {
		distance := length * vg.Length(a.share(tick.Value))
		if !(distance >= -0.01 && distance <= length+0.01) || distance-last < labels.apart {
			continue
		}
		last = distance
		across := func(by vg.Length) vg.Point { return f.frame.Min.Add(along.Scale(distance)).Add(inward.Scale(by)) }
		if f.style == Article {
			c.StrokeLines(f.line(), []vg.Point{across(0), across(5)}, []vg.Point{across(depth), across(depth - 5)})
		} else {
			c.StrokeLines(f.line(), []vg.Point{across(0), across(-f.tickLength)})
		}
		if !bare {
			gap := f.tickGap + labels.lowered
			if labels.face.Rotation != 0 { // the upper of two slanted lines must keep off the frame
				gap += vg.Length(float64(len(labels.lines[k])-1)*math.Cos(labels.face.Rotation)) * labels.face.Size / 2
			}
			labels.face.writeLines(across(-gap), labels.lines[k])
		}
	}
}
