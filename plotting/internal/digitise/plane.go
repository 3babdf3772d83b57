package digitise

import (
	"image"
	"math"

	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/spatial/r2"
)

// plane holds one number a pixel, by rows.
type plane struct {
	width, height int
	values        []float32
}

func newPlane(width, height int) plane { return plane{width, height, make([]float32, width*height)} }

func (p plane) row(y int) []float32 { return p.values[y*p.width:][:p.width] }

// index returns the place in values of the pixel nearest to q, or -1 if q is outside.
func (p plane) index(q r2.Vec) int {
	if !(q.X > -0.5 && q.Y > -0.5 && q.X < float64(p.width)-0.5 && q.Y < float64(p.height)-0.5) {
		return -1
	}
	return int(q.Y+0.5)*p.width + int(q.X+0.5)
}

// at interpolates between pixels. It is 0 outside the plane.
func (p plane) at(q r2.Vec) float32 {
	x, y := int(q.X), int(q.Y)
	if !(q.X >= 0 && q.Y >= 0 && q.X < float64(p.width-1) && q.Y < float64(p.height-1)) {
		return 0
	}
	i, fx, fy := y*p.width+x, float32(q.X-float64(x)), float32(q.Y-float64(y))
	above := p.values[i] + fx*(p.values[i+1]-p.values[i])
	below := p.values[i+p.width] + fx*(p.values[i+p.width+1]-p.values[i+p.width])
	return above + fy*(below-above)
}

// square returns the part of p within reach of centre, with centre on its middle pixel.
func (p plane) square(centre r2.Vec, reach int) plane {
	part := newPlane(2*reach+1, 2*reach+1)
	left, top := int(math.Floor(centre.X))-reach, int(math.Floor(centre.Y))-reach
	fx, fy := float32(centre.X-math.Floor(centre.X)), float32(centre.Y-math.Floor(centre.Y))
	from, to := max(-left, 0), min(part.width, p.width-1-left)
	for y := max(-top, 0); y < min(part.height, p.height-1-top); y++ {
		above, below, row := p.row(top+y), p.row(top+y+1), part.row(y)
		for x := from; x < to; x++ {
			a := above[left+x] + fx*(above[left+x+1]-above[left+x])
			b := below[left+x] + fx*(below[left+x+1]-below[left+x])
			row[x] = a + fy*(b-a)
		}
	}
	return part
}

// halved averages p over squares of two pixels a side.
func (p plane) halved() plane {
	half := newPlane(p.width/2, p.height/2)
	for y := range half.height {
		above, below, row := p.row(2*y), p.row(2*y+1), half.row(y)
		for x := range row {
			row[x] = (above[2*x] + above[2*x+1] + below[2*x] + below[2*x+1]) / 4
		}
	}
	return half
}

// smooth blurs p in place by the weights 1, 2, 1 in each direction, taking it as 0 outside.
func (p plane) smooth() {
	if len(p.values) == 0 {
		return
	}
	above, sum := make([]float32, p.width), make([]float32, p.width+2)
	for y := range p.height {
		row := p.row(y)
		copy(sum[1:], above)
		addScaled(sum[1:], 2, row)
		if y+1 < p.height {
			addScaled(sum[1:], 1, p.row(y+1))
		}
		copy(above, row)
		clear(row)
		addScaled(row, 1.0/16, sum[:p.width])
		addScaled(row, 2.0/16, sum[1:p.width+1])
		addScaled(row, 1.0/16, sum[2:])
	}
}

// isPeak reports whether the pixel at place i, which must not be on the border, is the highest of its neighbours.
func (p plane) isPeak(i int) bool {
	v, w := p.values, p.width
	return v[i] > v[i-1] && v[i] >= v[i+1] && v[i] > v[i-w] && v[i] >= v[i+w] &&
		v[i] > v[i-w-1] && v[i] > v[i-w+1] && v[i] >= v[i+w-1] && v[i] >= v[i+w+1]
}

// summit places the peak at place i to a fraction of a pixel.
func (p plane) summit(i int) r2.Vec {
	v, w := p.values, p.width
	return r2.Vec{X: float64(i%w) + vertex(v[i-1], v[i], v[i+1]), Y: float64(i/w) + vertex(v[i-w], v[i], v[i+w])}
}

// vertex returns where the parabola through values at -1, 0 and 1 is highest, within half a step of 0.
func vertex(before, at, after float32) float64 {
	bend := 2*at - before - after
	if bend <= 0 {
		return 0
	}
	return min(max(float64((after-before)/(2*bend)), -0.5), 0.5)
}

// addScaled adds factor times x to the start of sum.
func addScaled(sum []float32, factor float32, x []float32) {
	gonum.Implementation{}.Saxpy(len(x), factor, x, 1, sum, 1)
}

func dot(x, y []float32) float32 { return gonum.Implementation{}.Sdot(len(x), x, 1, y, 1) }

// colourPlanes returns the luma and the two chromas of img, on a scale where black and white differ by 1.
func colourPlanes(img *image.RGBA) (planes [3]plane) {
	for k := range planes {
		planes[k] = newPlane(img.Rect.Dx(), img.Rect.Dy())
	}
	for i := range planes[0].values {
		rgb := img.Pix[4*i : 4*i+3]
		r, g, b := float32(rgb[0])*(1.0/255), float32(rgb[1])*(1.0/255), float32(rgb[2])*(1.0/255)
		luma := 0.299*r + 0.587*g + 0.114*b
		planes[0].values[i] = luma
		planes[1].values[i] = 0.564 * (b - luma)
		planes[2].values[i] = 0.713 * (r - luma)
	}
	return planes
}

func sqrt32(x float32) float32 { return float32(math.Sqrt(float64(x))) }
