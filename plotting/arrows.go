package plotting

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/plotting/internal/page"
)

// geometry returns the layers that only a straight boundary has.
func (l Line) geometry(t tracer) []layer {
	var layers []layer
	length := math.Hypot(l.W[0], l.W[1])
	step := r2.Scale(1/length, r2.Vec{X: l.W[0] / length, Y: l.W[1] / length}) // raises g by 1
	if t.layers&Slack != 0 {
		layers = append(layers, l.slack(t, step))
	}
	ends, _ := l.within(t.view) // any error has come from tracing the boundary
	if ends == nil || t.layers&(MarginArrow|Normal) == 0 {
		return layers
	}
	place := placer{frame: t.frame, from: t.at(ends[0]), to: t.at(ends[1])}
	for _, p := range newCloud(t.theme, t.view, t.points, nil).spots {
		place.obstacles = append(place.obstacles, p.at)
	}
	half := t.at(r2.Add(ends[0], step)).Sub(place.from)
	if t.layers&MarginArrow != 0 {
		label := "2/||w|| = " + digits.Significant(2/length, 3) // the font's ‖ touches its neighbours
		arrowAt := func(at vg.Point) arrow { return place.marginArrow(t.theme, at, half, label) }
		layers = append(layers, place.best(arrowAt)...)
	}
	if t.layers&Normal != 0 {
		layers = append(layers, place.best(func(at vg.Point) arrow { return normalArrow(t.theme, at, half) })...)
	}
	return layers
}

func (l Line) slack(t tracer, step r2.Vec) strokes {
	segments := strokes{style: t.slackLine()}
	for _, p := range slackPoints(t.points) {
		if slack := 1 - p.sign()*l.at(p.vec()); slack > 1e-6 {
			onMargin := r2.Add(p.vec(), r2.Scale(p.sign()*slack, step))
			segments.lines = append(segments.lines, t.place([]r2.Vec{p.vec(), onMargin})...)
		}
	}
	return segments
}

// slackPoints returns the points whose slack is drawn: the training rows, or an even sample of very many.
func slackPoints(points []Point) []Point {
	var chosen []Point
	for i := 0; i < len(points); i += len(points)/mostDots + 1 {
		if points[i].Marks&HeldOut == 0 {
			chosen = append(chosen, points[i])
		}
	}
	return chosen
}

// arrow is a labelled arrow on the page.
type arrow struct {
	tail, head vg.Point
	twoHeads   bool
	label      page.Line
	labelAt    vg.Point // its middle
	face       typeface
}

// marginArrow spans the margin at a point of the boundary. Its label runs along the
// boundary, inside the margin if that is wide enough.
func (p *placer) marginArrow(t *theme, at, half vg.Point, label string) arrow {
	along, up := unit(p.to.Sub(p.from)), unit(half)
	if along.X < -1e-9 || along.X < 1e-9 && along.Y < 0 {
		along = along.Scale(-1)
	}
	if up.Y < -1e-9 {
		up = up.Scale(-1)
	}
	face := t.face(10.5, ink).aligned(text.XCenter, text.YCenter)
	face = face.rotated(math.Atan2(float64(along.Y), float64(along.X)))
	a := arrow{tail: at.Sub(half), head: at.Add(half), twoHeads: true, label: face.set(label), face: face}
	if norm(half) > 15 {
		a.labelAt = at.Add(up.Scale(min(norm(half)/2, 18))).Add(along.Scale(face.width(a.label)/2 + 7))
	} else {
		a.labelAt = at.Add(up.Scale(norm(half) + 9))
	}
	return a
}

// normalArrow shows only the direction of w. It ends well short of the margin's line, or well beyond it.
func normalArrow(t *theme, at, half vg.Point) arrow {
	forward, length := unit(half), vg.Length(40)
	if norm(half) < length+8 {
		length = max(length, norm(half)+24)
	}
	aside := vg.Point{X: -forward.Y, Y: forward.X}
	face := t.face(12, ink).bold().aligned(text.XCenter, text.YCenter)
	return arrow{
		tail: at, head: at.Add(forward.Scale(length)),
		label: face.set("w"), labelAt: at.Add(forward.Scale(length - 11)).Add(aside.Scale(10)),
		face: face,
	}
}

func unit(p vg.Point) vg.Point { return p.Scale(1 / norm(p)) }

// footprint returns points along the arrow and its label.
func (a arrow) footprint() []vg.Point {
	var points []vg.Point
	for k := range 7 {
		share := vg.Length(k) / 6
		points = append(points, a.tail.Add(a.head.Sub(a.tail).Scale(share)),
			polar(a.labelAt, a.face.Rotation*180/math.Pi, (share-0.5)*a.face.width(a.label)))
	}
	return points
}

func (a arrow) draw(c draw.Canvas) {
	forward := unit(a.head.Sub(a.tail))
	size := min(7.5, norm(a.head.Sub(a.tail))/2.5)
	drawHead := func(tip, direction vg.Point) (base vg.Point) {
		base = tip.Sub(direction.Scale(size))
		wing := vg.Point{X: -direction.Y, Y: direction.X}.Scale(0.36 * size)
		c.FillPolygon(ink, []vg.Point{tip, base.Add(wing), base.Sub(wing)})
		return base.Add(direction.Scale(size / 4))
	}
	shaft := []vg.Point{a.tail, drawHead(a.head, forward)}
	if a.twoHeads {
		shaft[0] = drawHead(a.tail, forward.Scale(-1))
	}
	c.StrokeLines(solid(ink, 1.1), shaft)
	a.face.write(a.labelAt, a.label)
}

// placer finds room for arrows along the visible part of the boundary.
type placer struct {
	frame     vg.Rectangle
	from, to  vg.Point
	obstacles []vg.Point
}

// best returns the arrow that is clearest of the points, the frame and earlier arrows; none if none fits in the frame.
func (p *placer) best(arrowAt func(vg.Point) arrow) []layer {
	const tries = 41
	var chosen []layer
	var footprint []vg.Point
	most := vg.Length(0)
	for k := 1; k < tries; k++ {
		candidate := arrowAt(p.from.Add(p.to.Sub(p.from).Scale(vg.Length(k) / tries)))
		points := candidate.footprint()
		if clear := p.clearance(points); clear > most+1e-6 {
			chosen = []layer{candidate}
			footprint = points
			most = clear
		}
	}
	p.obstacles = slices.Concat(p.obstacles, footprint)
	return chosen
}

func (p *placer) clearance(points []vg.Point) vg.Length {
	least := vg.Length(math.Inf(1))
	for _, at := range points {
		low, high := at.Sub(p.frame.Min), p.frame.Max.Sub(at)
		least = min(least, 1.5*(min(low.X, low.Y, high.X, high.Y)-3))
		for _, obstacle := range p.obstacles {
			least = min(least, norm(at.Sub(obstacle)))
		}
	}
	return least
}
