package compare

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// ink says how much nearer to one colour each pixel is than its surroundings. It is the
// morphological top-hat of nearness, which keeps lines and markers and removes shaded regions.
type ink struct {
	*canvas
	shade    drawing.Color
	sharp    []float32
	smooth   []float32 // sharp, blurred by about a pixel against noise and jagged lines
	maxWidth float64   // of a line
}

func newInk(c *canvas, shade drawing.Color) *ink {
	radius := max(int(c.Diagonal()/90), 6)
	farness := make([]uint8, len(c.Pix))
	for i, color := range c.Pix {
		farness[i] = uint8(min(lumaDistance(color, shade), 255))
	}
	// The closing of farness is a maximum over a square, then a minimum: a maximum of the negative.
	closed := negate(dilate(negate(dilate(farness, c.Width, radius)), c.Width, radius))
	k := &ink{canvas: c, shade: shade, sharp: make([]float32, len(farness)), maxWidth: 1.6 * float64(radius)}
	for i := range farness {
		k.sharp[i] = float32(closed[i] - farness[i])
	}
	k.smooth = blur(blur(k.sharp, 1), c.Width)
	return k
}

func negate(plane []uint8) []uint8 {
	for i := range plane {
		plane[i] = ^plane[i]
	}
	return plane
}

// dilate returns the maximum over a square of the given radius, which it doubles up from 1.
func dilate(plane []uint8, width, radius int) []uint8 {
	from, to := append([]uint8(nil), plane...), make([]uint8, len(plane))
	for reached := 0; reached < radius; {
		step := min(reached+1, radius-reached)
		for row := 0; row < len(plane); row += width {
			spread(to[row:row+width], from[row:row+width], step)
		}
		spread(from, to, step*width)
		reached += step
	}
	return from
}

// spread sets each value of to to the largest of from at its place and step places either side.
func spread(to, from []uint8, step int) {
	copy(to, from)
	if step >= len(from) {
		return
	}
	for i, v := range from[step:] {
		to[i] = max(to[i], v)
		to[i+step] = max(v, from[i])
	}
}

// blur averages each value with those step places either side.
func blur(plane []float32, step int) []float32 {
	out := make([]float32, len(plane))
	for i := step; i < len(plane)-step; i++ {
		out[i] = 0.2*(plane[i-step]+plane[i+step]) + 0.6*plane[i]
	}
	return out
}

// pen describes a line by its cross-section.
type pen struct {
	peak  float64 // the ink at its middle
	width float64 // at half of that
}

// weight is about the ink in the cross-section, which does not depend on how the line meets the pixels.
func (p pen) weight() float64 { return p.peak * p.width }

// draws reports whether a cross-section could be of the same line as p.
func (p pen) draws(q pen) bool {
	return q.weight() > 0.6*p.weight() && q.weight() < 1.6*p.weight() &&
		q.width < 1.25*p.width+0.8 && q.peak < 1.7*p.peak
}

// blend moves p by a share of the way to q.
func (p pen) blend(share float64, q pen) pen {
	return pen{p.peak + share*(q.peak-p.peak), p.width + share*(q.width-p.width)}
}

// faintest is the least ink that is told from noise.
const faintest = 14

// section cuts across the direction of travel at p. It returns the middle and the cross-section of
// the strongest line within reach of p, if there is one no wider than maxWidth.
func (k *ink) section(p, heading r2.Vec, reach, maxWidth float64) (middle r2.Vec, found pen, ok bool) {
	const step = 0.5
	across := geometry.Turned(heading)
	value := func(t float64) float64 { return k.at(k.smooth, geometry.Along(p, t, across)) }
	top := 0.0
	for t := -reach; t <= reach; t += step {
		if v := value(t); v > found.peak {
			top, found.peak = t, v
		}
	}
	if found.peak < faintest {
		return p, found, false
	}
	var edges [2]float64
	for side, direction := range [2]float64{-step, step} {
		t, last := top, value(top)
		for {
			v := value(t + direction)
			if half := found.peak / 2; v < half {
				edges[side] = t + direction*min((last-half)/(last-v), 1)
				break
			}
			t += direction
			last = v
			found.peak = max(found.peak, v)
			if math.Abs(t-top) > maxWidth {
				return p, found, false
			}
		}
	}
	found.width = edges[1] - edges[0]
	return geometry.Along(p, (edges[0]+edges[1])/2, across), found, found.width <= maxWidth
}

// bare reports whether a line of the given pen is surely absent within reach of p:
// there is no ink, and nothing that could lie over it.
func (k *ink) bare(p, heading r2.Vec, reach float64, of pen) bool {
	for t := -reach; t <= reach; t += 0.5 {
		if k.at(k.sharp, geometry.Along(p, t, geometry.Turned(heading))) > 0.5*of.peak {
			return false
		}
	}
	return k.showsBackground(p, k.shade)
}

// tintAt measures the colour of a line of the given width through p.
func (k *ink) tintAt(p, heading r2.Vec, width float64) tint {
	across := geometry.Turned(heading)
	// The background is read well clear of the line's blur, unless another line or a marker is there.
	clearing := func(side float64) (offset float64) {
		least := math.Inf(1)
		for t := width/2 + 1; t < width/2+4.5; t++ {
			if cost := k.at(k.smooth, geometry.Along(p, side*t, across)) - 4*t; cost < least {
				least, offset = cost, side*t
			}
		}
		return offset
	}
	from, to := clearing(-1), clearing(1)
	left, right := k.color(geometry.Along(p, from, across)), k.color(geometry.Along(p, to, across))
	t := tint{step: right.Minus(left)}
	t.background = left.Plus(0.5, t.step)
	for offset := from + 0.25; offset < to; offset += 0.5 {
		beneath := left
		if offset > 0 {
			beneath = right
		}
		t.added = t.added.Plus(0.5, k.color(geometry.Along(p, offset, across)).Minus(beneath))
	}
	return t
}
