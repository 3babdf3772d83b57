package compare

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// stroke is a long line of the picture, as the points where it is clear of everything else.
type stroke struct {
	path path
	pen
	tint     tint
	boldness float64 // the weight as a share of the contrast available, so that shading does not sway it
	upright  bool    // level or vertical throughout, like a grid line, an axis or the side of a legend
}

// strokeOf judges traced marks. Markers, letters and, unless they are wanted, dashes make no stroke.
func (t *tracer) strokeOf(marks []mark) (stroke, bool) {
	if float64(len(marks)) < 0.8*t.shortest {
		return stroke{}, false
	}
	if !t.dashed {
		marks = t.solidParts(marks)
	}
	var s stroke
	var peaks, widths []float64
	for _, m := range marks {
		s.path = append(s.path, m.at)
		peaks = append(peaks, m.peak)
		widths = append(widths, m.width)
	}
	if float64(len(marks)) < 0.8*t.shortest || s.path.extent() < t.shortest || !t.hasCore(marks, s.path) {
		return stroke{}, false
	}
	s.pen = pen{quantile.Of(peaks, 0.5), quantile.Of(widths, 0.5)}
	s.tint, s.upright = t.tintOf(s), isUpright(s.path)
	left, right := s.tint.background.Plus(-0.5, s.tint.step), s.tint.background.Plus(0.5, s.tint.step)
	s.boldness = s.weight() / float64(max(min(lumaDistance(left, t.shade), lumaDistance(right, t.shade)), 3*faintest))
	return s, true
}

// solidParts drops the marks of dashes: short pieces between breaks, on a line with many breaks.
func (t *tracer) solidParts(marks []mark) (solid []mark) {
	var pieces [][]mark
	first := 0
	for i := 1; i <= len(marks); i++ {
		if i == len(marks) || marks[i].broken {
			pieces = append(pieces, marks[first:i])
			first = i
		}
	}
	least := 2 * t.shortest
	if float64(len(marks)/len(pieces)) > 0.6*t.shortest {
		least = 0.3 * t.shortest
	}
	for _, piece := range pieces {
		if float64(len(piece)) >= least {
			solid = append(solid, piece...)
		}
	}
	return solid
}

// hasCore reports whether some stretch is clear and nearly straight for longer than
// any part of a marker is. A chain of markers that happen to line up has none, and is not long.
func (t *tracer) hasCore(marks []mark, p path) bool {
	if min(p.extent(), float64(len(p))) > 4*t.shortest {
		return true
	}
	length, hiccup := int(0.45*t.shortest), 1
	if t.dashed {
		length, hiccup = int(1.5*t.shortest), int(0.5*t.shortest)
	}
	run := 0
	for i, m := range marks {
		run++
		if m.skipped > hiccup {
			run = 0
		}
		if run > length && r2.Dot(towards(p[i-length], p[i-length/2]), towards(p[i-length/2], p[i])) > math.Cos(0.35) {
			return true
		}
	}
	return false
}

func (t *tracer) tintOf(s stroke) tint {
	var backgrounds, added, steps []drawing.Color
	// JPEG errors repeat within a block, so they are averaged out before the median rejects markers.
	const group = 8
	for i := 0; i+group <= len(s.path); i += max(group, len(s.path)/40) {
		var mean tint
		for j := i; j < i+group; j++ {
			here := t.tintAt(s.path[j], s.path.heading(j, 4), s.width)
			mean.background = mean.background.Plus(1.0/group, here.background)
			mean.added, mean.step = mean.added.Plus(1.0/group, here.added), mean.step.Plus(1.0/group, here.step)
		}
		backgrounds = append(backgrounds, mean.background)
		added = append(added, mean.added)
		steps = append(steps, mean.step)
	}
	return tint{drawing.MedianColor(backgrounds), drawing.MedianColor(added), drawing.MedianColor(steps)}
}

// isUpright reports whether most of p keeps to one row, one column, or both as the corner of a box does.
func isUpright(p path) bool {
	xs, ys := make([]float64, len(p)), make([]float64, len(p))
	for i, q := range p {
		xs[i], ys[i] = q.X, q.Y
	}
	middle := r2.Vec{X: quantile.Of(xs, 0.5), Y: quantile.Of(ys, 0.5)}
	onMiddle, onHeading := 0, 0
	for i, q := range p {
		if min(math.Abs(q.X-middle.X), math.Abs(q.Y-middle.Y)) < 0.8 {
			onMiddle++
		}
		if h := p.heading(i, 10); min(math.Abs(h.X), math.Abs(h.Y)) < 0.025 {
			onHeading++
		}
	}
	return 10*onMiddle > 7*len(p) || 10*onHeading > 8*len(p)
}

// color estimates what the stroke was drawn in. A line thinner than a pixel comes out paler.
func (s stroke) color() drawing.Color {
	// The blur of the ink widens a cross-section by about this much.
	const blurWidth = 1.2
	return s.tint.background.Plus(float32(1/math.Sqrt(max(s.width*s.width-blurWidth*blurWidth, 1))), s.tint.added)
}

func longestFirst(a, b stroke) int { return len(b.path) - len(a.path) }

// boldest returns the greatest boldness among the longer of the strokes, which are sorted longest first.
func boldest(strokes []stroke) (boldness float64) {
	for _, s := range strokes {
		if 3*len(s.path) >= len(strokes[0].path) {
			boldness = max(boldness, s.boldness)
		}
	}
	return boldness
}

func pointsOf(strokes []stroke) (points path) {
	for _, s := range strokes {
		points = append(points, s.path...)
	}
	return points
}

func totalLength(strokes []stroke) (length int) {
	for _, s := range strokes {
		length += len(s.path)
	}
	return length
}
