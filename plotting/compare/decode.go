package compare

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
)

// The limits on a picture. An A4 page scanned at 600 dpi has 35 million pixels.
const (
	maxPixels = 50_000_000
	maxSide   = 20_000
	minSide   = 32
)

// Decode reads the contents of a PNG or JPEG file. It refuses a picture of more than
// 50 million pixels, or 20,000 a side, from its header alone.
func Decode(contents []byte) (image.Image, error) {
	header, format, err := image.DecodeConfig(bytes.NewReader(contents))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("not a PNG or JPEG picture: export or convert it to PNG")
	}
	var img image.Image
	if err == nil {
		if err := checkSize(header.Width, header.Height); err != nil {
			return nil, err
		}
		img, _, err = image.Decode(bytes.NewReader(contents))
	}
	if err != nil {
		return nil, fmt.Errorf("the %s picture is truncated or damaged: %w", format, err)
	}
	return img, nil
}

func checkSize(width, height int) error {
	if max(width, height) > maxSide || width*height > maxPixels {
		return fmt.Errorf("the picture is %d × %d pixels, over the limit of %d million, or %d a side: crop it or scale it down",
			width, height, maxPixels/1_000_000, maxSide)
	}
	if min(width, height) < minSide {
		return fmt.Errorf("the picture is %d × %d pixels, too small to hold a plot", width, height)
	}
	return nil
}

// onWhite returns an opaque copy of img, as it looks on paper, with its corner at the origin.
func onWhite(img image.Image) *image.RGBA {
	flat := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, img.Bounds().Min, draw.Over)
	return flat
}
