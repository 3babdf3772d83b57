package plotting

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/svmlab/svmlab/internal/digits"
)

func slackLine() draw.LineStyle { return solid(purple, 0.95) }

// geometry returns the layers that only a straight boundary has.
func (s Scatter) geometry(t *theme, v view, line Line, points cloud) []plot.Plotter {
	var layers []plot.Plotter
	length := math.Hypot(line.W[0], line.W[1])
	step := r2.Scale(1/length, r2.Vec{X: line.W[0] / length, Y: line.W[1] / length}) // raises g by 1
	if s.drawn()&Slack != 0 {
		layers = append(layers, s.slack(v, line, step))
	}
	ends, _ := line.within(v) // any error has come from tracing the boundary
	if ends == nil {
		return layers
	}
	place := placer{frame: v.frame, from: v.at(ends[0]), to: v.at(ends[1])}
	for _, p := range points.spots {
		place.obstacles = append(place.obstacles, p.at)
	}
	half := v.at(r2.Add(ends[0], step)).Sub(place.from)
	if s.drawn()&MarginArrow != 0 {
		label := "2/||w|| = " + digits.Significant(2/length, 3) // the font's ‖ touches its neighbours
		layers = append(layers, place.best(func(at vg.Point) arrow { return place.marginArrow(t, at, half, label) })...)
	}
	if s.drawn()&Normal != 0 {
		layers = append(layers, place.best(func(at vg.Point) arrow { return normalArrow(t, at, half) })...)
	}
	return layers
}

func (s Scatter) slack(v view, line Line, step r2.Vec) strokes {
	segments := strokes{style: slackLine()}
	stride := len(s.Points)/mostDots + 1
	for i := 0; i < len(s.Points); i += stride {
		p := s.Points[i]
		if slack := 1 - p.sign()*line.at(p.vec()); slack > 1e-6 {
			segments.lines = append(segments.lines, v.place([]r2.Vec{p.vec(), r2.Add(p.vec(), r2.Scale(p.sign()*slack, step))})...)
		}
	}
	return segments
}

// arrow is a labelled arrow on the page.
type arrow struct {
	tail, head vg.Point
	twoHeads   bool
	label      string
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
	face := t.face(10.5, ink).aligned(text.XCenter, text.YCenter).rotated(math.Atan2(float64(along.Y), float64(along.X)))
	a := arrow{tail: at.Sub(half), head: at.Add(half), twoHeads: true, label: label, face: face}
	if norm(half) > 15 {
		a.labelAt = at.Add(up.Scale(min(norm(half)/2, 18))).Add(along.Scale(face.width(label)/2 + 7))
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
	return arrow{
		tail: at, head: at.Add(forward.Scale(length)),
		label: "w", labelAt: at.Add(forward.Scale(length - 11)).Add(aside.Scale(10)),
		face: t.face(12, ink).bold().aligned(text.XCenter, text.YCenter),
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

// Plot implements plot.Plotter.
func (a arrow) Plot(c draw.Canvas, _ *plot.Plot) {
	forward := unit(a.head.Sub(a.tail))
	size := min(7.5, norm(a.head.Sub(a.tail))/2.5)
	drawHead := func(tip, direction vg.Point) (base vg.Point) {
		base, wing := tip.Sub(direction.Scale(size)), vg.Point{X: -direction.Y, Y: direction.X}.Scale(0.36*size)
		c.FillPolygon(ink, []vg.Point{tip, base.Add(wing), base.Sub(wing)})
		return base.Add(direction.Scale(size / 4))
	}
	shaft := []vg.Point{a.tail, drawHead(a.head, forward)}
	if a.twoHeads {
		shaft[0] = drawHead(a.tail, forward.Scale(-1))
	}
	c.StrokeLines(solid(ink, 1.1), shaft)
	c.FillText(a.face.Style, a.labelAt, a.label)
}

// placer finds room for arrows along the visible part of the boundary.
type placer struct {
	frame     vg.Rectangle
	from, to  vg.Point
	obstacles []vg.Point
}

// best returns the arrow that is clearest of the points, the frame and earlier arrows; none if none fits in the frame.
func (p *placer) best(arrowAt func(vg.Point) arrow) []plot.Plotter {
	const tries = 41
	var chosen []plot.Plotter
	var footprint []vg.Point
	most := vg.Length(0)
	for k := 1; k < tries; k++ {
		candidate := arrowAt(p.from.Add(p.to.Sub(p.from).Scale(vg.Length(k) / tries)))
		points := candidate.footprint()
		if clear := p.clearance(points); clear > most+1e-6 {
			chosen, footprint, most = []plot.Plotter{candidate}, points, clear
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
