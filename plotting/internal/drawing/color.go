package drawing

import (
	"math"

	"github.com/svmlab/svmlab/plotting/internal/quantile"
)

// Color is a colour, or a difference of colours, as luma and chroma on a scale of 255.
type Color struct{ Y, Cb, Cr float32 }

// RGB returns the colour with the given red, green and blue.
func RGB(r, g, b float32) Color {
	y := 0.299*r + 0.587*g + 0.114*b
	return Color{y, 0.564 * (b - y), 0.713 * (r - y)}
}

// RGB returns the red, green and blue of c, which may lie outside 0 to 255.
func (c Color) RGB() [3]float32 {
	r, b := c.Y+c.Cr/0.713, c.Y+c.Cb/0.564
	return [3]float32{r, (c.Y - 0.299*r - 0.114*b) / 0.587, b}
}

// Plus returns c + k·d.
func (c Color) Plus(k float32, d Color) Color {
	return Color{c.Y + k*d.Y, c.Cb + k*d.Cb, c.Cr + k*d.Cr}
}

// Minus returns c − d.
func (c Color) Minus(d Color) Color { return Color{c.Y - d.Y, c.Cb - d.Cb, c.Cr - d.Cr} }

// Times returns k·c.
func (c Color) Times(k float32) Color { return Color{k * c.Y, k * c.Cb, k * c.Cr} }

// Dot is the inner product.
func (c Color) Dot(d Color) float32 { return c.Y*d.Y + c.Cb*d.Cb + c.Cr*d.Cr }

// Norm is the size of a difference.
func (c Color) Norm() float32 { return float32(math.Sqrt(float64(c.Dot(c)))) }

// Distance is the size of c − d.
func (c Color) Distance(d Color) float32 { return c.Minus(d).Norm() }

// Cosine is that of the angle between two differences, and 0 if either is zero.
func (c Color) Cosine(d Color) float32 {
	return c.Dot(d) / float32(math.Sqrt(float64(c.Dot(c)*d.Dot(d)))+1e-6)
}

// Blend returns the mixture of left and right that is nearest to c. What is left of c is ink:
// an edge between two fills, however soft, has none.
func (c Color) Blend(left, right Color) Color {
	step := right.Minus(left)
	share := c.Minus(left).Dot(step) / (step.Dot(step) + 1e-6)
	if share <= 0 {
		return left
	}
	if share >= 1 {
		return right
	}
	return left.Plus(share, step)
}

// Saturated continues from the background through c as far as colours go.
// It is the ink of a line that looks pale because it is thin.
func (c Color) Saturated(background Color) Color {
	from, to := background.RGB(), c.RGB()
	reach := float32(20)
	for k := range from {
		// JPEG noise takes a channel a little past its limit without meaning anything.
		const slack = 12
		if change := to[k] - from[k]; change > 0 {
			reach = min(reach, (255+slack-from[k])/change)
		} else if change < 0 {
			reach = min(reach, (-slack-from[k])/change)
		}
	}
	return background.Plus(max(reach, 1), c.Minus(background))
}

// MedianColor returns the median of each channel.
func MedianColor(colors []Color) Color {
	y, cb, cr := make([]float32, len(colors)), make([]float32, len(colors)), make([]float32, len(colors))
	for i, c := range colors {
		y[i] = c.Y
		cb[i] = c.Cb
		cr[i] = c.Cr
	}
	return Color{quantile.Of(y, 0.5), quantile.Of(cb, 0.5), quantile.Of(cr, 0.5)}
}
