package compare

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"image/png"
	"slices"
	"strings"
	"testing"
)

func encodePNG(t *testing.T, img image.Image) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestDecodeRefuses(t *testing.T) {
	img := framed().curve(slanted, "#000").Image()
	asPNG, asJPG := encodePNG(t, img), encodeJPEG(t, img, 80)
	huge := bytes.Clone(asPNG)
	binary.BigEndian.PutUint32(huge[16:], 15_000)
	binary.BigEndian.PutUint32(huge[20:], 15_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	// The marker of a JPEG's frame header names its coding: 0xc9 is arithmetic, which is valid but rare.
	arithmetic := bytes.Replace(asJPG, []byte{0xff, 0xc0}, []byte{0xff, 0xc9}, 1)
	hugeGIF := encodeGIF(t, img)
	binary.LittleEndian.PutUint16(hugeGIF[6:], 30_000)
	for _, test := range []struct {
		contents []byte
		want     string
	}{
		{nil, "not a PNG, JPEG, WebP or GIF"},
		{[]byte("%PDF-1.7"), "not a PNG, JPEG, WebP or GIF"},
		{asPNG[:20], "truncated"},
		{asPNG[:len(asPNG)/2], "truncated"},
		{asJPG[:len(asJPG)/2], "truncated"},
		{quarters(t)[:40], "WEBP picture is truncated"},
		{encodeGIF(t, img)[:900], "GIF picture is truncated"},
		{arithmetic, "this kind of JPEG cannot be read"},
		{hugeGIF, "over the limit"},
		{huge, "15000 × 15000 pixels, over the limit"},
		{encodePNG(t, image.NewGray(image.Rect(0, 0, 1, 1))), "too small"},
	} {
		if _, err := Decode(test.contents); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("error %v, want %q", err, test.want)
		}
	}
}

func TestColorModels(t *testing.T) {
	opaque := framed().curve(slanted, "#000").Image()
	convert := func(to draw.Image) image.Image {
		draw.Draw(to, to.Bounds(), opaque, image.Point{}, draw.Src)
		return to
	}
	transparent, bounds := blank(), opaque.Bounds()
	transparent.SetRGBA(0, 0, 0, 0)
	transparent.Clear()
	transparent.curve(slanted, "#000").box(transparent.frame, "#000")
	for name, img := range map[string]image.Image{
		"transparent":    decode(t, encodePNG(t, transparent.Image())),
		"palette":        decode(t, encodePNG(t, convert(image.NewPaletted(bounds, palette.WebSafe)))),
		"16-bit grey":    decode(t, encodePNG(t, convert(image.NewGray16(bounds)))),
		"grey JPEG":      asJPEG(t, convert(image.NewGray(bounds)), 80),
		"CMYK":           convert(image.NewCMYK(bounds)),
		"off the origin": convert(image.NewRGBA(bounds.Add(image.Pt(70, -30)))),
	} {
		if m := measure(t, read(t, img, Options{Axes: unitAxes()}), field(slanted).over(unitAxes())); !m.Match {
			t.Errorf("%s: %s", name, m.Reason)
		}
	}
}

func encodeGIF(t *testing.T, img image.Image) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := gif.Encode(&out, img, &gif.Options{NumColors: 256, Drawer: draw.Src}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// quarters returns a white WebP of 64 × 32 pixels whose top left quarter is black.
func quarters(t *testing.T) []byte {
	t.Helper()
	const encoded = "UklGRioAAABXRUJQVlA4TB0AAAAvP8AHAA8w//M///MfeBALJvOXjqA/ov8TAFVf/wA="
	contents, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

// withOrientation gives a JPEG an EXIF segment that holds only the orientation tag.
func withOrientation(contents []byte, orientation byte) []byte {
	exif := []byte("\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01")
	return slices.Concat(contents[:2], exif, []byte{0, orientation, 0, 0, 0, 0, 0, 0}, contents[2:])
}

func TestDecodeFormats(t *testing.T) {
	source := decode(t, quarters(t))
	asJPG := encodeJPEG(t, source, 90)
	wide, tall := image.Pt(64, 32), image.Pt(32, 64)
	for name, test := range map[string]struct {
		contents    []byte
		size, black image.Point // black is the column and row of the black quarter
	}{
		"WebP":                 {quarters(t), wide, image.Pt(0, 0)},
		"GIF":                  {encodeGIF(t, source), wide, image.Pt(0, 0)},
		"upright JPEG":         {withOrientation(asJPG, 1), wide, image.Pt(0, 0)},
		"mirrored":             {withOrientation(asJPG, 2), wide, image.Pt(1, 0)},
		"upside down":          {withOrientation(asJPG, 3), wide, image.Pt(1, 1)},
		"turned clockwise":     {withOrientation(asJPG, 6), tall, image.Pt(1, 0)},
		"turned anticlockwise": {withOrientation(asJPG, 8), tall, image.Pt(0, 1)},
	} {
		img := decode(t, test.contents)
		if size := img.Bounds().Size(); size != test.size {
			t.Errorf("%s: size %v, want %v", name, size, test.size)
		}
		for _, quarter := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			middle := img.At((1+2*quarter.X)*test.size.X/4, (1+2*quarter.Y)*test.size.Y/4)
			if grey, _, _, _ := color.GrayModel.Convert(middle).RGBA(); (grey < 0x8000) != (quarter == test.black) {
				t.Errorf("%s: quarter %v has the grey %#x", name, quarter, grey)
			}
		}
	}
}
