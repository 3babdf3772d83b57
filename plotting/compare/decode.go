package compare

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // registers the format
	"image/jpeg"
	_ "image/png" // registers the format
	"strings"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // registers the format
)

// The limits on a picture. An A4 page scanned at 600 dpi has 35 million pixels.
const (
	maxPixels = 50_000_000
	maxSide   = 20_000
	minSide   = 32
)

// Decode reads the contents of a PNG, JPEG, WebP or GIF file, and turns a JPEG upright as its EXIF data says.
// It refuses a picture of more than 50 million pixels, or 20,000 a side, from its header alone.
func Decode(contents []byte) (image.Image, error) {
	header, format, err := image.DecodeConfig(bytes.NewReader(contents))
	switch format {
	case "png", "jpeg", "webp", "gif":
	default:
		return nil, errors.New("not a PNG, JPEG, WebP or GIF picture: export or convert it to PNG")
	}
	if err != nil {
		return nil, undecodable(format, err)
	}
	if err := checkSize(header.Width, header.Height); err != nil {
		return nil, err
	}
	img, err := imaging.Decode(bytes.NewReader(contents), imaging.AutoOrientation(true))
	if err != nil {
		return nil, undecodable(format, err)
	}
	return img, nil
}

// undecodable explains a decoder's error. The decoders do not read every valid file, and do not always know it.
func undecodable(format string, err error) error {
	if _, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		return fmt.Errorf("this kind of JPEG cannot be read (%w): save it as PNG", err)
	}
	return fmt.Errorf("the %s picture is truncated or damaged (%w): if other programs open it, save it as PNG",
		strings.ToUpper(format), err)
}

func checkSize(width, height int) error {
	if max(width, height) > maxSide || width*height > maxPixels {
		return fmt.Errorf("the picture is %d × %d pixels, over the limit of %d million, or %d a side: "+
			"crop it or scale it down", width, height, maxPixels/1_000_000, maxSide)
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
