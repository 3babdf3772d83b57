package report

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/draw"
)

const (
	// shownSide is the longest side, in pixels, of a picture that is encoded for the page.
	shownSide = 1600
	// shownBytes is the size above which a PNG file is shrunk for the page.
	shownBytes = 2 << 20
)

// figures returns the pictures whose file names start with prefix, each in the smaller of its formats.
func figures(run Run, prefix, title string) []picture {
	files := run.Files
	smallest := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		extension := filepath.Ext(name)
		if !strings.HasPrefix(name, prefix) || extension != ".png" && extension != ".svg" {
			continue
		}
		stem := strings.TrimSuffix(name, extension)
		if other, seen := smallest[stem]; !seen || len(files[name]) < len(files[other]) {
			smallest[stem] = name
		}
	}
	var pictures []picture
	for _, stem := range slices.Sorted(maps.Keys(smallest)) {
		name := smallest[stem]
		p := picture{Alt: title + " (" + name + ")", SVG: true, Data: files[name]}
		if filepath.Ext(name) == ".png" {
			p = pngPicture(p.Data, p.Alt)
		}
		p.File, p.PDF = run.Name+"-"+stem, files[stem+".pdf"]
		pictures = append(pictures, p)
	}
	return pictures
}

// pngPicture shrinks a PNG file that is too large for the page.
func pngPicture(file []byte, alt string) picture {
	if len(file) > shownBytes {
		if large, err := png.Decode(bytes.NewReader(file)); err == nil {
			return encodePicture(large, alt)
		}
	}
	return picture{Alt: alt, Data: file}
}

// encodePicture keeps a JPEG a JPEG, as its noise would make a large PNG.
func encodePicture(source image.Image, alt string) picture {
	shown := source
	if size := source.Bounds().Size(); max(size.X, size.Y) > shownSide {
		size = size.Mul(shownSide).Div(max(size.X, size.Y))
		small := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
		draw.BiLinear.Scale(small, small.Rect, source, source.Bounds(), draw.Src, nil)
		shown = small
	}
	// Neither encoder fails on a picture of this size, written to memory.
	var out bytes.Buffer
	if _, wasJPEG := source.(*image.YCbCr); wasJPEG {
		_ = jpeg.Encode(&out, shown, &jpeg.Options{Quality: 90})
	} else {
		_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, shown)
	}
	return picture{Alt: alt, Data: out.Bytes()}
}
