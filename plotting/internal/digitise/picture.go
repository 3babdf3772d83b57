package digitise

import (
	"image"
	"image/draw"
	"math"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// workingPixels bounds the size at which a picture is read. Larger ones are shrunk by a whole factor.
const workingPixels = 2_400_000

// Picture is a picture at its working size. It is safe for concurrent use, and its fields must not be changed.
type Picture struct {
	// Image is opaque, and has its corner at the origin.
	Image *image.RGBA
	// Shrink is the number of the original's pixels along each side of one of Image's.
	Shrink int
}

// Prepare lays img on paper and shrinks it to the working size. The paper is white,
// unless the picture is transparent and drawn in light colours for a dark page.
func Prepare(img image.Image) *Picture {
	size := img.Bounds().Size()
	shrink := max(int(math.Ceil(math.Sqrt(float64(size.X)*float64(size.Y)/workingPixels))), 1)
	p := &Picture{Image: shrunk(img, shrink), Shrink: shrink}
	layOnPaper(p.Image)
	return p
}

// ToOriginal returns the map from the pixels of p.Image to those of the original.
func (p *Picture) ToOriginal() geometry.Affine { return geometry.Enlargement(p.Shrink, image.Point{}) }

// shrunk averages img over squares of side k. It converts a strip at a time, so as never to hold a full copy.
func shrunk(img image.Image, k int) *image.RGBA {
	bounds := img.Bounds()
	small := image.NewRGBA(image.Rectangle{Max: bounds.Size().Div(k)})
	if k == 1 {
		draw.Draw(small, small.Rect, img, bounds.Min, draw.Src)
		return small
	}
	strip := image.NewRGBA(image.Rect(0, 0, k*small.Rect.Dx(), k))
	sums := make([]uint32, len(small.Pix)/max(small.Rect.Dy(), 1))
	for y := range small.Rect.Dy() {
		draw.Draw(strip, strip.Rect, img, bounds.Min.Add(image.Pt(0, k*y)), draw.Src)
		clear(sums)
		for pix := strip.Pix; len(pix) > 0; {
			for x := 0; x < len(sums); x += 4 {
				sum := sums[x : x+4]
				for range k {
					sum[0] += uint32(pix[0])
					sum[1] += uint32(pix[1])
					sum[2] += uint32(pix[2])
					sum[3] += uint32(pix[3])
					pix = pix[4:]
				}
			}
		}
		area := uint32(k * k)
		for i, sum := range sums {
			small.Pix[y*small.Stride+i] = uint8((sum + area/2) / area)
		}
	}
	return small
}

// layOnPaper makes img opaque. What is drawn on the transparent part, such as tick labels, tells which paper
// the authors had in mind: its soft edges are light only in a figure for a dark page.
func layOnPaper(img *image.RGBA) {
	var light, dark int
	for i := 4; i < len(img.Pix); i += 4 {
		pixel := img.Pix[i : i+4]
		alpha := int(pixel[3])
		if alpha < 32 || alpha > 224 || img.Pix[i-1] != 0 {
			continue
		}
		if 4*int(min(pixel[0], pixel[1], pixel[2])) > 3*alpha {
			light++
		} else if 2*int(max(pixel[0], pixel[1], pixel[2])) < alpha {
			dark++
		}
	}
	onBlack := light > 50 && light > 10*dark
	for i := 0; i < len(img.Pix); i += 4 {
		pixel := img.Pix[i : i+4]
		if paper := 255 - pixel[3]; !onBlack {
			pixel[0] += paper
			pixel[1] += paper
			pixel[2] += paper
		}
		pixel[3] = 255
	}
}
