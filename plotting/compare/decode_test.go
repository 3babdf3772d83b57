package compare

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color/palette"
	"image/draw"
	"image/png"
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
	for _, test := range []struct {
		contents []byte
		want     string
	}{
		{nil, "not a PNG or JPEG"},
		{[]byte("%PDF-1.7"), "not a PNG or JPEG"},
		{asPNG[:20], "truncated"},
		{asPNG[:len(asPNG)/2], "truncated"},
		{asJPG[:len(asJPG)/2], "truncated"},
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
