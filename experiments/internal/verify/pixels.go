package verify

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
)

const (
	// defaultPixels is how many pixels may differ. The smallest marker covers more.
	defaultPixels = 4
	// shadeTolerance is the change in a colour channel, of 255, that rounding explains.
	// Coordinates are rasterised in steps of 1/64 pixel, which is 4 levels for each edge of a line.
	shadeTolerance = 8
	// maxPixels bounds the memory spent on one picture.
	maxPixels = 200_000_000
)

// The colours of a difference picture, told apart with any colour vision.
var (
	baselineInk = color.RGBA{R: 0x00, G: 0x5a, B: 0xd0, A: 0xff}
	freshInk    = color.RGBA{R: 0xe6, G: 0x4a, B: 0x00, A: 0xff}
	halo        = color.RGBA{R: 0xff, G: 0xee, B: 0x99, A: 0xff}
)

// decodePNG returns the picture as it looks on white paper.
func decodePNG(data []byte) (*image.RGBA, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	paper, err := newPaper(float64(size.Width), float64(size.Height))
	if err != nil {
		return nil, err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	draw.Draw(paper, paper.Rect, picture, image.Point{}, draw.Over)
	return paper, nil
}

func newPaper(width, height float64) (*image.RGBA, error) {
	if !(min(width, height) >= 1 && width*height <= maxPixels) {
		return nil, fmt.Errorf("it has %.0f × %.0f pixels, and the limit is %d in all", width, height, maxPixels)
	}
	return blank(image.Rect(0, 0, int(width), int(height))), nil
}

func blank(bounds image.Rectangle) *image.RGBA {
	paper := image.NewRGBA(bounds)
	draw.Draw(paper, bounds, image.White, image.Point{}, draw.Src)
	return paper
}

// changedPixels returns where two pictures of one size differ by more than rounding explains.
// Rounding can move an edge by a fraction of a pixel, or a letter by a whole one. Either way each
// pixel's colour stays within the range of the colours at most one pixel from it in the other picture.
func changedPixels(expected, got *image.RGBA) []image.Point {
	var changed []image.Point
	for y := range expected.Rect.Dy() {
		from, to := y*expected.Stride, (y+1)*expected.Stride
		if bytes.Equal(expected.Pix[from:to], got.Pix[from:to]) {
			continue
		}
		for x := range expected.Rect.Dx() {
			p := image.Pt(x, y)
			a, b := expected.RGBAAt(x, y), got.RGBAAt(x, y)
			if a != b && (!foundNear(a, got, p) || !foundNear(b, expected, p)) {
				changed = append(changed, p)
			}
		}
	}
	return changed
}

// foundNear reports whether c lies in the range of the colours at p and its four neighbours.
// Diagonal neighbours would hide a slanted line that moved up by two pixels.
func foundNear(c color.RGBA, picture *image.RGBA, p image.Point) bool {
	for channel, value := range [...]uint8{c.R, c.G, c.B} {
		low, high := 255, 0
		for _, step := range [...]image.Point{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if q := p.Add(step); q.In(picture.Rect) {
				near := int(picture.Pix[picture.PixOffset(q.X, q.Y)+channel])
				low, high = min(low, near), max(high, near)
			}
		}
		if int(value) < low-shadeTolerance || int(value) > high+shadeTolerance {
			return false
		}
	}
	return true
}

// differencePicture shows the fresh picture faded, and the changed pixels on a yellow halo:
// blue where the baseline is the darker, orange where the fresh picture is.
func differencePicture(expected, got *image.RGBA, changed []image.Point) *image.RGBA {
	const haloRadius = 8
	out := blank(got.Rect)
	glow := image.NewUniform(halo)
	for _, p := range changed {
		draw.Draw(out, image.Rect(p.X, p.Y, p.X+1, p.Y+1).Inset(-haloRadius), glow, image.Point{}, draw.Src)
	}
	draw.DrawMask(out, out.Rect, got, image.Point{}, image.NewUniform(color.Alpha{A: 0x50}), image.Point{}, draw.Over)
	for _, p := range changed {
		ink := freshInk
		if lightness(expected, p) < lightness(got, p) {
			ink = baselineInk
		}
		out.SetRGBA(p.X, p.Y, ink)
	}
	return out
}

func lightness(picture *image.RGBA, p image.Point) int {
	c := picture.RGBAAt(p.X, p.Y)
	return int(c.R) + int(c.G) + int(c.B)
}

// boundingBox returns the smallest rectangle that holds the pixels.
func boundingBox(pixels []image.Point) image.Rectangle {
	var box image.Rectangle
	for _, p := range pixels {
		box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return box
}

func cropped(picture *image.RGBA, to image.Rectangle) *image.RGBA {
	part := image.NewRGBA(to)
	draw.Draw(part, to, picture, to.Min, draw.Src)
	return part
}
