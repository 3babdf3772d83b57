package compare

import (
	"bytes"
	"image"
	"image/jpeg"
	"os"
	"testing"
)

func measure(t testing.TB, p *Picture, g Decision) *Measurement {
	t.Helper()
	m, err := p.Measure(g)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func loadPicture(t testing.TB, path string) image.Image {
	t.Helper()
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return decode(t, contents)
}

func decode(t testing.TB, contents []byte) image.Image {
	t.Helper()
	img, err := Decode(contents)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func encodeJPEG(t testing.TB, img image.Image, quality int) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := jpeg.Encode(&out, img, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func asJPEG(t testing.TB, img image.Image, quality int) image.Image {
	t.Helper()
	return decode(t, encodeJPEG(t, img, quality))
}
