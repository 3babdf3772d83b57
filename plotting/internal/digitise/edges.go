package digitise

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// halfContrast is the colour gradient, per pixel, at which an edge counts half. A step from black to white has 0.5.
const halfContrast = 0.12

// edges describes each pixel by the vector s·(cos 2φ, sin 2φ), where φ is the direction of the colour gradient
// and s, below 1, grows with its size. Doubling the angle makes the two sides of a stroke agree, so the
// description of a marker depends little on its colour or on what lies behind it.
type edges [2]plane

func newEdges(colours [3]plane) edges {
	width, height := colours[0].width, colours[0].height
	e := edges{newPlane(width, height), newPlane(width, height)}
	xx, yy, xy := make([]float32, width), make([]float32, width), make([]float32, width)
	for y := 1; y < height-1; y++ {
		clear(xx)
		clear(yy)
		clear(xy)
		for _, c := range colours {
			above, row, below := c.row(y-1), c.row(y), c.row(y+1)
			for x := 1; x < width-1; x++ {
				// Scharr's weights give the direction without favouring the axes.
				falling, rising := below[x+1]-above[x-1], above[x+1]-below[x-1]
				dx := (3.0/32)*(falling+rising) + (10.0/32)*(row[x+1]-row[x-1])
				dy := (3.0/32)*(falling-rising) + (10.0/32)*(below[x]-above[x])
				xx[x] += dx * dx
				yy[x] += dy * dy
				xy[x] += dx * dy
			}
		}
		cos, sin := e[0].row(y), e[1].row(y)
		for x := range width {
			if square := xx[x] + yy[x]; square > 1e-5 {
				scale := 1 / (square + halfContrast*sqrt32(square))
				cos[x], sin[x] = scale*(xx[x]-yy[x]), scale*2*xy[x]
			}
		}
	}
	e[0].smooth()
	e[1].smooth()
	return e
}

func newPatch(reach int) edges {
	return edges{newPlane(2*reach+1, 2*reach+1), newPlane(2*reach+1, 2*reach+1)}
}

func (e edges) square(centre r2.Vec, reach int) edges {
	return edges{e[0].square(centre, reach), e[1].square(centre, reach)}
}

// add adds a multiple of other, which is of the same size.
func (e edges) add(factor float32, other edges) {
	addScaled(e[0].values, factor, other[0].values)
	addScaled(e[1].values, factor, other[1].values)
}

func (e edges) dot(other edges) float32 {
	return dot(e[0].values, other[0].values) + dot(e[1].values, other[1].values)
}

// strength returns the size of the vector at place i.
func (e edges) strength(i int) float32 {
	return sqrt32(e[0].values[i]*e[0].values[i] + e[1].values[i]*e[1].values[i])
}

// roundness says of each pixel how much the edges on a circle around it look like a marker's.
//
// The outline of a disc, square or triangle faces the centre and the arms of a cross point at it, so the mean
// of s·cos 2(φ − θ) round the circle is far from 0. A line raises that mean too, but no more than it
// raises the size of the mean edge vector, which is subtracted. That vector is 0 even for half a disc.
func (e edges) roundness(radius float64, out plane) {
	type tap struct {
		offset   int
		cos, sin float32
	}
	width, reach := out.width, int(radius+0.5)
	var taps []tap
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if square := float32(x*x + y*y); math.Abs(math.Sqrt(float64(square))-radius) < 0.4 {
				taps = append(taps, tap{y*width + x, float32(x*x-y*y) / square, float32(2*x*y) / square})
			}
		}
	}
	clear(out.values)
	n, share := width-2*reach, 1/float32(len(taps))
	if n <= 0 {
		return
	}
	sums := newPlane(n, 3)
	radial, cos, sin := sums.row(0), sums.row(1), sums.row(2)
	for y := reach; y < out.height-reach; y++ {
		clear(sums.values)
		start := y*width + reach
		for _, t := range taps {
			c, s := e[0].values[start+t.offset:][:n], e[1].values[start+t.offset:][:n]
			addScaled(radial, t.cos, c)
			addScaled(radial, t.sin, s)
			addScaled(cos, 1, c)
			addScaled(sin, 1, s)
		}
		row := out.values[start:][:n]
		for x, r := range radial {
			if r > 0.1 || r < -0.1 {
				row[x] = share * (max(r, -r) - 0.8*sqrt32(cos[x]*cos[x]+sin[x]*sin[x]))
			}
		}
	}
}
