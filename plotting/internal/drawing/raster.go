package drawing

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Size is the extent of a plane of pixels, which are stored row after row.
type Size struct{ Width, Height int }

// Diagonal returns the length of the diagonal.
func (s Size) Diagonal() float64 { return math.Hypot(float64(s.Width), float64(s.Height)) }

// Bounds returns the box of the pixels' centres.
func (s Size) Bounds() r2.Box { return r2.NewBox(0, 0, float64(s.Width-1), float64(s.Height-1)) }

// Index returns the place of the pixel nearest to p.
func (s Size) Index(p r2.Vec) int {
	return min(max(int(p.Y+0.5), 0), s.Height-1)*s.Width + min(max(int(p.X+0.5), 0), s.Width-1)
}

// Point returns the centre of the pixel at a place.
func (s Size) Point(index int) r2.Vec {
	return r2.Vec{X: float64(index % s.Width), Y: float64(index / s.Width)}
}

// Within calls visit with the place of each pixel whose centre is in box.
func (s Size) Within(box r2.Box, visit func(index int)) {
	left, right := int(math.Ceil(max(box.Min.X, 0))), int(math.Floor(min(box.Max.X, float64(s.Width-1))))
	for y := math.Ceil(max(box.Min.Y, 0)); y <= min(box.Max.Y, float64(s.Height-1)); y++ {
		for x := left; x <= right; x++ {
			visit(int(y)*s.Width + x)
		}
	}
}

// Around calls visit with the place of each pixel within radius of centre.
func (s Size) Around(centre r2.Vec, radius float64, visit func(index int)) {
	s.Within(geometry.Grow(r2.Box{Min: centre, Max: centre}, radius), func(i int) {
		if r2.Norm2(r2.Sub(s.Point(i), centre)) <= radius*radius {
			visit(i)
		}
	})
}

// Raster is a plane of colours.
type Raster struct {
	Size
	Pix []Color
}

// NewRaster copies an area of img, averaging over squares of side shrink.
func NewRaster(img *image.RGBA, area image.Rectangle, shrink int) *Raster {
	r := &Raster{Size: Size{area.Dx() / shrink, area.Dy() / shrink}}
	r.Pix = make([]Color, r.Width*r.Height)
	share := 1 / float32(shrink*shrink)
	for y := range r.Height * shrink {
		pix, row := img.Pix[img.PixOffset(area.Min.X, area.Min.Y+y):], r.Pix[y/shrink*r.Width:][:r.Width]
		for x := range r.Width * shrink {
			c := RGB(float32(pix[4*x]), float32(pix[4*x+1]), float32(pix[4*x+2]))
			row[x/shrink] = row[x/shrink].Plus(share, c)
		}
	}
	return r
}

// At interpolates the colour at p. The border's colours go on outside.
func (r *Raster) At(p r2.Vec) Color {
	x, fx := split(p.X, r.Width)
	y, fy := split(p.Y, r.Height)
	above, below := r.Pix[y*r.Width+x:][:2], r.Pix[(y+1)*r.Width+x:][:2]
	return above[0].Times((1-fx)*(1-fy)).Plus(fx*(1-fy), above[1]).Plus((1-fx)*fy, below[0]).Plus(fx*fy, below[1])
}

// split returns the first of the two pixels that a coordinate lies between, and the weight of the second.
func split(coordinate float64, size int) (int, float32) {
	if !(coordinate > 0) {
		return 0, 0
	}
	if coordinate >= float64(size-1) {
		return size - 2, 1
	}
	whole := int(coordinate)
	return whole, float32(coordinate - float64(whole))
}

// blurred gives each neighbour at a distance of step pixels the given weight, across and then down.
func (r *Raster) blurred(step int, weight float32) *Raster {
	across := make([]Color, len(r.Pix))
	for y := range r.Height {
		from, to := r.row(y), across[y*r.Width:][:r.Width]
		for x, c := range from {
			to[x] = c.Times(1-2*weight).Plus(weight, from[max(x-step, 0)]).Plus(weight, from[min(x+step, r.Width-1)])
		}
	}
	half, out := &Raster{r.Size, across}, &Raster{r.Size, make([]Color, len(r.Pix))}
	for y := range r.Height {
		above, below, to := half.row(max(y-step, 0)), half.row(min(y+step, r.Height-1)), out.row(y)
		for x, c := range half.row(y) {
			to[x] = c.Times(1-2*weight).Plus(weight, above[x]).Plus(weight, below[x])
		}
	}
	return out
}

func (r *Raster) row(y int) []Color { return r.Pix[y*r.Width:][:r.Width] }
