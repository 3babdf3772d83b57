package page

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const maxPixels = 100_000_000

// PNG returns the page with dpi pixels per inch. It has a palette of 256 colours, which is several
// times faster to compress and smaller than true colour; only the shades of soft edges are rounded.
func (p *Page) PNG(dpi int) ([]byte, error) {
	scale := p.Zoom * float64(dpi) / float64(vg.Inch)
	width, height := math.Round(float64(p.Size.X)*scale), math.Round(float64(p.Size.Y)*scale)
	if !(width >= 1 && height >= 1 && width*height <= maxPixels) {
		return nil, fmt.Errorf(
			"a picture of %.0f × %.0f pixels cannot be drawn: the limit is %d million, so change its size or DPI",
			width, height, maxPixels/1_000_000)
	}
	runs := compose(p.rasterise(int(width), int(height), scale), int(width))
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&out, paletted(runs, image.Rect(0, 0, int(width), int(height)))); err != nil {
		return nil, err
	}
	return withResolution(out.Bytes(), dpi), nil
}

// rgb is a colour as 0xRRGGBB.
type rgb uint32

const white rgb = 0xffffff

func (c rgb) channels() (r, g, b int) { return int(c >> 16), int(c >> 8 & 0xff), int(c & 0xff) }

// under returns c covered by ink, whose A is the coverage.
func (c rgb) under(ink color.RGBA) rgb {
	mix := func(below int, above uint8) rgb {
		return rgb((below*int(255-ink.A) + int(above)*int(ink.A) + 127) / 255)
	}
	r, g, b := c.channels()
	return mix(r, ink.R)<<16 | mix(g, ink.G)<<8 | mix(b, ink.B)
}

func (c rgb) squaredDistance(other rgb) int {
	r, g, b := c.channels()
	r2, g2, b2 := other.channels()
	return (r-r2)*(r-r2) + (g-g2)*(g-g2) + (b-b2)*(b-b2)
}

// run is a stretch of pixels of one colour.
type run struct {
	colour rgb
	length int32
}

// compose paints the spans of each row over white, and returns the whole picture as runs.
func compose(rows [][]span, width int) []run {
	expected := 0
	for _, spans := range rows {
		expected += len(spans) + 1
	}
	runs, pixels := make([]run, 0, expected), make([]rgb, width)
	for _, spans := range rows {
		fill(pixels, white)
		for _, s := range spans {
			part := pixels[s.from:s.to]
			if s.ink.A == 255 {
				fill(part, white.under(s.ink))
				continue
			}
			for x, c := range part {
				part[x] = c.under(s.ink)
			}
		}
		for rest := pixels; len(rest) > 0; {
			length := runLength(rest)
			runs = append(runs, run{rest[0], int32(length)})
			rest = rest[length:]
		}
	}
	return runs
}

// runLength counts the pixels that equal the first. Long runs are compared a block at a time.
func runLength(pixels []rgb) int {
	const block = 32
	n := 1
	blockAt := func(start int) *[block]rgb { return (*[block]rgb)(pixels[start:]) }
	for n+block <= len(pixels) && pixels[n] == pixels[0] && *blockAt(n) == *blockAt(n - 1) {
		n += block
	}
	for n < len(pixels) && pixels[n] == pixels[0] {
		n++
	}
	return n
}

// fill sets every element, by doubling copies. The slice must not be empty.
func fill[T any](s []T, value T) {
	s[0] = value
	for done := 1; done < len(s); done *= 2 {
		copy(s[done:], s[:done])
	}
}

func paletted(runs []run, bounds image.Rectangle) *image.Paletted {
	weights := make(map[rgb]int, 4096)
	for _, r := range runs {
		weights[r.colour] += int(r.length)
	}
	palette := choosePalette(weights)
	picture := image.NewPaletted(bounds, nil)
	for _, c := range palette {
		picture.Palette = append(picture.Palette, color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255})
	}
	indices := make(map[rgb]uint8, len(weights))
	for c := range weights {
		indices[c] = nearest(palette, c)
	}
	rest := picture.Pix
	for _, r := range runs {
		fill(rest[:r.length], indices[r.colour])
		rest = rest[r.length:]
	}
	return picture
}

// choosePalette keeps the colours of flat areas exactly. It takes the rest from the commonest down, passing
// over those within some distance of one already taken, and widens that distance until 256 are enough.
func choosePalette(weights map[rgb]int) []rgb {
	const size, flatPixels = 256, 2000
	colours := slices.SortedFunc(maps.Keys(weights), func(a, b rgb) int {
		return cmp.Or(weights[b]-weights[a], cmp.Compare(a, b))
	})
	flat := 0
	for flat < min(len(colours), size/2) && weights[colours[flat]] >= flatPixels {
		flat++
	}
	for reach := 7; ; reach += reach / 3 {
		palette := slices.Clone(colours[:flat])
		for _, c := range colours[flat:] {
			isNear := func(taken rgb) bool { return c.squaredDistance(taken) < reach*reach }
			if !slices.ContainsFunc(palette, isNear) {
				palette = append(palette, c)
			}
			if len(palette) > size {
				break
			}
		}
		if len(palette) <= size {
			return palette
		}
	}
}

func nearest(palette []rgb, c rgb) uint8 {
	best, least := 0, math.MaxInt
	for k, candidate := range palette {
		if distance := c.squaredDistance(candidate); distance < least {
			best, least = k, distance
		}
	}
	return uint8(best)
}

// withResolution adds the pHYs chunk, which image/png does not write, so that documents
// place the picture at its size.
func withResolution(file []byte, dpi int) []byte {
	const afterHeader, inchesPerMetre = 33, 1 / 0.0254
	perMetre := uint32(math.Round(float64(dpi) * inchesPerMetre))
	chunk := binary.BigEndian.AppendUint32([]byte("\x00\x00\x00\x09pHYs"), perMetre)
	chunk = append(binary.BigEndian.AppendUint32(chunk, perMetre), 1)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Concat(file[:afterHeader], chunk, file[afterHeader:])
}
