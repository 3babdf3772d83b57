package plotting

import "image/color"

// rgb is an opaque colour as 0xRRGGBB.
type rgb uint32

const (
	white     rgb = 0xffffff
	black     rgb = 0x000000
	ink       rgb = 0x1a1a1a
	darkGrey  rgb = 0x505050
	grey      rgb = 0x8a8a8a
	lightGrey rgb = 0xe4e4e4
	purple    rgb = 0x7b3294
)

// onWhite returns c as it looks on white paper.
func onWhite(c color.Color) rgb {
	r, g, b, a := c.RGBA()
	channel := func(value uint32) rgb { return rgb(value+0xffff-a) >> 8 & 0xff }
	return channel(r)<<16 | channel(g)<<8 | channel(b)
}

// RGBA implements color.Color.
func (c rgb) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}.RGBA()
}

// tint returns c thinned with white; strength 1 is c itself.
func (c rgb) tint(strength float64) rgb {
	var out rgb
	for shift := 0; shift < 24; shift += 8 {
		out |= rgb(255.5-strength*float64(255-c>>shift&0xff)) << shift
	}
	return out
}

// darker returns c with half its light.
func (c rgb) darker() rgb { return c >> 1 & 0x7f7f7f }

// lightness returns the grey that c prints as, from 0 for black to 1 for white.
func (c rgb) lightness() float64 { return float64(color.GrayModel.Convert(c).(color.Gray).Y) / 255 }

// isPale reports whether c needs a dark edge to show on white.
func (c rgb) isPale() bool { return c.lightness() > 0.85 }

// textOn returns the colour that is easier to read on a background.
func textOn(background color.Color) rgb {
	if onWhite(background).lightness() < 0.5 {
		return white
	}
	return ink
}
