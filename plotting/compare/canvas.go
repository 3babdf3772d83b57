package compare

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/digitise"
	"github.com/svmlab/svmlab/plotting/internal/drawing"
)

// workingDiagonal bounds the size at which a frame is traced; larger ones are shrunk by a whole factor.
const workingDiagonal = 1400

// canvas is the inside of a frame, in coordinates of its own.
type canvas struct {
	width, height int
	toPixel       digitise.Affine
	shrink        float64 // pixels of the picture to one of the canvas
	colors        []ycc
	backgrounds   []ycc // the usual colour of each block
	block         int   // the side of a block
}

func newCanvas(img *image.RGBA, frame Box) *canvas {
	k := int(math.Ceil(frame.diagonal() / workingDiagonal))
	area := image.Rect(int(frame.Left), int(frame.Top), int(frame.Right)+1, int(frame.Bottom)+1)
	area = area.Inset(2).Intersect(img.Rect)
	c := &canvas{width: area.Dx() / k, height: area.Dy() / k, shrink: float64(k)}
	c.toPixel = digitise.Affine{
		Origin: r2.Vec{X: float64(area.Min.X) + (c.shrink-1)/2, Y: float64(area.Min.Y) + (c.shrink-1)/2},
		PerX:   r2.Vec{X: c.shrink},
		PerY:   r2.Vec{Y: c.shrink},
	}
	c.colors = make([]ycc, c.width*c.height)
	share := 1 / float32(k*k)
	for y := range c.height * k {
		pix, row := img.Pix[img.PixOffset(area.Min.X, area.Min.Y+y):], c.colors[y/k*c.width:][:c.width]
		for x := range row {
			var r, g, b int
			for range k {
				r, g, b, pix = r+int(pix[0]), g+int(pix[1]), b+int(pix[2]), pix[4:]
			}
			row[x] = row[x].plus(share, fromRGB(float32(r), float32(g), float32(b)))
		}
	}
	c.findBackgrounds()
	return c
}

func (c *canvas) diagonal() float64 { return math.Hypot(float64(c.width), float64(c.height)) }

func (c *canvas) bounds() r2.Box { return r2.NewBox(0, 0, float64(c.width-1), float64(c.height-1)) }

// index returns the place in a plane of the pixel nearest to p.
func (c *canvas) index(p r2.Vec) int {
	return min(max(int(p.Y+0.5), 0), c.height-1)*c.width + min(max(int(p.X+0.5), 0), c.width-1)
}

func (c *canvas) color(p r2.Vec) ycc { return c.colors[c.index(p)] }

// at interpolates a plane of values, one a pixel. It is 0 outside the canvas.
func (c *canvas) at(plane []float32, p r2.Vec) float64 {
	x, y := int(p.X), int(p.Y)
	if p.X < 0 || p.Y < 0 || x >= c.width-1 || y >= c.height-1 {
		return 0
	}
	i, fx, fy := y*c.width+x, float32(p.X-float64(x)), float32(p.Y-float64(y))
	above := plane[i] + fx*(plane[i+1]-plane[i])
	below := plane[i+c.width] + fx*(plane[i+c.width+1]-plane[i+c.width])
	return float64(above + fy*(below-above))
}

func (c *canvas) findBackgrounds() {
	c.block = max(int(c.diagonal()/16), 16)
	var sample []ycc
	for top := 0; top < c.height; top += c.block {
		for left := 0; left < c.width; left += c.block {
			sample = sample[:0]
			for y := top; y < min(top+c.block, c.height); y += c.block / 8 {
				for x := left + y%3; x < min(left+c.block, c.width); x += c.block / 8 {
					sample = append(sample, c.colors[y*c.width+x])
				}
			}
			c.backgrounds = append(c.backgrounds, medianColor(sample))
		}
	}
}

// showsBackground reports whether the colour at p is a background of its neighbourhood,
// or a faint wash of shade over one.
func (c *canvas) showsBackground(p r2.Vec, shade ycc) bool {
	const slack = 20 // JPEG noise
	across, down := (c.width+c.block-1)/c.block, (c.height+c.block-1)/c.block
	column, row, here := int(p.X)/c.block, int(p.Y)/c.block, c.color(p)
	for y := max(row-1, 0); y < min(row+2, down); y++ {
		for x := max(column-1, 0); x < min(column+2, across); x++ {
			background := c.backgrounds[y*across+x]
			full := shade.plus(-1, background)
			wash := min(max(here.plus(-1, background).dot(full)/(full.dot(full)+1), 0), 0.5)
			if here.distance(background.plus(wash, full)) < slack {
				return true
			}
		}
	}
	return false
}

func medianColor(colors []ycc) ycc {
	channel := func(of func(ycc) float32) float32 {
		values := make([]float32, len(colors))
		for i, c := range colors {
			values[i] = of(c)
		}
		return drawing.Quantile(values, 0.5)
	}
	return ycc{
		channel(func(c ycc) float32 { return c.y }),
		channel(func(c ycc) float32 { return c.cb }),
		channel(func(c ycc) float32 { return c.cr }),
	}
}
