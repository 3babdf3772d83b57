package drawing

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// sides says where lines and edges run level or vertical, for finding the frames of legends.
type sides struct {
	Size
	// sums counts, by axis and then row or column, the pixels up to each that have such a mark within a pixel.
	sums [2][][]int32
}

func (d *Drawing) newSides(marks []Mark) *sides {
	s := &sides{Size: d.Size}
	for _, a := range [...]axis{across, down} {
		length, count := a.split(r2.Vec{X: float64(d.Width), Y: float64(d.Height)})
		s.sums[a] = make([][]int32, int(count))
		for i := range s.sums[a] {
			s.sums[a][i] = make([]int32, int(length)+1)
		}
		for _, m := range marks {
			if !a.holds(m) {
				continue
			}
			d.Around(m.At, 1.5, func(i int) {
				along, at := a.split(d.Point(i))
				s.sums[a][int(at)][int(along)+1] = 1
			})
		}
		for _, sums := range s.sums[a] {
			for i := 1; i < len(sums); i++ {
				sums[i] += sums[i-1]
			}
		}
	}
	return s
}

// drawn returns the share of a stretch of a row or column along which something runs.
func (s *sides) drawn(a axis, at, from, to int) float64 {
	if at < 0 || at >= len(s.sums[a]) || to < from {
		return 0
	}
	// A legend in a corner has the plot's own frame for its sides.
	if (at == 0 || at == len(s.sums[a])-1) && from >= 0 && to < len(s.sums[a][at]) {
		return 0.8
	}
	sums := s.sums[a][at]
	clamp := func(i int) int { return min(max(i, 0), len(sums)-1) }
	return float64(sums[clamp(to+1)]-sums[clamp(from)]) / float64(to-from+1)
}

// frame is a candidate for the frame of a legend.
type frame struct {
	left, top, right, bottom int
	// score is the share of its faintest side that is drawn, less some for sides that run past its corners.
	score float64
}

func (f frame) box() r2.Box {
	return r2.NewBox(float64(f.left), float64(f.top), float64(f.right), float64(f.bottom))
}

// better returns the given rectangle if it scores more than f, and otherwise f.
func (s *sides) better(f frame, left, top, right, bottom int) frame {
	const corner, beyond = 5, 14
	if 100*(right-left)*(bottom-top) > 45*s.Width*s.Height {
		return f
	}
	score, overrun := 1.0, 0.0
	for _, side := range [...]struct {
		axis
		at, from, to int
	}{
		{across, top, left, right}, {across, bottom, left, right},
		{down, left, top, bottom}, {down, right, top, bottom},
	} {
		score = min(score, s.drawn(side.axis, side.at, side.from+corner, side.to-corner))
		overrun += s.drawn(side.axis, side.at, side.from-beyond, side.from-corner)
		overrun += s.drawn(side.axis, side.at, side.to+corner, side.to+beyond)
	}
	score -= 0.1 * overrun
	if score > f.score {
		return frame{left, top, right, bottom, score}
	}
	return f
}

// frameAround looks for a rectangle around some text whose sides end at its corners, as grid lines do not.
func (s *sides) frameAround(text r2.Box) (r2.Box, bool) {
	// candidates returns the first few rows or columns, going one way from the text, that are drawn all along it.
	candidates := func(a axis, start float64, way int) (found []int) {
		from, _ := a.split(text.Min)
		to, _ := a.split(text.Max)
		for at := int(start) + 2*way; math.Abs(float64(at)-start) < 14*text.Size().Y && len(found) < 10; at += way {
			if s.drawn(a, at, int(from), int(to)) > 0.6 {
				found = append(found, min(max(at+way, 0), len(s.sums[a])-1))
				at += 2 * way
			}
		}
		return found
	}
	var best frame
	lefts, rights := candidates(down, text.Min.X, -1), candidates(down, text.Max.X, 1)
	bottoms := candidates(across, text.Max.Y, 1)
	for _, top := range candidates(across, text.Min.Y, -1) {
		for _, bottom := range bottoms {
			for _, left := range lefts {
				for _, right := range rights {
					best = s.better(best, left, top, right, bottom)
				}
			}
		}
	}
	return best.box(), best.score > 0.5
}

// rectangles returns the frames that are plain with no text to go by: two level sides with the same ends, joined.
func (s *sides) rectangles() (boxes []r2.Box) {
	const slack = 7
	segments := s.levelSegments()
	for i, top := range segments {
		var best frame
		for _, bottom := range segments[i+1:] {
			apart := min(max(top.left-bottom.left, bottom.left-top.left),
				max(top.right-bottom.right, bottom.right-top.right))
			if bottom.top-top.top < 14 || apart > slack {
				continue
			}
			left := s.bestColumn(max(top.left, bottom.left), top.top, bottom.top)
			right := s.bestColumn(min(top.right, bottom.right), top.top, bottom.top)
			best = s.better(best, left, top.top, right, bottom.top)
		}
		if best.score > 0.7 {
			boxes = append(boxes, best.box())
		}
	}
	return boxes
}

// bestColumn returns the column near the given one that is most drawn between two rows.
func (s *sides) bestColumn(near, top, bottom int) int {
	best := near
	for column := near - 8; column <= near+8; column++ {
		if s.drawn(down, column, top, bottom) > s.drawn(down, best, top, bottom) {
			best = column
		}
	}
	return best
}

// levelSegments returns up to 400 level stretches that are nearly all drawn, from the top, as frames with no height.
func (s *sides) levelSegments() (segments []frame) {
	const shortest, gap = 24, 5
	for y := 1; y < s.Height-1 && len(segments) < 400; y += 2 {
		for x := 0; x < s.Width; x++ {
			if s.drawn(across, y, x, x) == 0 {
				continue
			}
			left := x
			for s.drawn(across, y, x+1, x+gap) > 0 {
				x++
			}
			if x-left >= shortest && s.drawn(across, y, left, x) > 0.8 {
				segments = append(segments, frame{left: left, top: y, right: x, bottom: y})
			}
		}
	}
	return segments
}
