package plotting

import (
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/svmlab/svmlab/plotting/internal/page"
)

// labelDirections are where a label may stand from its point, in degrees, from the best down.
var labelDirections = []float64{45, 135, 315, 225, 0, 180, 90, 270}

// pointLabels are the names written beside points.
type pointLabels struct {
	face  typeface
	lines []page.Line
	boxes []vg.Rectangle
}

// labels puts each label on the side of its point where it covers least. One that would leave the frame or
// cover another label on every side is left out.
func (s Scatter) labels(t *theme, v view, points cloud, lines []layer) pointLabels {
	l := pointLabels{face: t.face(9, ink).aligned(text.XCenter, text.YCenter)}
	if !slices.ContainsFunc(s.Points, func(p Point) bool { return p.Label != "" }) {
		return l
	}
	obstacles, box, tried := obstaclesOf(points, lines), v.box(), 0
	for _, p := range s.Points {
		if p.Label == "" || !box.Contains(p.vec()) {
			continue
		}
		reach := 1.2 * points.radius
		if p.Marks&^HeldOut != 0 {
			reach = points.radius * freeRing().scale
		}
		tried++
		if tried > mostMarks || !l.place(l.face.set(p.Label), v.at(p.vec()), reach, v.frame, obstacles) {
			t.lostLabels++
		}
	}
	return l
}

// obstacle is a disc that labels should keep off, with the cost of covering it.
type obstacle struct {
	at     vg.Point
	radius vg.Length
	cost   float64
}

func obstaclesOf(points cloud, lines []layer) []obstacle {
	var all []obstacle
	for _, s := range points.spots {
		all = append(all, obstacle{s.at, points.radius, 10})
	}
	for _, s := range points.marked {
		all = append(all, obstacle{s.at, points.radius * freeRing().scale, 3})
	}
	for _, l := range lines {
		if outlined, ok := l.(interface{ footprint() []vg.Point }); ok {
			for _, at := range outlined.footprint() {
				all = append(all, obstacle{at, 1.5, 1})
			}
		}
	}
	return all
}

func (l *pointLabels) place(line page.Line, point vg.Point, reach vg.Length, frame vg.Rectangle, all []obstacle) bool {
	half := vg.Point{X: l.face.width(line)/2 + 0.5, Y: 0.4 * l.face.Size}
	var best vg.Rectangle
	least := math.Inf(1)
	for _, direction := range labelDirections {
		// The box touches the circle of that reach with a corner, or with the middle of a side.
		side := polar(vg.Point{}, direction, 1)
		shift := vg.Point{
			X: half.X * vg.Length(math.Round(float64(side.X))),
			Y: half.Y * vg.Length(math.Round(float64(side.Y))),
		}
		middle := polar(point, direction, reach+0.8).Add(shift)
		box := vg.Rectangle{Min: middle.Sub(half), Max: middle.Add(half)}
		collides := slices.ContainsFunc(l.boxes, func(other vg.Rectangle) bool { return overlap(box, other) })
		if collides || distanceToBox(box.Min, frame) > 0 || distanceToBox(box.Max, frame) > 0 {
			continue
		}
		cost := 0.0
		for _, o := range all {
			if distanceToBox(o.at, box) < o.radius {
				cost += o.cost
			}
		}
		if cost < least {
			best, least = box, cost
		}
	}
	if math.IsInf(least, 1) {
		return false
	}
	l.lines = append(l.lines, line)
	l.boxes = append(l.boxes, best)
	return true
}

// overlap leaves a gap between neighbours, or 1 beside 2 would read as 12.
func overlap(a, b vg.Rectangle) bool {
	const gap = 2
	return a.Min.X < b.Max.X+gap && b.Min.X < a.Max.X+gap && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func distanceToBox(p vg.Point, box vg.Rectangle) vg.Length {
	return norm(vg.Point{X: max(box.Min.X-p.X, p.X-box.Max.X, 0), Y: max(box.Min.Y-p.Y, p.Y-box.Max.Y, 0)})
}

func (l pointLabels) draw(draw.Canvas) {
	for k, box := range l.boxes {
		l.face.write(box.Min.Add(box.Size().Scale(0.5)), l.lines[k])
	}
}
