package compare

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/drawing"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// workingDiagonal bounds the size at which a frame is traced; larger ones are shrunk by a whole factor.
const workingDiagonal = 1400

// canvas is the inside of a frame, in coordinates of its own.
type canvas struct {
	*drawing.Raster
	toPixel     geometry.Affine
	shrink      float64         // pixels of the picture to one of the canvas
	backgrounds []drawing.Color // the usual colour of each block
	block       int             // the side of a block
}

func newCanvas(img *image.RGBA, frame Box) *canvas {
	shrink := int(math.Ceil(frame.diagonal() / workingDiagonal))
	area := image.Rect(int(frame.Left), int(frame.Top), int(frame.Right)+1, int(frame.Bottom)+1)
	area = area.Inset(2).Intersect(img.Rect)
	c := &canvas{
		Raster:  drawing.NewRaster(img, area, shrink),
		toPixel: geometry.Enlargement(shrink, area.Min),
		shrink:  float64(shrink),
	}
	c.findBackgrounds()
	return c
}

func (c *canvas) color(p r2.Vec) drawing.Color { return c.Pix[c.Index(p)] }

// at interpolates a plane of values, one a pixel. It is 0 outside the canvas.
func (c *canvas) at(plane []float32, p r2.Vec) float64 {
	x, y := int(p.X), int(p.Y)
	if p.X < 0 || p.Y < 0 || x >= c.Width-1 || y >= c.Height-1 {
		return 0
	}
	i, fx, fy := y*c.Width+x, float32(p.X-float64(x)), float32(p.Y-float64(y))
	above := plane[i] + fx*(plane[i+1]-plane[i])
	below := plane[i+c.Width] + fx*(plane[i+c.Width+1]-plane[i+c.Width])
	return float64(above + fy*(below-above))
}

func (c *canvas) findBackgrounds() {
	c.block = max(int(c.Diagonal()/16), 16)
	var sample []drawing.Color
	for top := 0; top < c.Height; top += c.block {
		for left := 0; left < c.Width; left += c.block {
			sample = sample[:0]
			for y := top; y < min(top+c.block, c.Height); y += c.block / 8 {
				for x := left + y%3; x < min(left+c.block, c.Width); x += c.block / 8 {
					sample = append(sample, c.Pix[y*c.Width+x])
				}
			}
			c.backgrounds = append(c.backgrounds, drawing.MedianColor(sample))
		}
	}
}

// showsBackground reports whether the colour at p is a background of its neighbourhood,
// or a faint wash of shade over one.
func (c *canvas) showsBackground(p r2.Vec, shade drawing.Color) bool {
	const slack = 20 // JPEG noise
	across, down := (c.Width+c.block-1)/c.block, (c.Height+c.block-1)/c.block
	column, row, here := int(p.X)/c.block, int(p.Y)/c.block, c.color(p)
	for y := max(row-1, 0); y < min(row+2, down); y++ {
		for x := max(column-1, 0); x < min(column+2, across); x++ {
			background := c.backgrounds[y*across+x]
			full := shade.Minus(background)
			wash := min(max(lumaDot(here.Minus(background), full)/(lumaDot(full, full)+1), 0), 0.5)
			if lumaDistance(here, background.Plus(wash, full)) < slack {
				return true
			}
		}
	}
	return false
}
