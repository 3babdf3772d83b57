package compare

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// mark is a place where a line was seen clearly.
type mark struct {
	at r2.Vec
	pen
	skipped int  // steps since the previous mark at which it was not
	broken  bool // whether the line was absent there, and not just hidden
}

// tracer follows lines one pixel at a time, as a pen of steady width and strength. Where a marker
// or another line lies across, it carries straight on and looks for the same pen beyond.
type tracer struct {
	*ink
	shortest float64 // the length that tells a curve from a marker, a letter or a dash
	dashed   bool
	visits   []int32 // when the latest line to pass each pixel first did, by clock
	clock    int32
	taken    []bool // pixels of accepted strokes
}

// trace returns the long lines in the ink, of any colour.
func trace(k *ink, dashed bool) []stroke {
	t := &tracer{
		ink: k, shortest: k.shortest(), dashed: dashed,
		visits: make([]int32, len(k.smooth)), taken: make([]bool, len(k.smooth)),
	}
	var strokes []stroke
	// Every long line crosses some of these rows and columns, as a peak.
	const spacing = 5
	for y := 1; y < k.Height-1; y++ {
		for x := 1; x < k.Width-1; x++ {
			i := y*k.Width + x
			seed := k.smooth[i] >= faintest && t.visits[i] == 0 &&
				(y%spacing == 0 && t.peaks(i, 1) || x%spacing == 0 && t.peaks(i, k.Width))
			if !seed {
				continue
			}
			if s, ok := t.strokeOf(t.through(r2.Vec{X: float64(x), Y: float64(y)})); ok {
				for _, p := range s.path {
					for _, place := range t.around(p) {
						t.taken[place] = true
					}
				}
				strokes = append(strokes, s)
			}
		}
	}
	return strokes
}

func (c *canvas) shortest() float64 { return max(0.05*c.Diagonal(), 26) }

func (t *tracer) peaks(i, step int) bool {
	return t.smooth[i] >= t.smooth[i-step] && t.smooth[i] > t.smooth[i+step]
}

// around returns the places in a plane of the 3 × 3 pixels around p.
func (c *canvas) around(p r2.Vec) (places [9]int) {
	for k := range places {
		places[k] = c.Index(r2.Vec{X: p.X + float64(k%3-1), Y: p.Y + float64(k/3-1)})
	}
	return places
}

// through returns the marks, in order, of the line through a seed.
func (t *tracer) through(seed r2.Vec) []mark {
	arm := 6.0
	if t.dashed {
		arm = 2.5
	}
	heading, ok := t.direction(seed, arm)
	if !ok {
		return nil
	}
	at, first, ok := t.section(seed, heading, 0.5, t.maxWidth)
	if !ok {
		return nil
	}
	ahead, okAhead := t.find(geometry.Along(at, 0.7*arm, heading), heading, 1.5, first)
	behind, okBehind := t.find(geometry.Along(at, -0.7*arm, heading), heading, 1.5, first)
	if !okAhead || !okBehind || t.taken[t.Index(at)] {
		return nil
	}
	heading = towards(behind.at, ahead.at)
	start := mark{at: at, pen: first.blend(0.5, ahead.pen).blend(1.0/3, behind.pen)}
	began := t.clock + 1
	forward := t.follow(start, heading, began)
	marks := t.follow(start, r2.Scale(-1, heading), began)
	// A mark describes the gap before it, which is on its other side once the order is reversed.
	slices.Reverse(marks)
	for i := len(marks) - 1; i > 0; i-- {
		marks[i].skipped, marks[i].broken = marks[i-1].skipped, marks[i-1].broken
	}
	marks[0].skipped, marks[0].broken = 0, false
	return append(marks, forward[1:]...)
}

// direction returns the way in which ink runs on for an arm's length to both sides of p.
func (t *tracer) direction(p r2.Vec, arm float64) (r2.Vec, bool) {
	const directions = 20
	enough := 0.5 * t.at(t.smooth, p)
	var sum r2.Vec // of doubled angles, as a line has two ends
	d, turn := r2.Vec{X: 1}, r2.NewRotation(math.Pi/directions, r2.Vec{})
	for range directions {
		least := math.Inf(1)
		for _, share := range [...]float64{0.5, -0.5, 1, -1} {
			least = min(least, t.at(t.smooth, geometry.Along(p, share*arm, d)))
			if least < enough {
				break
			}
		}
		sum = geometry.Along(sum, max(least-enough, 0), r2.Vec{X: d.X*d.X - d.Y*d.Y, Y: 2 * d.X * d.Y})
		d = turn.Rotate(d)
	}
	return unit(math.Atan2(sum.Y, sum.X) / 2), sum != r2.Vec{}
}

// find looks for a line of the given pen whose middle is within reach of p.
func (t *tracer) find(p, heading r2.Vec, reach float64, of pen) (mark, bool) {
	at, found, ok := t.section(p, heading, math.Floor(2*reach)/2, 1.25*of.width+0.8)
	return mark{at: at, pen: found}, ok && of.draws(found) && geometry.Distance(at, p) <= reach
}

// follow traces one way from start, which is the first mark that it returns. It stops where the line
// ends, joins an accepted stroke, or meets what has been passed since the clock showed began.
func (t *tracer) follow(start mark, heading r2.Vec, began int32) []mark {
	const baseline = 8 // steps over which the heading is measured
	marks, current := []mark{start}, start.pen
	for {
		next, ok := t.advance(marks[len(marks)-1].at, heading, current, len(marks))
		if !ok {
			return marks
		}
		i := t.Index(next.at)
		if t.taken[i] || len(marks) > 3 && t.visits[i] >= began && t.visits[i] < t.clock-4 {
			return marks
		}
		t.clock++
		for _, place := range t.around(next.at) {
			if t.visits[place] < began {
				t.visits[place] = t.clock
			}
		}
		marks = append(marks, next)
		if len(marks) > baseline/2 {
			heading = towards(marks[max(len(marks)-1-baseline, 0)].at, next.at)
		}
		current = current.blend(max(1/float64(len(marks)+2), 0.03), next.pen)
	}
}

// advance returns the next clear sight of the line after from. The more of it has been seen,
// the further it may be hidden.
func (t *tracer) advance(from, heading r2.Vec, current pen, seen int) (mark, bool) {
	broken := false
	for skipped := range int(min(t.shortest, float64(12+2*seen))) {
		p := geometry.Along(from, float64(skipped+1), heading)
		if !t.Bounds().Contains(p) {
			break
		}
		reach := min(1+0.2*float64(skipped), 4)
		next, ok := t.find(p, heading, reach, current)
		if ok && !t.bare(next.at, heading, 0.5, current) && (skipped < 2 || t.continues(next, heading, current)) {
			next.skipped, next.broken = skipped, broken
			return next, true
		}
		broken = broken || t.bare(p, heading, reach-0.5, current)
	}
	return mark{}, false
}

// continues reports whether a line runs on from m in about the given direction.
func (t *tracer) continues(m mark, heading r2.Vec, current pen) bool {
	for _, ahead := range [...]float64{1, 2} {
		if _, ok := t.find(geometry.Along(m.at, ahead, heading), heading, 0.5+0.25*ahead, current); !ok {
			return false
		}
	}
	return true
}
